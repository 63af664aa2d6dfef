// The blocks' worker. It starts from a blob, so the page hands it each module, already compiled.
import { instantiate, type Build, type Module } from '../engine/modules';
import { serve } from '../engine/serve';

export interface Start {
  build: Build;
  module: WebAssembly.Module;
  /** Any message on it asks for the full module. The answer is that, or why it cannot be had. */
  port: MessagePort;
}

async function askForFull(port: MessagePort): Promise<Module> {
  const { data } = await new Promise<MessageEvent<WebAssembly.Module | string>>((resolve) => {
    port.onmessage = resolve;
    port.postMessage(null);
  });
  if (typeof data === 'string') throw new Error(data);
  return instantiate('full', data);
}

self.onmessage = ({ data: { build, module, port } }: MessageEvent<Start>) =>
  serve({
    first: instantiate(build, module),
    full: () => askForFull(port),
    alwaysWantsFull: false,
  });
