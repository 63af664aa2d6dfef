// A workspace as JSON, the form in which links, zips and storage hold it. See docs/reference/formats.md.
import { isLanguage } from '../engine/languages';
import { fromBinary, toBinary } from './encoding';
import { migrateOptions } from './option-names';
import { isPath } from './paths';
import type { Repository, Workspace, WorkspaceFile } from './workspace';

export const FORMAT = 2;
const MOST_FILES = 10_000;

/** Something that cannot be opened. The message follows its name: "This link is damaged". */
export class Unreadable extends Error {}
export const damaged = () => new Unreadable('is damaged or incomplete');

export interface FileEntry {
  path: string;
  text: string;
  /** Its text in the origin, or `true` if that is `text`. */
  original?: string | true;
  /** The file as it was read, in base64, unless that was plain UTF-8. */
  bytes?: string;
}

export function toEntry(path: string, { text, original, bytes }: WorkspaceFile): FileEntry {
  const entry: FileEntry = { path, text, original: original === text || original };
  return bytes ? { ...entry, bytes: btoa(toBinary(bytes)) } : entry;
}

function fromBase64(code: string): Uint8Array {
  try {
    return fromBinary(atob(code));
  } catch {
    throw damaged();
  }
}

export function fromEntry({ text, original, bytes }: FileEntry): WorkspaceFile {
  const file = bytes === undefined ? { text } : { text, bytes: fromBase64(bytes) };
  return original === undefined ? file : { ...file, original: original === true ? text : original };
}

export function toDocument(workspace: Workspace, files: FileEntry[]) {
  const { title, root, rootFor, includeDirs, macros, language, options, view, tabs, tab } =
    workspace;
  const { folder, repository, removed, headers } = workspace;
  const settings = {
    title,
    root,
    rootFor,
    includeDirs,
    macros,
    language,
    options,
    view,
    tabs,
    tab,
  };
  const displaced = workspace.displaced?.map((file) => toEntry(file.path, file));
  return { format: FORMAT, ...settings, folder, repository, removed, displaced, headers, files };
}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const isText = (value: unknown) => typeof value === 'string';

const isTexts = (value: unknown): value is string[] =>
  Array.isArray(value) && value.length <= MOST_FILES && value.every(isText);

export const isOptions = (value: unknown): value is Record<string, string> =>
  isObject(value) && Object.values(value).every(isText);

export const isRef = (value: unknown): value is string =>
  isText(value) && isPath(value) && !/[\s~^:?*[]/.test(value);

export const isRepository = (value: unknown): value is Repository =>
  isObject(value) &&
  isText(value.name) &&
  /^[\w.-]+\/[\w.-]+$/.test(value.name) &&
  isPath(value.name) &&
  isRef(value.ref);

const isEntry = (value: unknown): value is FileEntry =>
  isObject(value) &&
  isText(value.path) &&
  value.path.length <= 1024 &&
  isText(value.text) &&
  (value.bytes === undefined || isText(value.bytes)) &&
  (value.original === undefined || value.original === true || isText(value.original));

const isEntries = (value: unknown): value is FileEntry[] =>
  Array.isArray(value) && value.length <= MOST_FILES && value.every(isEntry);

function check<T>(value: unknown, is: (value: unknown) => value is T): T {
  if (!is(value)) throw damaged();
  return value;
}

function optional<T>(value: unknown, is: (value: unknown) => value is T): T | undefined {
  return value === undefined ? undefined : check(value, is);
}

/** Reads a document of any format so far. Throws `Unreadable`. */
export function fromDocument(id: string, data: unknown): Workspace {
  if (!isObject(data) || typeof data.format !== 'number' || !(data.format >= 1)) throw damaged();
  if (data.format > FORMAT) throw new Unreadable('was made by a newer release of tdlab');
  if (!Array.isArray(data.files)) throw damaged();
  if (data.files.length > MOST_FILES) throw new Unreadable('holds over 10,000 files');
  const entries = data.files.map((entry) => check(entry, isEntry));
  const files = new Map(entries.map((entry) => [entry.path, fromEntry(entry)]));
  const root = check(data.root, isText);
  const tab = optional(data.tab, isText) ?? root;
  // Format 1 had a tab for each file.
  const tabs = optional(data.tabs, isTexts) ?? (data.format === 1 ? [...files.keys()] : []);
  const repository = optional(data.repository, isRepository);
  return {
    id,
    title: optional(data.title, isText) ?? root,
    files,
    root,
    rootFor: optional(data.rootFor, isText),
    includeDirs: optional(data.includeDirs, isTexts) ?? [],
    macros: optional(data.macros, isTexts) ?? [],
    language: optional(data.language, isLanguage) ?? '22',
    options: migrateOptions(optional(data.options, isOptions) ?? {}),
    view: optional(data.view, isText) ?? 'records',
    tabs: [...new Set([...tabs, tab])],
    tab,
    folder: optional(data.folder, isText),
    repository: repository && { name: repository.name, ref: repository.ref },
    removed: optional(data.removed, isTexts) ?? [],
    displaced: optional(data.displaced, isEntries)?.map((it) => ({
      path: it.path,
      ...fromEntry(it),
    })),
    headers: optional(data.headers, isRef),
  };
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw damaged();
  }
}
