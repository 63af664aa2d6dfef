// ESLint rules on which module may import which. Imports of types count, and so do dynamic ones.
import { dirname, relative, resolve, sep } from 'node:path';
import ts from 'typescript';

/** The source file that a specifier names, unless it is a package's or not a script. */
function target(specifier, importer, program) {
  if (!specifier.startsWith('.')) return undefined;
  const found = ts.resolveModuleName(specifier, importer, program.getCompilerOptions(), ts.sys);
  return found.resolvedModule && program.getSourceFile(found.resolvedModule.resolvedFileName);
}

const knownImports = new WeakMap();

function importsOf(file, program) {
  if (!knownImports.has(file)) {
    const specifiers = ts.preProcessFile(file.text).importedFiles.map(({ fileName }) => fileName);
    knownImports.set(file, specifiers);
  }
  return knownImports.get(file).flatMap((each) => target(each, file.fileName, program) ?? []);
}

/** The shortest chain of imports from one file to another, with both, if there is any. */
function chain(from, to, program) {
  const reached = new Map([[from, [from]]]);
  for (const [file, way] of reached) {
    if (file === to) return way;
    for (const next of importsOf(file, program)) {
      if (!reached.has(next)) reached.set(next, [...way, next]);
    }
  }
  return undefined;
}

/** The listeners that give `visit` the string of each import. */
const onEachImport = (visit) => ({
  'ImportDeclaration, ImportExpression, TSImportType, ExportAllDeclaration, ExportNamedDeclaration'({
    source,
  }) {
    if (typeof source?.value === 'string') visit(source);
  },
});

const noCycle = {
  meta: { type: 'problem', messages: { cycle: 'This import leads back here: {{way}}.' } },
  create(context) {
    const { program, esTreeNodeToTSNodeMap } = context.sourceCode.parserServices;
    const own = esTreeNodeToTSNodeMap.get(context.sourceCode.ast);
    return onEachImport((node) => {
      const imported = target(node.value, own.fileName, program);
      const files = imported && chain(imported, own, program);
      if (!files) return;
      const way = files.map(({ fileName }) => relative(context.cwd, fileName)).join(' → ');
      context.report({ node, messageId: 'cycle', data: { way } });
    });
  },
};

/** Each folder of `root` may import only the `folders` that are listed before it. */
const layers = {
  meta: {
    type: 'problem',
    schema: [{ type: 'object', required: ['root', 'folders'] }],
    messages: {
      upward: '`{{own}}` lies below `{{other}}`, and may not import it.',
      unlisted: '`{{own}}` needs a place among the layers in eslint.config.js.',
    },
  },
  create(context) {
    const [{ root, folders }] = context.options;
    const layerOf = (path) => relative(root, path).split(sep)[0];
    const own = layerOf(context.filename);
    if (!folders.includes(own)) {
      return { Program: (node) => context.report({ node, messageId: 'unlisted', data: { own } }) };
    }
    return onEachImport((node) => {
      if (!node.value.startsWith('.')) return;
      const other = layerOf(resolve(dirname(context.filename), node.value));
      if (folders.indexOf(other) > folders.indexOf(own)) {
        context.report({ node, messageId: 'upward', data: { own, other } });
      }
    });
  },
};

export default { rules: { 'no-cycle': noCycle, layers } };
