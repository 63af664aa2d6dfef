// Writes the queries by which records are listed. docs/guides/queries.md describes them.

/** A name or a path as one word of a query, in which no mark has a meaning. */
export const quoted = (text: string) =>
  /^[\w./-]+$/.test(text) ? text : `"${text.replace(/["\\]/g, '\\$&')}"`;

/** A def's name as the request `why` takes it. In quotes, it cannot be taken for `Record.Field`. */
export const selectionOfDef = (name: string) => (/^"|\./.test(name) ? `"${name}"` : name);
