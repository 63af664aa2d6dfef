// Gets the Wasm module and the other files that ship beside the scripts, in a browser or in Node.

/** Asked for in this way, a module of Node's is not seen by a bundler that builds for browsers. */
export const nodeFiles = () => process.getBuiltinModule('node:fs/promises');

export async function fetchAsset(url: string): Promise<Response> {
  if (!url.startsWith('file:') || typeof process === 'undefined') return fetch(url);
  return new Response(new Uint8Array(await nodeFiles().readFile(new URL(url))));
}

async function compile(address: string): Promise<WebAssembly.Module> {
  const response = await fetchAsset(address);
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${address}`);
  // Streaming insists on a type that not every file server gives.
  return response.headers.get('Content-Type') === 'application/wasm'
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

const modules = new Map<string, Promise<WebAssembly.Module>>();

/** Compiles a module once. A failure is tried again by the next call. */
export function compiled(address: string): Promise<WebAssembly.Module> {
  const module = modules.get(address) ?? compile(address);
  modules.set(address, module);
  module.catch(() => modules.delete(address));
  return module;
}
