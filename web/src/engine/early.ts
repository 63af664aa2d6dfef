// The methods of `Engine` that the site's module has before its second part arrives.

/** Enough to evaluate, and to show the records. */
export const EARLY_METHODS: readonly string[] = [
  'new',
  'configure',
  'setFile',
  'supply',
  'run',
  'progress',
  'recordRows',
  'recordDetails',
];
