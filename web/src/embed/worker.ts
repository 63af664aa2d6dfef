// The blocks' worker. It starts from a blob, so the page hands it the module, already compiled.
import init from '#wasm';

async function start(module: WebAssembly.Module): Promise<void> {
  await init({ module_or_path: module });
  await import('../engine/worker');
}

self.onmessage = ({ data }: MessageEvent<WebAssembly.Module>) => {
  // An uncaught error reaches the page, which a rejected promise does not.
  start(data).catch(reportError);
};
