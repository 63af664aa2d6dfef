// Reads the ways in which people name a file or a pull request on GitHub.
import { isRepository } from '../document';
import { isPath } from '../paths';
import type { Repository } from '../workspace';

export interface Reference {
  repository: Repository;
  /** Empty if only a repository was named. */
  path: string;
  /** Counted from 1. */
  line?: number;
  /** Set if the address does not say where the ref ends and the path begins. */
  isGuessed?: true;
}

export interface Pull {
  /** `owner/repo`. */
  name: string;
  number: number;
}

/** The folders at the top of llvm-project that hold TableGen. */
const TOP = ['llvm', 'clang', 'mlir', 'flang', 'lldb', 'lld', 'offload', 'clang-tools-extra'];

/** These are never the start of a longer name, or not in practice. */
const isWholeRef = (name: string) => /^(HEAD|main|master|llvmorg-.*|[0-9a-f]{7,40})$/.test(name);

/** An address does not say where a ref such as `release/21.x` ends, so this is a guess. */
function splitRef(written: string[]) {
  const parts = /^refs\/(heads|tags)\//.test(written.join('/')) ? written.slice(2) : written;
  const [first = ''] = parts;
  const least = first === 'release' ? 2 : 1;
  const top = parts.findIndex((part, at) => at > 2 && TOP.includes(part));
  const length = first === 'users' ? Math.max(3, top) : least;
  const isSure =
    parts.length < 2 || isWholeRef(first) || /^release\/\d+\.x(\/|$)/.test(parts.join('/'));
  const ref = parts.slice(0, length).join('/');
  return {
    ref,
    path: parts.slice(length).join('/'),
    isGuessed: isSure ? undefined : (true as const),
  };
}

type Parts = Partial<Record<'name' | 'ref' | 'path' | 'line', string> & { isGuessed: true }>;

function fromAddress({ hostname, pathname, hash }: URL): Parts | undefined {
  const [owner, repo, ...rest] = decodeURIComponent(pathname).split('/').filter(Boolean);
  if (/^(www\.)?github\.com$/.test(hostname)) {
    if (!['blob', 'raw', 'blame', 'tree', undefined].includes(rest.shift())) return undefined;
  } else if (hostname !== 'raw.githubusercontent.com') {
    return undefined;
  }
  return {
    name: `${owner ?? ''}/${repo ?? ''}`,
    ...splitRef(rest),
    line: /^#L(\d+)/.exec(hash)?.[1],
  };
}

/** Takes an address on GitHub or its raw host, or `owner/repo@ref:path`, whose ref may be left out. */
export function parseReference(typed: string): Reference | undefined {
  const text = typed
    .trim()
    .replace(/^git@github\.com:/, '')
    .replace(/^((www\.)?github\.com|raw\.githubusercontent\.com)\//, 'https://$&');
  let parts: Parts | undefined;
  try {
    parts = /^https?:\/\//.test(text)
      ? fromAddress(new URL(text))
      : /^(?<name>[^@:]+)(@(?<ref>[^:]+))?(:(?<path>.+?)(:(?<line>\d+))?)?$/.exec(
          text.replace(/\/$/, ''),
        )?.groups;
  } catch {
    return undefined;
  }
  const { name, ref = '', path = '', line, isGuessed } = parts ?? {};
  const repository = { name: name?.replace(/\.git$/, ''), ref: ref || 'HEAD' };
  if (!isRepository(repository) || (path !== '' && !isPath(path))) return undefined;
  return { repository, path, line: line === undefined ? undefined : Number(line), isGuessed };
}

/** Takes the address of any page of a pull request, with or without its host, or `owner/repo#number`. */
export function parsePull(typed: string): Pull | undefined {
  const text = typed.trim().replace(/^(https?:\/\/)?(www\.)?github\.com\//, '');
  const [, name, number] = /^([^/]+\/[^/#]+)(?:\/pull\/|#)(\d{1,9})(?:$|[/.?#])/.exec(text) ?? [];
  const repository = { name, ref: 'HEAD' };
  return isRepository(repository) ? { name: repository.name, number: Number(number) } : undefined;
}

export const rootOfTarget = (name: string) => `${name === 'PowerPC' ? 'PPC' : name}.td`;
