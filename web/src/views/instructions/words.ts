// What the view's parts say alike, and the machine that the user has chosen.
import type { EncodingHook, MachineChoice } from '#wasm';
import { useText } from '../state';

const VERBS = { encodes: 'encoded', decodes: 'decoded', prints: 'printed', parses: 'parsed' };

export function hooksInWords(hooks: EncodingHook[]): string {
  return hooks.map(({ role, name }) => `${VERBS[role]} by ${name}`).join(', ');
}

export function useMachine(): MachineChoice {
  const [cpu] = useText('instructions.cpu');
  const [features] = useText('instructions.features');
  const [endian] = useText('instructions.endian');
  return { cpu, features, bigEndian: endian === 'big' };
}
