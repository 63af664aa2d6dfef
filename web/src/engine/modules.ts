// The two builds of the Wasm module. The small one only evaluates and lists records.
import * as full from '#wasm';
import * as small from '#wasm/small';

export type Build = 'small' | 'full';

export interface Module extends Pick<typeof full, 'Engine' | 'call' | 'isRequest'> {
  memory: WebAssembly.Memory;
  isFull: boolean;
}

/** Fetches the module from beside the script, unless it is given. */
export async function instantiate(build: Build, compiled?: WebAssembly.Module): Promise<Module> {
  const { default: init, Engine, call, isRequest } = build === 'full' ? full : small;
  const { memory } = await init(compiled && { module_or_path: compiled });
  // A quick build has the full module in both places.
  return { Engine, call, isRequest, memory, isFull: isRequest('findings') };
}
