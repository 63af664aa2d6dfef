// The blocks of the page, and the files that each takes from those before it.
import { computed, signal, type Signal } from '@preact/signals';
import type { Block } from '#wasm';
import type { Connection } from '../engine/connection';
import { quoted } from '../engine/query';
import { isOptions } from '../workspace/document';
import { messageOf } from '../workspace/origins/trouble';
import { includedNames, isTemplate, nameOf, plainPath } from '../workspace/paths';
import { createWorkspace, type Workspace } from '../workspace/workspace';
import { TAG } from './element';
import { blockIn, Mistake, presentation, ROOT, settingsOf, type Example } from './example';
import { markupOf } from './markup';

interface Content {
  original: string;
  text: Signal<string>;
  setup: string;
}

/** A block, with the element that holds it. */
interface Held extends Block {
  element: Element;
}

async function fetchText(path: string): Promise<string> {
  const response = await fetch(path).catch(() => undefined);
  if (response?.ok) return response.text();
  // A page is not told whether it was CORS or the network.
  const isForeign =
    URL.canParse(path, document.baseURI) && new URL(path, document.baseURI).origin !== origin;
  const advice = isForeign
    ? '; a server of another origin must send Access-Control-Allow-Origin'
    : '';
  const reason = response
    ? `the server answered ${response.status}`
    : `the request failed${advice}`;
  throw new Mistake(`cannot read \`${path}\`: ${reason}`);
}

async function load(block: Held, connection: Connection): Promise<Content> {
  const readFetched = async (src: string) =>
    blockIn(
      await connection.call('readFetchedBlock', markupOf(block.element), await fetchText(src)),
    );
  const { shown, setup } =
    (block.src === undefined ? block : await readFetched(block.src)) ?? block;
  // A final line end would show as an empty line, so it stays only where it counts: after a directive.
  const hasDirectiveLast = /#(endif|else|define)\b.*\r?\n$/.test(shown.text);
  const original = hasDirectiveLast ? shown.text : shown.text.replace(/\r?\n$/, '');
  return { original, text: signal(original), setup: setup.text };
}

/** The reader's edits outlast a live block, and reach every block that uses its text. */
const contents = new WeakMap<Element, Promise<Content>>();

function contentOf(block: Held, connection: Connection): Promise<Content> {
  const content = contents.get(block.element) ?? load(block, connection);
  contents.set(block.element, content);
  return content;
}

/** The page's blocks up to and with this one, with a gap for each that takes no part. */
async function blocksUpTo(element: Element, connection: Connection): Promise<(Held | undefined)[]> {
  const all = [...(element.getRootNode() as ParentNode).querySelectorAll(TAG)];
  const elements = [...all.slice(0, Math.max(0, all.indexOf(element))), element];
  const outcomes = await connection.call('readBlocks', elements.map(markupOf));
  return elements.map((each, index) => {
    const outcome = outcomes[index];
    // An earlier block reports its own mistake.
    const block = each === element || outcome?.kind === 'block' ? blockIn(outcome) : undefined;
    return block && { ...block, element: each };
  });
}

/** The block, after those that it continues. */
function chain(block: Held, page: readonly (Held | undefined)[]): Held[] {
  const before = block.continues === undefined ? undefined : page[block.continues];
  return before ? [...chain(before, page), block] : [block];
}

/** The parts, and those of the other files that they name, directly or through one another. */
function reached(parts: string[], files: ReadonlyMap<string, { value: string }>) {
  const found = new Map<string, { text: string }>();
  const pending = [...parts];
  for (const path of pending) {
    const text = files.get(path)?.value;
    if (text === undefined || found.has(path)) continue;
    found.set(path, { text });
    pending.push(
      ...includedNames(text).map((name) => (files.has(name) ? name : (plainPath(name) ?? name))),
    );
    // A template names another by its path from its own folder.
    const isPart = (name: string) => isTemplate(name) && text.includes(nameOf(name));
    if (isTemplate(path)) pending.push(...[...files.keys()].filter(isPart));
  }
  return found;
}

/** The options of the views and backends, from the attribute `settings`. */
function settingsAttribute(element: Element): Record<string, string> {
  try {
    const settings: unknown = JSON.parse(element.getAttribute('settings') ?? '{}');
    if (isOptions(settings)) return settings;
  } catch {
    // It gets the same message.
  }
  throw new Mistake('`settings` must be a JSON object of strings');
}

/** What an element shows: an example, nothing if it is hidden, or its own content if skipped. */
export async function exampleOf(
  element: Element,
  connection: Connection,
): Promise<Example | 'hidden' | 'skipped'> {
  const page = await blocksUpTo(element, connection);
  const block = page.at(-1);
  if (!block) return 'skipped';
  if (block.isHidden) return 'hidden';
  const { name } = block;
  const settings = settingsOf(block);
  const links = chain(block, page);
  const content = (each: Held) => contentOf(each, connection);

  const files = new Map<string, { value: string }>();
  const unread = new Map<string, string>();
  const offers = page.flatMap((each) => {
    if (!each) return [];
    const offer = async (path: string, file: Promise<{ value: string }>) => {
      try {
        files.set(path, await file);
      } catch (error) {
        if (links.includes(each)) throw error;
        // A file that is only on offer matters if it is included.
        unread.set(path, messageOf(error));
      }
    };
    const loads = each.files.map((path) =>
      offer(
        path,
        fetchText(path).then((value) => ({ value })),
      ),
    );
    if (each.isNamed)
      loads.push(
        offer(
          each.name,
          content(each).then(({ text }) => text),
        ),
      );
    return loads;
  });
  await Promise.all([...offers, ...links.map(content)]);
  const parts: string[] = [];
  for (const link of links) {
    const { text, setup } = await content(link);
    const add = (path: string, file: { value: string }) =>
      parts.push(path) && files.set(path, file);
    if (setup) add(link.setupName, { value: setup });
    if (link.isTemplate) files.set(link.name, text);
    else add(link.name, text);
  }
  const templates = links.flatMap((link) => [...link.files, link.name]).filter(isTemplate);
  const root = parts.length > 1 || block.isTemplate ? ROOT : name;
  if (root === ROOT) {
    files.set(ROOT, { value: parts.map((part) => `include ${JSON.stringify(part)}\n`).join('') });
  }

  const own = await content(block);
  const filter =
    settings.records ?? (root === ROOT && !block.isTemplate ? `file:${quoted(name)}` : '');
  const blank = createWorkspace(document.title || name, new Map(), root, 'records');
  const workspace = computed<Workspace>(() => ({
    ...blank,
    files: reached([name, root, ...templates], files),
    language: settings.language ?? blank.language,
    tabs: [name],
    tab: name,
  }));
  const viewOptions: Record<string, string> = {
    ...(filter && { 'records.filter': filter }),
    ...(block.isTemplate && { 'output.template': name }),
    ...settingsAttribute(element),
  };
  if (settings.view === 'diff' && !viewOptions['diff.baseline']) {
    const texts = [...workspace.value.files].map(([path, { text }]) => [path, text] as const);
    const baseline = { files: { ...Object.fromEntries(texts), [name]: own.original } };
    viewOptions['diff.baseline'] = JSON.stringify(baseline);
  }
  return {
    ...presentation(settings, block.isTemplate ? 'output' : 'records'),
    isOptional: settings.isOptional,
    workspace,
    unread,
    viewOptions,
    editable: new Map([[name, own]]),
  };
}
