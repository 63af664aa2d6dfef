// Paths within a workspace, which are relative and separated by `/`.

export const folderOf = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf('/')));

export const nameOf = (path: string) => path.slice(path.lastIndexOf('/') + 1);

/** Whether a path is in its plain form, and so cannot lead out of the workspace. */
export function isPath(path: string): boolean {
  return !/[\\\p{Cc}]/u.test(path) && path.split('/').every((it) => !['', '.', '..'].includes(it));
}

/** The path without its `.` and `..`; undefined if it leads out of the workspace. */
export function plainPath(path: string): string | undefined {
  const parts: string[] = [];
  for (const part of path.split('/')) {
    if (part === '..' && parts.pop() === undefined) return undefined;
    if (!['', '.', '..'].includes(part)) parts.push(part);
  }
  const plain = parts.join('/');
  return isPath(plain) && !path.startsWith('/') ? plain : undefined;
}

/** The names that a text may include: whatever stands between two quotes of a line. */
export const includedNames = (text: string) =>
  [...text.matchAll(/"([^"\n]+)(?=")/g)].flatMap((match) => match[1] ?? []);

/** A path as part of an address. */
export const encodePath = (path: string) => path.split('/').map(encodeURIComponent).join('/');

/** `ops.td` with a word before its extension, and with a number too if that name is taken. */
export function variantOf(path: string, word: string, taken: (path: string) => boolean): string {
  for (let count = 1; ; count++) {
    const variant = path.replace(/(\.[^./]*)?$/, `-${word}${count > 1 ? count : ''}$1`);
    if (!taken(variant)) return variant;
  }
}

/** Whether a file of this name is a Jinja template, and not TableGen. */
export const isTemplate = (path: string) => path.endsWith('.jinja');

export const isPatch = (path: string) => /\.(patch|diff)$/i.test(path);

/** Whether a file of this name may hold TableGen: it is a `.td` file, or its name does not say what it is. */
export const canBeRoot = (path: string) => /\.(td|inc|txt)$|^[^.]*$/i.test(nameOf(path));
