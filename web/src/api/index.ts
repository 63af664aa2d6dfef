// `tdlab`, the JavaScript API: evaluates on the caller's thread, a slice at a time.
import { packs } from 'virtual:headers';
import init, { Engine } from '#wasm';
import { packedHeader } from '../engine/headers';
import { hasMark } from '../workspace/encoding';
import { Evaluation, text } from './evaluation';
import { compiled, fetchAsset, nodeFiles } from './module';
import type * as api from './tdlab';

/** Work units between looks at the clock. */
const BUDGET = 20_000;
const SLICE_MS = 25;
/** The packed headers are the last include folder, so that the caller's own LLVM comes first. */
const PACKED = '<headers>';

function bytesOf(content: unknown, path: string): Uint8Array {
  if (typeof content === 'string') return new TextEncoder().encode(content);
  if (ArrayBuffer.isView(content)) {
    return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  }
  throw new TypeError(`the content of ${path} must be a string or a Uint8Array`);
}

/** Lets the event loop turn. A timer would do so too, but browsers delay those. */
function pause(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

export const evaluate: typeof api.evaluate = async (source, options = {}) => {
  const { includeDirs = [], macros = [], language = '22', sdnodeNamespace, signal } = options;
  const files = Object.entries(
    typeof source === 'string' ? { [options.root ?? 'main.td']: source } : source,
  );
  await init({ module_or_path: await compiled() });
  const engine = new Engine({
    root: text(options.root ?? files[0]?.[0], 'the root'),
    includeDirs: [...includeDirs, ...(packs.size > 0 ? [PACKED] : [])],
    macros: [...macros],
    language,
    options: sdnodeNamespace === undefined ? {} : { 'sdnode-namespace': sdnodeNamespace },
  });
  const marked = new Set<string>();
  const setFile = (path: string, content: unknown) => {
    const bytes = bytesOf(content, path);
    if (hasMark(bytes)) marked.add(path);
    engine.setFile(path, bytes);
  };
  const supply = async (path: string) => {
    const content = await options.read?.(path);
    if (content !== undefined) {
      setFile(path, content);
      return;
    }
    const header = path.startsWith(`${PACKED}/`) ? path.slice(PACKED.length + 1) : '';
    engine.supply(path, await packedHeader(header, fetchAsset));
  };
  try {
    for (const [path, content] of files) setFile(path, content);
    for (;;) {
      signal?.throwIfAborted();
      const step = engine.run(BUDGET, SLICE_MS);
      if (step.kind === 'done') return new Evaluation(engine, marked);
      await (step.kind === 'needs' ? supply(step.path) : pause());
    }
  } catch (error) {
    engine.free();
    throw error;
  }
};

export const evaluateFile: typeof api.evaluateFile = async (path, options) => {
  if (typeof process === 'undefined') throw new Error('evaluateFile needs Node; use evaluate');
  const files = nodeFiles();
  const read = (included: string) => files.readFile(included).catch(() => undefined);
  return evaluate({ [path]: await files.readFile(path) }, { ...options, root: path, read });
};
