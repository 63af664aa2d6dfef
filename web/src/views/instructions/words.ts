// What the view's parts say alike, and the machine that the user has chosen.
import type { EncodingHook, MachineChoice } from '#wasm';

const VERBS = { encodes: 'encoded', decodes: 'decoded', prints: 'printed', parses: 'parsed' };

export function hooksInWords(hooks: EncodingHook[]): string {
  return hooks.map(({ role, name }) => `${VERBS[role]} by ${name}`).join(', ');
}

export function chosenMachine(options: Readonly<Record<string, string>>): MachineChoice {
  return {
    cpu: options['instructions.cpu'] ?? '',
    features: options['instructions.features'] ?? '',
    bigEndian: options['instructions.endian'] === 'big',
  };
}
