// Reads the ways in which people name a file on GitHub.
import { isRepository } from '../document';
import { isPath } from '../paths';
import type { Repository } from '../workspace';

export interface Reference {
  repository: Repository;
  /** Empty if only a repository was named. */
  path: string;
  /** Counted from 1. */
  line?: number;
}

/** The folders at the top of llvm-project that hold TableGen. */
const TOP = ['llvm', 'clang', 'mlir', 'flang', 'lldb', 'lld', 'offload', 'clang-tools-extra'];

/**
 * An address does not say where a ref such as `release/21.x` ends. A wrong guess still fetches
 * the right files, since the two are joined again.
 */
function splitRef(parts: string[]): [ref: string, path: string] {
  const least = parts[0] === 'refs' ? 3 : parts[0] === 'release' ? 2 : 1;
  const top = parts.findIndex((part, at) => at >= least && TOP.includes(part));
  const length = parts[0] === 'users' && top > 0 ? top : least;
  return [parts.slice(0, length).join('/'), parts.slice(length).join('/')];
}

function fromAddress({ hostname, pathname, hash }: URL) {
  const [owner, repo, ...rest] = decodeURIComponent(pathname).split('/').slice(1);
  if (/^(www\.)?github\.com$/.test(hostname)) {
    if (!['blob', 'raw', 'blame', 'tree', undefined].includes(rest.shift())) return undefined;
  } else if (hostname !== 'raw.githubusercontent.com') {
    return undefined;
  }
  const [ref, path] = splitRef(rest);
  return { name: `${owner ?? ''}/${repo ?? ''}`, ref, path, line: /^#L(\d+)/.exec(hash)?.[1] };
}

/** Takes an address on GitHub or its raw host, or `owner/repo@ref:path`, whose ref may be left out. */
export function parseReference(typed: string): Reference | undefined {
  const text = typed
    .trim()
    .replace(/^((www\.)?github\.com|raw\.githubusercontent\.com)\//, 'https://$&');
  let parts: Partial<Record<'name' | 'ref' | 'path' | 'line', string>> | undefined;
  try {
    parts = /^https?:\/\//.test(text)
      ? fromAddress(new URL(text))
      : /^(?<name>[^@:]+)(@(?<ref>[^:]+))?(:(?<path>.+?)(:(?<line>\d+))?)?$/.exec(text)?.groups;
  } catch {
    return undefined;
  }
  const { name, ref = '', path = '', line } = parts ?? {};
  const repository = { name, ref: ref || 'HEAD' };
  if (!isRepository(repository) || (path !== '' && !isPath(path))) return undefined;
  return { repository, path, line: line === undefined ? undefined : Number(line) };
}

export const rootOfTarget = (name: string) => `${name === 'PowerPC' ? 'PPC' : name}.td`;
