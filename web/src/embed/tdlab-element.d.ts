// The types of `tdlab/element`. Importing it defines <tdlab-playground>.

/**
 * Makes code blocks live.
 * @param selector By default `.highlight-tablegen, .language-tablegen`.
 * @param options Those that every block has, such as `optional theme=dark`.
 */
export function upgrade(selector?: string, options?: string): void;
