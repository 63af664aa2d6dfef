// Cuts the Wasm module in two, so that the page can show records before the rest has arrived.
//
// The first part is the module without the code that only later exports reach. The rest imports the
// first part's memory, tables, globals and functions, and the first part never calls it.
import type Binaryen from 'binaryen';

const count = <T>(length: number, get: (index: number) => T) =>
  Array.from({ length }, (_, index) => get(index));

/** The rest is to be instantiated with the first part's exports, under the name `first`. */
export async function splitModule(
  whole: Uint8Array,
  isEarly: (exportName: string) => boolean,
): Promise<{ first: Uint8Array; rest: Uint8Array }> {
  const { default: binaryen } = await import('binaryen');
  const functionsOf = (module: Binaryen.Module) =>
    count(module.getNumFunctions(), (at) =>
      binaryen.getFunctionInfo(module.getFunctionByIndex(at)),
    );
  const [first, rest] = [binaryen.readBinary(whole), binaryen.readBinary(whole)];

  for (const { name, kind } of count(first.getNumExports(), (at) =>
    binaryen.getExportInfo(first.getExportByIndex(at)),
  )) {
    const isLate = kind === binaryen.ExternalFunction && !isEarly(name);
    (isLate ? first : rest).removeExport(name);
  }
  const memory = first.getMemoryInfo();
  rest.setMemory(memory.initial, memory.max ?? -1, null, [], false, false, '0');
  rest.addMemoryImport('0', 'first', 'memory');
  for (const { name } of count(first.getNumTables(), (at) =>
    binaryen.getTableInfo(first.getTableByIndex(at)),
  )) {
    first.addTableExport(name, `table ${name}`);
    rest.addTableImport(name, 'first', `table ${name}`);
  }
  for (const { name, type, mutable } of count(first.getNumGlobals(), (at) =>
    binaryen.getGlobalInfo(first.getGlobalByIndex(at)),
  )) {
    first.addGlobalExport(name, `global ${name}`);
    rest.addGlobalImport(name, 'first', `global ${name}`, type, mutable);
  }
  for (const { name } of count(rest.getNumElementSegments(), (at) =>
    binaryen.getElementSegmentInfo(rest.getElementSegmentByIndex(at)),
  )) {
    rest.removeElementSegment(name);
  }

  // All that the module imports from JavaScript is passed on by the first part.
  for (const { name, module } of functionsOf(first)) {
    if (module) first.addFunctionExport(name, name);
  }
  first.runPasses(['remove-unused-module-elements']);
  for (const { name, params, results } of functionsOf(first)) {
    rest.removeFunction(name);
    rest.addFunctionImport(name, 'first', name, params, results);
  }
  rest.runPasses(['remove-unused-module-elements']);
  for (const { name, module } of functionsOf(rest)) {
    if (module && !first.getExport(name)) first.addFunctionExport(name, name);
  }

  const parts = { first: first.emitBinary(), rest: rest.emitBinary() };
  first.dispose();
  rest.dispose();
  return parts;
}
