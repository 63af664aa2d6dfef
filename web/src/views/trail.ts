// The way through the pages of the Records view, which may begin in another view.
import { batch } from '@preact/signals';
import { isListOf, isText, useText, useValue, useViewId } from './state';
import type { ViewProps } from './view';

/** Back leads through so many pages. */
const MOST_PAGES = 50;

export interface Trail {
  /** The pages that the user went through, ending with the open one. The list is the empty text. */
  pages: string[];
  /** The view in which the first was asked for, if that was another. */
  from: string;
}

export function useTrail(): [Trail, (trail: Trail) => void] {
  const [selected, setSelected] = useText('records.selected');
  const [pages, setPages] = useValue('records.trail', isListOf(isText));
  const [from, setFrom] = useText('records.from');
  const go = ({ pages, from }: Trail) =>
    batch(() => {
      const last = pages.at(-1) ?? '';
      setSelected(last);
      setPages(last ? pages.slice(-MOST_PAGES) : undefined);
      setFrom(last && from);
    });
  // The editor, a link or a lesson may have opened another page.
  return [pages?.at(-1) === selected ? { pages, from } : { pages: [selected], from: '' }, go];
}

/** Opens the page of `Record` or `Record.Field`, whose Back leads here. Absent without a Records view. */
export function useExplain(showView: ViewProps['showView']) {
  const [, go] = useTrail();
  const from = useViewId();
  if (!showView) return undefined;
  return (selection: string) =>
    batch(() => {
      go({ pages: [selection], from });
      showView('records');
    });
}
