// What a view is. Each folder beside this file holds one, as the default export of its view.tsx.
import type { ComponentType } from 'preact';
import type { Place } from '#wasm';
import type { ProblemActions } from '../editor/problem';
import type { Results } from '../engine/project';

/** What a view changes in one step that can be undone. */
export interface FileEdits {
  /** Says what was done, such as "Applied a patch to 2 files". */
  label: string;
  /** No text removes a file. */
  files: ReadonlyMap<string, string | undefined>;
  options?: Readonly<Record<string, string>>;
}

export interface ViewProps {
  /** What to show. A new object after each evaluation; the same one while results are stale. */
  results: Results;
  /** Whether `results` are of the text as it stands at this moment. */
  isCurrent: () => boolean;
  /** Shows a place in the editor. */
  reveal: (place: Place) => void;
  /** For `ProblemDetails`. */
  actions: ProblemActions;
  /** The backends' settings and the baseline. What a view shows is among them, but goes through `./state`. */
  options: Readonly<Record<string, string>>;
  setOption: (key: string, value: string) => void;
  /** Absent where the files cannot be changed. Throws `Superseded` if they have since `results`. */
  editFiles?: (edits: FileEdits) => void;
  /** The files of the folder or repository, read or not. Absent where there is none. */
  tree?: () => { paths: string[]; isRepository: boolean };
  /** Opens another view, by its folder's name. Absent where there is no other. */
  showView?: (id: string) => void;
}

export interface View {
  /** Whether it can show the records so far of a long evaluation, before any checks have run. */
  showsUnfinished?: boolean;
  Component: ComponentType<ViewProps>;
}
