// Finds text in all the files that have been read.
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Place } from '#wasm';
import { counted, FilterInput } from '../../components/controls';
import { VirtualList } from '../../components/virtual-list';
import { nameOf } from '../../workspace/paths';
import { isHeader, type WorkspaceFile } from '../../workspace/workspace';
import type { Playground } from '../playground';

const MOST_HITS = 1000;

interface Hit {
  place: Place;
  /** The line: before, at and after the match. */
  parts: [string, string, string];
}

/** The first match of each line. */
function hitsIn(path: string, text: string, pattern: RegExp): Hit[] {
  if (!pattern.test(text)) return [];
  return text.split(/\r\n?|\n/).flatMap((content, line): Hit | [] => {
    const match = pattern.exec(content);
    if (!match) return [];
    const [from, to] = [match.index, match.index + match[0].length];
    const before = content.slice(0, from).trimStart();
    const lead = before.length > 10 ? `…${before.slice(-9)}` : before;
    const place = { path, start: { line, column: from }, end: { line, column: to } };
    return { place, parts: [lead, match[0], content.slice(to, to + 80)] };
  });
}

export function Search({ playground }: { playground: Playground }) {
  const { files, root } = playground.workspace;
  const [typed, setTyped] = useState('');
  const [chosen, setChosen] = useState<Hit>();
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => box.current?.querySelector('input')?.select(), [playground.search.value]);
  // An edit has only its own file searched again.
  const known = useMemo(() => new WeakMap<WorkspaceFile, Hit[]>(), [typed]);
  const hits = useMemo(() => {
    const pattern = new RegExp(typed.replace(/[^\w\s]/g, '\\$&'), /\p{Lu}/u.test(typed) ? '' : 'i');
    const ownFirst = [...files].sort(([a], [b]) => +isHeader(a, root) - +isHeader(b, root));
    const hits: Hit[] = [];
    for (const [path, file] of typed ? ownFirst : []) {
      if (hits.length > MOST_HITS) break;
      const found = known.get(file) ?? hitsIn(path, file.text, pattern).slice(0, MOST_HITS + 1);
      known.set(file, found);
      hits.push(...found);
    }
    return hits;
  }, [files, known]);
  const count =
    hits.length > MOST_HITS ? `Over ${counted(MOST_HITS, 'line')}` : counted(hits.length, 'line');

  // The arrow keys only choose, since showing a place takes the focus to the editor.
  return (
    <div
      ref={box}
      class="search"
      onKeyDown={({ key }) => {
        const hit = chosen && hits.includes(chosen) ? chosen : hits[0];
        if (key === 'Enter' && hit) setTimeout(() => playground.show(hit.place));
      }}
    >
      <FilterInput label="Find in files" value={typed} onChange={setTyped} />
      <p class="muted" role="status">
        {typed ? `${count} in` : 'Searches'} the {counted(files.size, 'file')} read so far
      </p>
      <VirtualList
        label="Matches"
        rows={hits}
        rowHeight={44}
        isSelected={(hit) => hit === chosen}
        onSelect={setChosen}
      >
        {({ place, parts: [before, match, after] }) => (
          <div class="hit" title={place.path} onClick={() => playground.show(place)}>
            <code>
              {before}
              <mark>{match}</mark>
              {after}
            </code>
            <span class="place">
              {nameOf(place.path)}:{place.start.line + 1}
            </span>
          </div>
        )}
      </VirtualList>
    </div>
  );
}
