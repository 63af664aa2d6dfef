// Tells the site's two Wasm modules apart, and weighs what a visit has fetched.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { ROOT } from '../optional.js';

export const SITE = join(ROOT, 'target/site');

/** Exists only after a build without `--quick`, since a quick one has just the full module. */
export const SMALL_BUILD = join(ROOT, 'wasm/pkg/small/.stamp');

/** The full module's path in the site. */
export function fullModule() {
  const paths = readdirSync(join(SITE, 'assets')).map((name) => `assets/${name}`);
  const size = (path) => statSync(join(SITE, path)).size;
  return paths.filter((path) => path.endsWith('.wasm')).sort((a, b) => size(b) - size(a))[0];
}

/** The gzipped bytes of the Wasm, scripts and styles among these paths of the site. */
export function gzipped(paths) {
  const code = [...new Set(paths)].filter((path) => /\.(wasm|js|css)$/.test(path));
  return code.reduce((sum, path) => sum + gzipSync(readFileSync(join(SITE, path))).length, 0);
}

/**
 * Visits the playground with the full module held back, until it shows records: those of a first visit, or of
 * an `example`. Gives the paths of all else that it has asked for, and the route on which the full module waits.
 */
export async function firstResult(page, example) {
  const [site, full, asked] = [process.env.TDLAB_SITE, fullModule(), []];
  const held = new Promise((resolve) => void page.route(`**/${full}`, resolve));
  page.on('request', (request) => asked.push(request.url().slice(site.length)));
  await page.goto(example ? `${site}#example=${example}` : site);
  await page.locator('[data-record] code').first().waitFor();
  return { paths: asked.filter((path) => path !== full), held: await held };
}
