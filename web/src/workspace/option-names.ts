// Migrates the options of stored work to the names of the backends' settings. See docs/reference/formats.md.

type Migration = readonly [name: string, value?: (stored: string) => string];

const MIGRATIONS = new Map<string, Migration>([
  ['sdnode.namespace', ['sdnode-namespace']],
  ['sdnode.dump', ['dag']],
  ['sdnode.pointerWidth', ['pointer-width']],
  ['sdnode.mode', ['hw-mode']],
  ['predicates.generations', ['generation-class']],
  ['predicates.rule', ['all-lost-predicates', (rule) => String(rule === 'plain')]],
  ['hints.overridden', ['hints', (hints) => String(hints !== 'off')]],
]);

export function migrateOptions(stored: Readonly<Record<string, string>>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(stored).map(([key, value]) => {
      const [name, convert] = MIGRATIONS.get(key) ?? [key];
      return [name, convert ? convert(value) : value];
    }),
  );
}
