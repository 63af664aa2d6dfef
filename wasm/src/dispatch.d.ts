export interface Engine {
  /** Answers a request, or throws a plain `Error` that says why it is refused. */
  ask<Name extends keyof Requests>(
    name: Name,
    ...args: Parameters<Requests[Name]>
  ): ReturnType<Requests[Name]>;
  /** The same, with `null` for what is absent, as TableGen's `?` is in a def's values. */
  askWithNulls(name: 'defValues', def: string): DefValues | null;
  askWithNulls(name: 'chosenValues', query: string, fields: string[]): DefValues[];
  askWithNulls(name: 'modelField', def: string, field: string): ModelValue;
}

/** Answers a request that needs no engine. */
export function call<Name extends keyof Functions>(
  name: Name,
  ...args: Parameters<Functions[Name]>
): ReturnType<Functions[Name]>;
