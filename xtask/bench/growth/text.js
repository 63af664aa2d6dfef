// What the generated inputs are put together with.

/** `count` pieces, each made from its number. */
export const times = (count, piece, between = '\n') =>
  Array.from({ length: count }, (_, at) => piece(at)).join(between);

export const list = (count, piece) => times(count, piece, ', ');

/** A run of `tdlab COMMAND a.td REST...`. With `status: 1`, the text has mistakes. */
export const run = (command, text, ...rest) => ({
  files: { 'a.td': text },
  args: [command, 'a.td', ...rest],
});

export const failing = (run) => ({ ...run, status: 1 });
