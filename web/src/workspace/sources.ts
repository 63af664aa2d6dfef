// Brings into one workspace the files that it lacks, from its folder or repository, as they are needed.
import { batch, computed, signal } from '@preact/signals';
import type { Survey } from '#wasm';
import type { Connection } from '../engine/connection';
import type { Content } from '../engine/protocol';
import { database, type SavedFolder } from './database';
import { bytesOf } from './encoding';
import type { Keeper } from './keeper';
import type { Folder } from './origins/folder';
import { fetchFile } from './origins/github';
import { Headers, isWhole, projectOf } from './origins/headers';
import { inParallel, Reader } from './origins/reader';
import { asTrouble, Trouble } from './origins/trouble';
import { folderOf, isTemplate, plainPath } from './paths';
import { originName, searchPath, type Workspace, type WorkspaceFile } from './workspace';

/** As many as one project runs. */
const MOST_TEMPLATES = 50;

export class Sources {
  /** The workspace's folder, while the page may read it. */
  readonly folder = signal<Folder>();
  /** What is remembered of that folder from an earlier page. */
  readonly savedFolder = signal<SavedFolder>();
  readonly listing = computed(
    () => this.folder.value?.paths.value ?? this.savedFolder.value?.paths ?? [],
  );
  /** Whether evaluation should wait, because the files that it needs are on their way. */
  readonly held = signal(false);
  readonly trouble = signal<Trouble>();
  /** The paths with `.` or `..` by which files have been included, and their plain forms. */
  readonly aliases = signal<ReadonlyMap<string, string>>(new Map());
  readonly reader;
  /** Settles once what was remembered of the folder is known. */
  readonly restored;

  private headers;
  private isFullyListed = true;
  /** The last state of the workspace, which stays when another is opened. */
  private last: Workspace;
  /** What `held` waits for. */
  private job: (() => Promise<void>) | undefined;

  constructor(
    workspace: Workspace,
    private readonly keeper: Keeper,
    private readonly connection: Connection,
  ) {
    this.last = workspace;
    this.reader = new Reader(connection, (path) => this.get(path));
    this.headers = signal(new Headers(connection, workspace.headers));
    this.restored = workspace.folder === undefined ? Promise.resolve() : this.restore();
  }

  get workspace(): Workspace {
    const current = this.keeper.current.peek();
    return current.id === this.last.id ? (this.last = current) : this.last;
  }

  /** Notes the workspace's last state, before another is opened. */
  leave(): void {
    this.last = this.workspace;
  }

  get isOpen(): boolean {
    return this.keeper.current.peek().id === this.last.id;
  }

  get progress() {
    return this.reader.progress.value ?? this.headers.value.reader.progress.value;
  }

  /** Set if edits can be written to the folder. */
  get handle(): FileSystemDirectoryHandle | undefined {
    return (this.folder.value ?? this.savedFolder.value)?.handle;
  }

  /** Every file of the workspace, read or not. */
  paths(): string[] {
    const { files, removed } = this.workspace;
    const unread = this.listing.value.filter((path) => !files.has(path) && !removed.includes(path));
    return [...files.keys(), ...unread];
  }

  /** Reads from this folder from now on, and remembers what it holds. */
  connect(folder: Folder): void {
    this.reader.forget();
    this.isFullyListed = false;
    this.folder.value = folder;
    this.rememberFolder();
    void folder.listed.then(() => {
      this.isFullyListed = true;
      this.rememberFolder();
    });
  }

  /** Stores what is known of the folder, for a later page. */
  rememberFolder(): void {
    const folder = this.folder.peek();
    const known = folder
      ? { paths: folder.paths.peek(), handle: folder.handle, served: folder.served }
      : this.savedFolder.peek();
    if (!known) return;
    database()
      .then((it) => it.put('folders', known, this.last.id))
      .catch(() => undefined);
  }

  /** Holds evaluation until `job` has succeeded, now or on a `retry`. */
  async hold(job: () => Promise<void>): Promise<void> {
    this.job = job;
    batch(() => {
      this.trouble.value = undefined;
      this.held.value = true;
    });
    try {
      await job();
      if (this.job === job) this.held.value = false;
    } catch (error) {
      if (this.job === job) this.trouble.value = asTrouble(error);
    }
  }

  /** Lets evaluation go on without what it was held for. */
  release(): void {
    this.job = undefined;
    batch(() => {
      this.trouble.value = undefined;
      this.held.value = false;
    });
  }

  /** Asks again for the files that could not be had, or were not there. */
  retry(): void {
    this.reader.forgetAbsences();
    this.headers.peek().reader.forgetAbsences();
    this.trouble.value = undefined;
    if (this.held.peek() && this.job) void this.hold(this.job);
  }

  /** What the root includes, through the workspace's own include folders. */
  follow(): Promise<Survey> {
    return this.survey(this.workspace.root, searchPath(this.workspace));
  }

  /** With no `folders`, finds the root of `file`. Adds the files that were reached to the workspace. */
  async survey(file: string, folders?: string[]): Promise<Survey> {
    await this.restored;
    const { files, removed } = this.workspace;
    const listing = this.isFullyListed ? this.listing.peek() : [];
    const survey = await this.reader.survey(file, folders, { files, removed, listing });
    await this.take(survey.reached);
    return survey;
  }

  /** Adds files from the origin. One that the workspace has already only learns its original text. */
  async take(paths: readonly string[]): Promise<void> {
    const { files: present, removed } = this.workspace;
    const read = new Map<string, WorkspaceFile>();
    const wanted = paths.filter(
      (it) => present.get(it)?.original === undefined && !removed.includes(it),
    );
    await inParallel(wanted, async (path) => {
      const source = await this.reader.read(path);
      if (source) read.set(path, source);
    });
    if (read.size === 0 || !this.isOpen) return;
    const files = new Map(this.workspace.files);
    for (const [path, source] of read) {
      files.set(path, { ...source, original: source.text, ...files.get(path) });
    }
    this.keeper.adjust({ ...this.workspace, files });
  }

  /** Adds the origin's templates that lie beside a file or below it, among which are a template's parts. */
  async takeTemplates(near: string): Promise<void> {
    const prefix = folderOf(near) && `${folderOf(near)}/`;
    const paths = this.listing.peek().filter((it) => isTemplate(it) && it.startsWith(prefix));
    await this.take(paths.slice(0, MOST_TEMPLATES));
  }

  /** The text of a header that is not the workspace's. Throws `Trouble`. */
  header(name: string): Promise<string | undefined> {
    const { headers: ref } = this.workspace;
    if (this.headers.peek().ref !== ref) this.headers.value = new Headers(this.connection, ref);
    return this.headers.peek().text(name);
  }

  /** Answers the evaluator, which has been given the edited files, with a file as it was read. */
  async supply(asked: string): Promise<Content | undefined> {
    const text = await this.uneditedText(asked);
    const bytes = this.workspace.files.get(plainPath(asked) ?? '')?.bytes;
    return text === undefined || !bytes ? text : bytesOf({ text, bytes });
  }

  async uneditedText(asked: string): Promise<string | undefined> {
    const path = plainPath(asked);
    if (path === undefined) return undefined;
    try {
      await this.restored;
      if (!this.workspace.files.has(path) && this.isWorthAsking(path)) {
        await this.take([path]);
        if (this.workspace.files.has(path)) await this.survey(path, searchPath(this.workspace));
      }
      const file = this.workspace.files.get(path);
      if (path !== asked) this.aliases.value = new Map(this.aliases.peek()).set(asked, path);
      return file ? file.original : this.hasOwnHeaders(path) ? undefined : await this.header(path);
    } catch (error) {
      this.trouble.value = asTrouble(error);
      return undefined;
    }
  }

  /** Whether `name` is a header that an include folder has, or should have if any place does. */
  private hasOwnHeaders(name: string): boolean {
    const project = projectOf(name);
    if (!project) return false;
    const { files } = this.workspace;
    const folders = searchPath(this.workspace);
    if (folders.some((folder) => files.has(`${folder}/${name}`))) return true;
    // The rest of a checkout's headers must not be mixed with those of another release.
    if (this.workspace.repository && folders.includes(`${project}/include`)) return true;
    const isCore = (path: string) => folders.some((it) => path.startsWith(`${it}/${project}/IR/`));
    return originName(this.workspace) !== undefined && this.paths().some(isCore);
  }

  /**
   * The evaluator tries each include folder in turn. A repository is spared the requests for an
   * include that is known to be in a later one, and for headers where it has been seen to have none.
   */
  private isWorthAsking(path: string): boolean {
    const { repository, folder, files } = this.workspace;
    if (!repository) return folder !== undefined;
    const prefixes = ['', ...searchPath(this.workspace).map((it) => `${it}/`)];
    const [prefix = ''] = prefixes
      .filter((it) => path.startsWith(it))
      .sort((a, b) => b.length - a.length);
    const name = path.slice(prefix.length);
    const later = prefixes.slice(prefixes.indexOf(prefix) + 1);
    if (!isWhole(name) || later.some((it) => files.has(it + name))) return false;
    const project = projectOf(name);
    if (!project || prefix.endsWith(`${project}/include/`)) return true;
    const isHeader = (it: string) =>
      it.startsWith(`${prefix}${project}/`) && !/\/(lib|include)\//.test(it.slice(prefix.length));
    return [...files.keys()].some(isHeader);
  }

  private async get(path: string): Promise<Blob | undefined> {
    const { repository } = this.workspace;
    if (repository) return fetchFile(repository, path);
    await this.restored;
    const folder = this.folder.peek();
    if (folder || !this.listing.peek().includes(path)) return folder?.read(path);
    const name = originName(this.workspace) ?? '';
    throw new Trouble(
      `${path} has not been read yet, and this page no longer has ${name}.`,
      'reopen',
    );
  }

  private async restore(): Promise<void> {
    const saved = await database().then(
      (it) => it.get('folders', this.last.id),
      () => undefined,
    );
    this.savedFolder.value = saved;
  }
}
