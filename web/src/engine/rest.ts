// Loads the second part of the worker's module, where the build has cut it in two.
import * as wasm from '#wasm';

// web/build/staged-module.ts adds this to the site's build alone.
const loadRest = Reflect.get(wasm, 'loadRest') as (() => Promise<void>) | undefined;

let whole = loadRest === undefined;
let loading: Promise<void> | undefined;

/** Until this holds, only `EARLY_METHODS` can be called. */
export const isWhole = (): boolean => whole;

export function whenWhole(): Promise<void> {
  loading ??= Promise.resolve(loadRest?.()).then(() => void (whole = true));
  return loading;
}
