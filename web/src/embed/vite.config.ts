// Adds the element, its loader, the iframe's page and the API to the site that is in target/site.
// The headers and the modules get the names that they have there, and so are not there twice.
import { fileURLToPath } from 'node:url';
import { build, defineConfig, type Plugin } from 'vite';
import { packHeaders } from '../../build/pack-headers.ts';

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const SHEET = '\0sheet:';
/** These have fixed names, which the package exports. */
const EXPORTS = { element: here('module.ts'), api: here('../api/index.ts') };

/** Sends each imported style sheet to the shadow roots, where Vite would add it to the page. */
const shadowStyles: Plugin = {
  name: 'shadow-styles',
  enforce: 'pre',
  async resolveId(source, importer) {
    if (!source.endsWith('.css') || !importer || !/\.tsx?$/.test(importer)) return null;
    const resolved = await this.resolve(source, importer);
    return resolved && `${SHEET}${resolved.id}.js`;
  },
  load(id) {
    if (!id.startsWith(SHEET)) return null;
    return `import css from ${JSON.stringify(`${id.slice(SHEET.length, -'.js'.length)}?inline`)};
import { adopt } from ${JSON.stringify(here('styles.ts'))};
adopt(css);`;
  },
};

const shadowRules = {
  postcssPlugin: 'shadow-rules',
  // A shadow root cannot declare fonts, so blocks use the reader's own.
  AtRule: { 'font-face': (rule: { remove(): void }) => rule.remove() },
  // On the host, the page's own rules would outrank our tokens.
  Rule: (rule: { selector: string }) => {
    rule.selector = rule.selector.replace(/:host(?!\()/, '.frame');
  },
};

const framePage = (script: string) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>A TableGen example</title>
<link rel="icon" href="icon.svg">
<script type="module" src="${script}"></script>
<noscript>This example needs JavaScript.</noscript>
</html>
`;

/** Writes the two files whose addresses authors use, each with the hashed name that it loads. */
const frontDoors: Plugin = {
  name: 'front-doors',
  async generateBundle(_, bundle) {
    const path = (name: string) => {
      const chunk = Object.values(bundle).find(
        (each) => each.type === 'chunk' && each.isEntry && each.name === name,
      );
      return `./${chunk?.fileName ?? this.error(`there is no chunk for ${name}`)}`;
    };
    const built = await build({
      configFile: false,
      logLevel: 'warn',
      define: { LIVE: JSON.stringify(path('live')) },
      build: { write: false, lib: { entry: here('loader.ts'), formats: ['iife'], name: 'tdlab' } },
    });
    const [loader] = [built].flat().flatMap((each) => ('output' in each ? each.output : []));
    if (loader?.type !== 'chunk') this.error('the loader was not built');
    this.emitFile({ type: 'asset', fileName: 'embed.js', source: loader.code });
    this.emitFile({ type: 'asset', fileName: 'embed.html', source: framePage(path('frame')) });
  },
};

export default defineConfig({
  root: here('../..'),
  base: './',
  publicDir: false,
  plugins: [
    shadowStyles,
    packHeaders(process.env.TDLAB_LLVM_INCLUDE, process.env.TDLAB_LLVM_VERSION),
    frontDoors,
  ],
  css: { postcss: { plugins: [shadowRules] } },
  worker: { format: 'iife' },
  build: {
    outDir: '../target/site',
    emptyOutDir: false,
    assetsInlineLimit: 0,
    modulePreload: false,
    chunkSizeWarningLimit: 700,
    // The first with `light-dark()`, which must reach the browser for each block to have its theme.
    cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
    license: { fileName: 'embed/licences.md' },
    rolldownOptions: {
      input: { ...EXPORTS, live: here('live.tsx'), frame: here('frame.ts') },
      preserveEntrySignatures: 'allow-extension',
      output: {
        entryFileNames: ({ name }) => `embed/[name]${name in EXPORTS ? '' : '-[hash]'}.js`,
        chunkFileNames: 'embed/[name]-[hash].js',
      },
    },
  },
});
