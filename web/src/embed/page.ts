// The blocks of the page, and the files that each takes from those before it.
import { computed, signal, type Signal } from '@preact/signals';
import { quoted } from '../engine/query';
import { createWorkspace, type Workspace } from '../workspace/workspace';
import { TAG } from './element';
import { presentation, ROOT, type Example } from './example';
import { choice, cut, readMarkup, type Options } from './markup';

interface Content {
  original: string;
  text: Signal<string>;
  setup: string;
}

async function fetchText(path: string): Promise<string> {
  const response = await fetch(path).catch(() => undefined);
  if (response?.ok) return response.text();
  const reason = response ? `the server answered ${response.status}` : 'the request failed';
  throw new Error(`cannot read \`${path}\`: ${reason}`);
}

class Block {
  readonly name: string;
  /** Whether later blocks may include it. */
  readonly isNamed: boolean;
  private loaded: Promise<Content> | undefined;

  constructor(
    readonly options: Options,
    private readonly inline: string,
    number: number,
  ) {
    const name = options.get('name') ?? '';
    this.isNamed = name !== '';
    this.name = this.isNamed ? name : `example-${number}.td`;
  }

  get files(): string[] {
    return this.options.get('files')?.match(/\S+/g) ?? [];
  }

  content(): Promise<Content> {
    const src = this.options.get('src');
    this.loaded ??= (src ? fetchText(src) : Promise.resolve(this.inline)).then((whole) => {
      const { setup, shown } = cut(whole);
      const original = shown.replace(/\r?\n$/, '');
      const before = [this.options.get('setup'), setup].filter(Boolean).join('\n');
      return { original, text: signal(original), setup: before };
    });
    return this.loaded;
  }
}

const blocks = new WeakMap<Element, Block>();
let count = 0;

/** None for a block that is to be skipped. */
function blockOf(element: Element): Block | undefined {
  if (!blocks.has(element)) {
    const { text, options } = readMarkup(element);
    if (options.has('skip')) return undefined;
    blocks.set(element, new Block(options, text, ++count));
  }
  return blocks.get(element);
}

function blocksBefore(element: Element): Block[] {
  const all = [...(element.getRootNode() as ParentNode).querySelectorAll(TAG)];
  return all.slice(0, Math.max(0, all.indexOf(element))).flatMap((each) => {
    try {
      return blockOf(each) ?? [];
    } catch {
      // That block reports its own mistake.
      return [];
    }
  });
}

/** The block, after those that it continues. */
function chain(block: Block, earlier: Block[]): Block[] {
  const from = block.options.get('continue');
  if (from === undefined) return [block];
  const at = earlier.findLastIndex((each) =>
    from ? each.name === from : !each.options.has('error'),
  );
  const before = earlier[at];
  if (before) return [...chain(before, earlier.slice(0, at)), block];
  throw new Error(
    from
      ? `no earlier block has the name \`${from}\``
      : 'there is no earlier block to continue from',
  );
}

/** The parts, and those of the other files that they name, directly or through one another. */
function reached(parts: string[], files: ReadonlyMap<string, { value: string }>) {
  const found = new Map<string, { text: string }>();
  const pending = [...parts];
  for (const path of pending) {
    const text = files.get(path)?.value;
    if (text === undefined || found.has(path)) continue;
    found.set(path, { text });
    pending.push(...[...files.keys()].filter((name) => text.includes(`"${name}"`)));
  }
  return found;
}

/** What an element shows: an example, nothing if it is hidden, or its own content if skipped. */
export async function exampleOf(element: Element): Promise<Example | 'hidden' | 'skipped'> {
  const earlier = blocksBefore(element);
  const block = blockOf(element);
  if (!block) return 'skipped';
  const { name, options } = block;
  if (options.has('hidden')) return 'hidden';
  const links = chain(block, earlier);
  const language = choice(options, 'language', ['22', 'trunk']);

  const files = new Map<string, { value: string }>();
  const offers = [...earlier, block].flatMap((each) => {
    const loads = each.files.map(async (path) => files.set(path, { value: await fetchText(path) }));
    if (each.isNamed) loads.push(each.content().then(({ text }) => files.set(each.name, text)));
    // A file that is only on offer matters if it is included, and evaluation reports that.
    return links.includes(each) ? loads : loads.map((load) => load.catch(() => undefined));
  });
  await Promise.all([...offers, ...links.map((link) => link.content())]);
  const parts: string[] = [];
  for (const link of links) {
    const { text, setup } = await link.content();
    const add = (path: string, file: { value: string }) =>
      parts.push(path) && files.set(path, file);
    if (setup) add(`setup-${link.name}`, { value: setup });
    add(link.name, text);
  }
  const root = parts.length > 1 ? ROOT : name;
  if (root === ROOT) {
    files.set(ROOT, { value: parts.map((part) => `include ${JSON.stringify(part)}\n`).join('') });
  }

  const own = await block.content();
  const filter = options.get('records') ?? (root === ROOT ? `file:${quoted(name)}` : '');
  const blank = createWorkspace(document.title || name, new Map(), root, 'records');
  const workspace = computed<Workspace>(() => ({
    ...blank,
    files: reached([name, root], files),
    language,
    tabs: [name],
    tab: name,
  }));
  const viewOptions: Record<string, string> = filter ? { 'records.filter': filter } : {};
  if (options.get('view') === 'diff') {
    const texts = [...workspace.value.files].map(([path, { text }]) => [path, text] as const);
    const baseline = { files: { ...Object.fromEntries(texts), [name]: own.original } };
    viewOptions['diff.baseline'] = JSON.stringify(baseline);
  }
  return {
    ...presentation(options, 'records'),
    isOptional: options.has('optional') && !options.has('error'),
    workspace,
    viewOptions,
    editable: new Map([[name, own]]),
  };
}
