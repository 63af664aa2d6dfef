// What only GitHub's REST API can tell: what a pull request changes, and where a ref's name ends.
import { isObject, isRef, isRepository } from '../document';
import { encodePath, isPath } from '../paths';
import { api } from './host';
import type { Pull, Reference } from './reference';
import { get } from './request';
import { Trouble } from './trouble';

/** GitHub lists no more of a pull request's files. */
const MOST_LISTED = 3000;
const PER_PAGE = 100;

/** The value at a path of keys in an answer. */
const at = (data: unknown, ...keys: string[]) =>
  keys.reduce((value, key) => (isObject(value) ? value[key] : undefined), data);

const unexpected = () => new Trouble(`${api ?? ''} does not answer as GitHub’s API does.`);

/** `address` is below the API's own. Undefined if there is no such thing. */
async function ask(address: string): Promise<{ data: unknown; next?: string } | undefined> {
  if (!api)
    throw new Trouble('Raw files come from a mirror, so give the API’s address in Settings.');
  const answer = await get(new URL(address, api).href, 'default');
  if (!answer) return undefined;
  const data: unknown = await new Response(answer.bytes).json().catch(() => {
    throw unexpected();
  });
  return { data, next: /<([^>]+)>; *rel="next"/.exec(answer.headers.get('link') ?? '')?.[1] };
}

async function list(address: string): Promise<unknown[]> {
  const items: unknown[] = [];
  let next: string | undefined = `${address}?per_page=${PER_PAGE}`;
  for (let pages = 0; next && pages < MOST_LISTED / PER_PAGE; pages++) {
    const page = await ask(next);
    if (!Array.isArray(page?.data)) throw unexpected();
    items.push(...(page.data as unknown[]));
    next = page.next;
  }
  return items;
}

/** A file's paths on each side. One that is made or removed lacks one. */
export interface Change {
  before?: string;
  after?: string;
}

function changeOf(file: unknown): Change {
  const [status, path] = [at(file, 'status'), at(file, 'filename')];
  const old = status === 'renamed' ? at(file, 'previous_filename') : path;
  if (typeof path !== 'string' || typeof old !== 'string') throw unexpected();
  const isMade = status === 'added' || status === 'copied';
  return { before: isMade ? undefined : old, after: status === 'removed' ? undefined : path };
}

export async function fetchPull({ name: asked, number }: Pull) {
  const pull = (await ask(`repos/${asked}/pulls/${number}`))?.data;
  if (!pull)
    throw new Trouble(
      `There is no pull request ${number} in ${asked}. The repository must be public.`,
    );
  // The repository may have been renamed. It also serves the commits of a fork's pull request.
  const head = { name: at(pull, 'base', 'repo', 'full_name'), ref: at(pull, 'head', 'sha') };
  const tip = at(pull, 'base', 'sha');
  if (!isRepository(head) || !isRef(tip)) throw unexpected();
  // The base's branch may have moved on, and its own changes are not the pull request's.
  const compared = await ask(`repos/${head.name}/compare/${tip}...${head.ref}?per_page=1`);
  const base = { name: head.name, ref: at(compared?.data, 'merge_base_commit', 'sha') };
  if (!isRepository(base)) throw unexpected();
  const files = await list(`repos/${head.name}/pulls/${number}/files`);
  const isSource = (path?: string) => path !== undefined && path.endsWith('.td') && isPath(path);
  return {
    title: String(at(pull, 'title')),
    base,
    head,
    changes: files.map(changeOf).filter(({ before, after }) => isSource(after ?? before)),
    isCut: Number(at(pull, 'changed_files')) > MOST_LISTED,
  };
}

/**
 * Moves the end of a guessed ref to where a branch or tag ends. Without an answer the guess stays, which
 * still fetches the right files, since ref and path are joined again.
 */
export async function withTrueRef(reference: Reference): Promise<Reference> {
  const { repository, path, isGuessed } = reference;
  if (!isGuessed) return reference;
  const whole = `${repository.ref}/${path}/`;
  const start = encodePath(whole.split('/', 2).join('/'));
  for (const kind of ['heads', 'tags']) {
    const found = await list(`repos/${repository.name}/git/matching-refs/${kind}/${start}`).catch(
      () => undefined,
    );
    if (!found) return reference;
    const names = found.map((it) => String(at(it, 'ref')).slice(`refs/${kind}/`.length));
    const ref = names.find((name) => isRef(name) && whole.startsWith(`${name}/`));
    if (ref) return split(reference, whole, ref);
  }
  return split(reference, whole, whole.slice(0, whole.indexOf('/')));
}

function split({ repository, line }: Reference, whole: string, ref: string): Reference {
  const path = whole.slice(ref.length + 1).replace(/\/+$/, '');
  return { repository: { ...repository, ref }, path, line };
}
