// The reference's searchable list, in which the open entry shows its notes.
import { wordings } from 'virtual:wordings';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Prose } from '../../components/code';
import { Badge, counted, Empty, FilterInput, Toolbar } from '../../components/controls';
import { LANGUAGES } from '../../engine/languages';
import { lessons } from '../lessons';
import { pane } from '../page/frame';
import { Markdown } from '../../components/markdown/markdown';
import { addressOf } from './address';
import { search, type Entry } from './entry';

function Notes({ entry }: { entry: Entry }) {
  const taught = lessons.filter(({ teaches }) => teaches.includes(entry.id));
  const run = () => (
    <button type="button" class="button" onClick={() => (pane.value = 'source')}>
      Run
    </button>
  );
  return (
    <div class="entry-notes prose">
      <Markdown tokens={entry.notes} footer={run} />
      {taught.length > 0 && (
        <p>
          In the tour:{' '}
          {taught.map(({ name, title }, index) => (
            <>
              {index > 0 && ', '}
              <a href={`../tour/#${name}`}>{title}</a>
            </>
          ))}
        </p>
      )}
    </div>
  );
}

function Row({ entry, isOpen }: { entry: Entry; isOpen: boolean }) {
  const { id, name, usage, help, example } = entry;
  // An error's line of help is the start of its notes.
  const showsHelp = usage !== '' || !isOpen;
  return (
    <li class="entry" data-entry={id} data-open={isOpen}>
      <a href={addressOf(id)} aria-current={isOpen || undefined}>
        <span>
          <code class="entry-name">{name.startsWith('!') ? usage : name}</code>{' '}
          {example.language !== '22' && <Badge tone="accent">{LANGUAGES[example.language]}</Badge>}
        </span>
        {isOpen && usage.length > name.length && !name.startsWith('!') && (
          <code class="entry-usage">{usage.replace('  or  ', '\n')}</code>
        )}
        {showsHelp && (
          <span class="entry-help">
            <Prose text={help} />
          </span>
        )}
      </a>
      {isOpen && <Notes entry={entry} />}
    </li>
  );
}

export function EntryList({ entries, open }: { entries: Entry[]; open: Entry | undefined }) {
  const [query, setQuery] = useState('');
  const list = useRef<HTMLDivElement>(null);
  const isSearch = query.trim() !== '';
  const found = isSearch ? search(entries, query, wordings) : entries;
  const showOpen = (block: ScrollLogicalPosition) =>
    list.current?.querySelector('[data-open=true]')?.scrollIntoView({ block });
  useLayoutEffect(() => {
    if (!found.some((entry) => entry === open)) setQuery('');
    showOpen('nearest');
  }, [open?.id]);
  useLayoutEffect(() => {
    if (isSearch) list.current?.scrollTo(0, 0);
    else showOpen('center');
  }, [query, entries]);

  const groupOf = (entry: Entry) =>
    isSearch ? counted(found.length, 'match', 'matches') : entry.group;
  const openBest = (event: Event) => {
    event.preventDefault();
    if (isSearch && found[0]) location.hash = addressOf(found[0].id);
  };
  return (
    <>
      <form role="search" onSubmit={openBest}>
        <Toolbar>
          <h1>Reference</h1>
          <FilterInput
            label="Search the reference"
            placeholder="defm, !foldl, join, or paste a message"
            value={query}
            onChange={setQuery}
          />
        </Toolbar>
      </form>
      <div ref={list} class="entries scrolls">
        {[...new Set(found.map(groupOf))].map((group) => (
          <section key={group}>
            <h2>{group}</h2>
            <ul>
              {found
                .filter((entry) => groupOf(entry) === group)
                .map((entry) => (
                  <Row key={entry.id} entry={entry} isOpen={entry === open} />
                ))}
            </ul>
          </section>
        ))}
        {found.length === 0 && (
          <Empty title="Nothing matches">Try one word, or a part of a name.</Empty>
        )}
      </div>
    </>
  );
}
