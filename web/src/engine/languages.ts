// The versions of TableGen, with their names in the page.
import type { Language } from '#wasm';

export const LANGUAGES: Record<Language, string> = { 22: 'LLVM 22', 23: 'LLVM 23', trunk: 'Trunk' };

export const isLanguage = (value: unknown): value is Language =>
  typeof value === 'string' && Object.hasOwn(LANGUAGES, value);
