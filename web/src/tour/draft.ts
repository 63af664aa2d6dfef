// A learner's edits to one task or example. Whatever replaces them sets them aside first.
import type { Files } from './files';
import type { ProgressStore } from './progress';

const areSame = (left: Files, right: Files) =>
  left.size === right.size && [...left].every(([path, text]) => right.get(path) === text);

export class Draft {
  constructor(
    readonly store: ProgressStore,
    readonly name: string,
    private readonly start: Files,
    private readonly solution: Files = start,
  ) {}

  /** Every file, as edited. */
  get files(): Files {
    const { files } = this.store.of(this.name);
    return this.fits(files) ? new Map([...this.start, ...files]) : this.start;
  }

  get setAside(): readonly Files[] {
    return this.store.of(this.name).setAside.filter((version) => this.fits(version));
  }

  /** The edits to files that the task no longer has. They are kept for good. */
  get earlier(): readonly Files[] {
    const { files, setAside } = this.store.of(this.name);
    return [files, ...setAside].filter((version) => !this.fits(version));
  }

  get isSolution(): boolean {
    return areSame(this.files, this.solution);
  }

  edit(path: string, text: string): void {
    if (this.files.get(path) === text) return;
    this.replace(new Map(this.files).set(path, text), this.setAside);
  }

  reset(): void {
    this.replace(this.start, [...this.ownWork(), ...this.setAside]);
  }

  useSolution(): void {
    this.replace(this.solution, [...this.ownWork(), ...this.setAside]);
  }

  /** What it replaces goes to the back, so that pressing on leads through every version. */
  bringBack(): void {
    const [next, ...others] = this.setAside;
    if (next) this.replace(next, [...others, ...this.ownWork()]);
  }

  /** The present edits, unless a button can give them again. */
  private ownWork(): Files[] {
    const edits = this.editsIn(this.files);
    return edits.size === 0 || this.isSolution ? [] : [edits];
  }

  private replace(files: Files, versions: readonly Files[]): void {
    const isFirstOfItsKind = (version: Files, index: number) =>
      versions.findIndex((other) => areSame(other, version)) === index;
    const setAside = [...versions.filter(isFirstOfItsKind), ...this.earlier];
    this.store.update(this.name, { files: this.editsIn(files), setAside });
  }

  private fits(edits: Files): boolean {
    return [...edits.keys()].every((path) => this.start.has(path));
  }

  private editsIn(files: Files): Files {
    return new Map([...files].filter(([path, text]) => this.start.get(path) !== text));
  }
}
