// The types of `tdlab/element`. Importing it defines <tdlab-playground>.

/** Makes code blocks live. The default is `.highlight-tablegen, .language-tablegen`. */
export function upgrade(selector?: string): void;
