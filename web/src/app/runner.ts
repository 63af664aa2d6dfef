// Keeps the open workspace evaluated, and starts afresh when what the evaluator was told goes stale.
import { effect, signal, untracked, type ReadonlySignal } from '@preact/signals';
import type { Connection } from '../engine/connection';
import { isSameProgram, Project, type Program } from '../engine/project';
import type { Sources } from '../workspace/sources';
import {
  isHeader,
  programOf,
  searchPath,
  withAliases,
  type Workspace,
} from '../workspace/workspace';

/** The evaluator asks for each header once, and remembers the answer, or that there was none. */
function answersDiffer(before: Workspace, now: Workspace): boolean {
  const premises = (it: Workspace) =>
    JSON.stringify([it.id, it.removed, it.headers, searchPath(it)]);
  if (premises(before) !== premises(now)) return true;
  return [...before.files].some(
    ([path, { original }]) =>
      original !== undefined &&
      original !== now.files.get(path)?.original &&
      isHeader(path, now.root),
  );
}

export class Runner {
  readonly project;
  private workspace: Workspace | undefined;
  private program: Program | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly current: ReadonlySignal<Workspace>,
    private readonly sources: ReadonlySignal<Sources>,
  ) {
    this.project = signal(this.newProject());
  }

  start(): void {
    effect(() => {
      const [before, now] = [this.workspace, this.current.value];
      const { held, aliases } = this.sources.value;
      const program = held.value ? undefined : withAliases(programOf(now), aliases.value);
      this.workspace = now;
      untracked(() => {
        if (!before || answersDiffer(before, now)) this.replaceProject();
        if (!program || isSameProgram(this.program, program)) return;
        this.program = program;
        this.project.value.evaluate(this.program);
      });
    });
  }

  /** Evaluates again, asking anew for every header. */
  restart(): void {
    const { program } = this;
    this.replaceProject();
    if (!program || this.sources.peek().held.peek()) return;
    this.program = program;
    this.project.peek().evaluate(program);
  }

  private replaceProject(): void {
    this.project.peek().close();
    this.program = undefined;
    this.project.value = this.newProject();
  }

  private newProject(): Project {
    const sources = this.sources.peek();
    return new Project(this.connection, (path) => sources.supply(path));
  }
}
