// `tdlab`, the JavaScript API: evaluates on the caller's thread, a slice at a time.
import { packs } from 'virtual:headers';
import { settings } from '#backends';
import type { BackendOptions, Language } from '#schema';
import init, { call, Engine } from '#wasm';
import { addresses } from '../engine/addresses';
import { HEADER_INDEX, indexOf, type Header } from '../engine/header-index';
import { headerIndex, packedHeader } from '../engine/headers';
import { hasMark } from '../workspace/encoding';
import { isTemplate } from '../workspace/paths';
import { headersBelow } from './disk-headers';
import { bytesOf, Evaluation, text, type Content } from './evaluation.js';
import { compiled, fetchAsset, nodeFiles } from './module';

export type { DagArgument, Declared, OperandBits, Value } from '#schema';
export type { Content, Evaluation, Generated, Reported } from './evaluation.js';
export { Bits, Dag, type LiveDef, type LiveValue } from './records.js';
export type {
  Assignment,
  Candidate,
  Card,
  Class,
  Decoded,
  Def,
  DefExplanation,
  Diagnostic,
  Encoded,
  FieldExplanation,
  Input,
  Intrinsic,
  Machine,
  OpcodeMap,
  OpcodeMapQuery,
  Note,
  Pattern,
  PatternTypes,
  Place,
  Statement,
} from './shapes.js';

export interface Options extends BackendOptions {
  /** The file to evaluate. By default the first that is no template, or `main.td` for a single text. */
  root?: string;
  /** The folders in which an `include` is sought, after its path as written (`-I`). */
  includeDirs?: readonly string[];
  /** Macros that are defined from the start (`-D`). */
  macros?: readonly string[];
  /** A release of LLVM, or its main branch. By default 22, or for `evaluateFile` that of the file's tree. */
  language?: Language;
  /** Supplies a file that was not given, or gives `undefined` if there is none. */
  read?: (path: string) => Content | undefined | Promise<Content | undefined>;
  /** Ends a long evaluation, which then rejects with the signal's reason. */
  signal?: AbortSignal;
}

const SLICE_MS = 25;
/** The packed headers are the last include folder, so that the caller's own LLVM comes first. */
const PACKED = '<headers>';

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

/** A backend's setting `hw-mode` is the option `hwMode`. */
function setBackendOptions(engine: Engine, options: BackendOptions): void {
  for (const { name } of Object.values(settings).flat()) {
    const key = name.replace(/-./g, (word) => word.slice(1).toUpperCase());
    const value = options[key as keyof BackendOptions];
    if (value !== undefined) engine.ask('setOption', name, String(value));
  }
}

/** Evaluates one text, or files by their paths. An error in the TableGen is part of the result. */
export async function evaluate(
  source: string | Readonly<Record<string, Content>>,
  options: Options = {},
): Promise<Evaluation> {
  return evaluateAmong(source, options, () => Promise.resolve([]));
}

/** `unread` gives the headers that `options.read` could supply. It is called only after an unknown name. */
async function evaluateAmong(
  source: string | Readonly<Record<string, Content>>,
  options: Options,
  unread: () => Promise<Header[]>,
): Promise<Evaluation> {
  const { includeDirs = [], macros = [], language = '22', signal } = options;
  const files = Object.entries(
    typeof source === 'string' ? { [options.root ?? 'main.td']: source } : source,
  );
  await init({ module_or_path: await compiled(addresses.full) });
  const engine = new Engine({
    root: text(
      options.root ?? (files.find(([path]) => !isTemplate(path)) ?? files[0])?.[0],
      'the root',
    ),
    includeDirs: [...includeDirs, ...(packs.size > 0 ? [PACKED] : [])],
    macros: [...macros],
    language,
    options: {},
  });
  const marked = new Set<string>();
  const setFile = (path: string, content: unknown) => {
    const bytes = bytesOf(content, path);
    if (hasMark(bytes)) marked.add(path);
    engine.ask('setFile', path, bytes);
  };
  const supply = async (path: string) => {
    if (path === HEADER_INDEX) {
      const packed = (await headerIndex(fetchAsset)) ?? '';
      engine.ask('supply', path, indexOf(await unread()) + packed);
      return;
    }
    const content = await options.read?.(path);
    if (content !== undefined) {
      setFile(path, content);
      return;
    }
    const header = path.startsWith(`${PACKED}/`) ? path.slice(PACKED.length + 1) : '';
    engine.ask('supply', path, await packedHeader(header, fetchAsset));
  };
  try {
    setBackendOptions(engine, options);
    for (const [path, content] of files) setFile(path, content);
    for (;;) {
      signal?.throwIfAborted();
      const step = engine.ask('run', SLICE_MS);
      if (step.kind === 'done') return new Evaluation(engine, marked);
      await (step.kind === 'needs' ? supply(step.path) : pause());
    }
  } catch (error) {
    engine.free();
    throw error;
  }
}

/** Lays out a text as `tdlab fmt` does. It rejects if the text has an error of syntax. */
export async function format(source: string): Promise<string> {
  await init({ module_or_path: await compiled(addresses.full) });
  return call('format', text(source, 'the text'));
}

/** The language of the checkout or installation of LLVM that a file or its include folders lie in. */
async function languageOfTree(root: string, includeDirs: readonly string[]) {
  const files = nodeFiles();
  const real = (path: string) => files.realpath(path).catch(() => path);
  const folders = await Promise.all(includeDirs.map(real));
  await init({ module_or_path: await compiled(addresses.full) });
  for (const path of call('versionFiles', await real(root), folders)) {
    const language = call('languageIn', await files.readFile(path, 'utf8').catch(() => ''));
    if (language) return language;
  }
  return undefined;
}

/** Evaluates a file on disk, and reads its includes from there too. Only in Node. */
export async function evaluateFile(
  path: string,
  options?: Omit<Options, 'root' | 'read'>,
): Promise<Evaluation> {
  if (typeof process === 'undefined') throw new Error('evaluateFile needs Node; use evaluate');
  const files = nodeFiles();
  const read = (included: string) => files.readFile(included).catch(() => undefined);
  const unread = async () =>
    (await Promise.all((options?.includeDirs ?? []).map(headersBelow))).flat();
  const source = { [path]: await files.readFile(path) };
  const language = options?.language ?? (await languageOfTree(path, options?.includeDirs ?? []));
  return evaluateAmong(source, { ...options, language, root: path, read }, unread);
}
