// Lays paths out as the rows of a tree.

export interface Row {
  path: string;
  /** For a folder that holds only another, both names. */
  label: string;
  depth: number;
  /** Undefined for a file. */
  isOpen?: boolean;
}

export interface Branch {
  folders: Map<string, Branch>;
  files: string[];
}

const byName = new Intl.Collator('en', { numeric: true }).compare;

export function treeOf(paths: readonly string[]): Branch {
  const top: Branch = { folders: new Map(), files: [] };
  for (const path of paths) {
    const parts = path.split('/');
    let branch = top;
    for (const part of parts.slice(0, -1)) {
      const next = branch.folders.get(part) ?? { folders: new Map(), files: [] };
      branch.folders.set(part, next);
      branch = next;
    }
    branch.files.push(parts.at(-1) ?? '');
  }
  return top;
}

/** The rows that show, folders first. A folder's path ends in `/`. */
export function rowsOf(
  top: Branch,
  isOpen: (folder: string) => boolean,
  prefix = '',
  depth = 0,
): Row[] {
  const folders = [...top.folders]
    .sort(([a], [b]) => byName(a, b))
    .flatMap(([name, first]) => {
      let [label, branch] = [name, first];
      for (let [only] = branch.folders; only; [only] = branch.folders) {
        if (branch.folders.size > 1 || branch.files.length > 0) break;
        [label, branch] = [`${label}/${only[0]}`, only[1]];
      }
      const path = `${prefix}${label}/`;
      const row = { path, label, depth, isOpen: isOpen(path) };
      return row.isOpen ? [row, ...rowsOf(branch, isOpen, path, depth + 1)] : row;
    });
  const files = top.files.toSorted(byName).map((label) => ({ path: prefix + label, label, depth }));
  return [...folders, ...files];
}
