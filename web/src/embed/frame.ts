// embed.html, the page of the iframe form: one block, from a playground's link.
import { computed, signal } from '@preact/signals';
import type { BlockSettings } from '#wasm';
import { readLink } from '../workspace/link';
import { connect } from './connect';
import { blockIn, presentation, settingsOf, type Example } from './example';
import { show, showMistake } from './live';

/** The options that the query may give. The link has all else. */
const IN_QUERY = ['view', 'records', 'error', 'readonly', 'theme'];

async function settingsOfQuery(): Promise<BlockSettings> {
  const attributes = [...new URLSearchParams(location.search)].filter(([name]) =>
    IN_QUERY.includes(name),
  );
  const markup = { defaults: '', fence: '', attributes, text: '' };
  const [outcome] = await (await connect()).call('readBlocks', [markup]);
  const block = blockIn(outcome);
  if (!block) throw new Error('its options cannot be read');
  return settingsOf(block);
}

async function exampleOfAddress(): Promise<Example> {
  const linked = await readLink(location.hash).catch((error: unknown) => {
    throw new Error(`its link ${error instanceof Error ? error.message : 'cannot be read'}`);
  });
  if (!linked) throw new Error('its address has no `#code=`');
  if (linked.repository) throw new Error('a link to a repository opens only in the playground');
  const settings = await settingsOfQuery();
  const paths = new Set([linked.tab, ...linked.tabs, linked.root]);
  const editable = new Map(
    [...paths].flatMap((path) => {
      const original = linked.files.get(path)?.text;
      return original === undefined ? [] : [[path, { original, text: signal(original) }] as const];
    }),
  );
  const workspace = computed(() => {
    const edited = [...editable].map(
      ([path, { text }]) =>
        [path, { original: linked.files.get(path)?.original, text: text.value }] as const,
    );
    return { ...linked, files: new Map([...linked.files, ...edited]) };
  });
  const { records } = settings;
  const viewOptions = { ...linked.options, ...(records && { 'records.filter': records }) };
  return { ...presentation(settings, linked.view), workspace, viewOptions, editable };
}

const host = document.body.appendChild(document.createElement('main'));
host.toggleAttribute('data-fills', true);
const shadow = host.attachShadow({ mode: 'open' });
addEventListener('hashchange', () => location.reload());
exampleOfAddress()
  .then((example) => show(shadow, example, new URL('.', location.href).href))
  .catch((error: unknown) => showMistake(shadow, error, () => location.reload()));
