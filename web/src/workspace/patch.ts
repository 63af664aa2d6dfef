// Writes the user's edits to a folder or repository as a patch, for `git apply` or `patch -p1`.
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { isPath } from './paths';

const PATIENCE_MS = 5000;

/** A text is undefined where the file does not exist. */
export interface FileEdit {
  path: string;
  before: string | undefined;
  after: string | undefined;
}

export function writePatch(edits: readonly FileEdit[]): string {
  const changed = edits.filter(
    ({ path, before, after }) => isPath(path) && (before ?? '') !== (after ?? ''),
  );
  const parts = changed.map(({ path, before, after }) => {
    const from = before === undefined ? '/dev/null' : `a/${path}`;
    const to = after === undefined ? '/dev/null' : `b/${path}`;
    const options = { context: 3, headerOptions: FILE_HEADERS_ONLY, timeout: PATIENCE_MS };
    const part = createTwoFilesPatch(
      from,
      to,
      before ?? '',
      after ?? '',
      undefined,
      undefined,
      options,
    );
    if (part === undefined) throw new Error(`${path} has changed too much. Export a zip instead.`);
    return part;
  });
  return parts.join('');
}
