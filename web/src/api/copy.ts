// Copies the site into a folder of the user's, and replaces nothing there but an earlier copy.
import { createHash } from 'node:crypto';
import { lstat, mkdir, readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';

/** Maps each path that a copy wrote to the digest of what it wrote. */
const LEDGER = 'tdlab-copy.json';
const MOST_NAMED = 5;

/**
 * Release 0.1.0 kept no ledger, so its files are known by a phrase of each. Those not listed have a
 * hash of their content in their names.
 */
const PHRASES = new Map([
  ['embed.html', '<title>A TableGen example</title>'],
  ['embed.js', './embed/live-'],
  ['embed/api.js', 'evaluateFile'],
  ['embed/element.js', 'as upgrade'],
  ['embed/licences.md', '## @codemirror/view'],
  ['icon.svg', 'M7 9.5h18M7 16h4m4 0h10M7 22.5h4m4 0h6'],
  ['index.html', '<title>tdlab: a TableGen playground</title>'],
  ['licences.md', '## @codemirror/view'],
  ['llvm-licence.txt', 'The .pack files in assets/'],
  ['reference/index.html', '<title>TableGen reference</title>'],
  ['service-worker.js', 'const PREFIX = `tdlab '],
  ['tour/index.html', '<title>A tour of TableGen</title>'],
]);

type Ledger = Record<string, string>;

/** Line ends do not count, since git may change them in a copy that is committed. */
const digest = (bytes: Buffer) =>
  createHash('sha256').update(bytes.toString('latin1').replaceAll('\r\n', '\n')).digest('hex');

async function readSite(site: string): Promise<Map<string, Buffer>> {
  const files = new Map<string, Buffer>();
  for (const path of (await readdir(site, { recursive: true })).sort()) {
    if (!(await stat(join(site, path))).isFile()) continue;
    files.set(path.replaceAll(sep, '/'), await readFile(join(site, path)));
  }
  return files;
}

/** `other` is a link, a folder, or a file where one of the path's folders should be. */
async function standingAt(path: string): Promise<Buffer | 'nothing' | 'other'> {
  try {
    return (await lstat(path)).isFile() ? await readFile(path) : 'other';
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') return 'nothing';
    if (code === 'ENOTDIR') return 'other';
    throw error;
  }
}

function parseLedger(bytes: Buffer): Ledger | undefined {
  try {
    const { tdlab, sha256 } = JSON.parse(bytes.toString()) as { tdlab?: unknown; sha256?: Ledger };
    return tdlab === 1 ? sha256 : undefined;
  } catch {
    return undefined;
  }
}

function refusal(folder: string, paths: string[]): Error {
  const lines = paths.slice(0, MOST_NAMED);
  if (paths.length > MOST_NAMED) lines.push(`and ${paths.length - MOST_NAMED} more`);
  return new Error(
    `nothing was copied, since tdlab did not write these in \`${folder}\`, or they have been ` +
      `edited; move them away, or name a new folder:\n  ${lines.join('\n  ')}`,
  );
}

/** Throws before it writes anything, if a file that is not its own is in the way. */
export async function copySite(site: string, folder: string): Promise<void> {
  if ((await stat(folder).catch(() => undefined))?.isDirectory() === false) {
    throw new Error(`\`${folder}\` is not a folder`);
  }
  const stored = await standingAt(join(folder, LEDGER));
  const ledger = typeof stored === 'string' ? undefined : parseLedger(stored);
  if (!ledger && stored !== 'nothing') throw refusal(folder, [LEDGER]);

  const isEarlierCopy = (path: string, bytes: Buffer) => {
    if (ledger) return ledger[path] === digest(bytes);
    const phrase = PHRASES.get(path);
    return phrase !== undefined && bytes.includes(phrase);
  };
  const files = await readSite(site);
  const inTheWay = [];
  for (const [path, bytes] of files) {
    const there = await standingAt(join(folder, path));
    if (there === 'nothing') continue;
    const isOurs =
      there !== 'other' && (digest(there) === digest(bytes) || isEarlierCopy(path, there));
    if (!isOurs) inTheWay.push(path);
  }
  if (inTheWay.length > 0) throw refusal(folder, inTheWay);

  const sha256 = { ...ledger };
  for (const [path, bytes] of files) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), bytes);
    sha256[path] = digest(bytes);
  }
  await writeFile(join(folder, LEDGER), `${JSON.stringify({ tdlab: 1, sha256 }, null, 2)}\n`);
}
