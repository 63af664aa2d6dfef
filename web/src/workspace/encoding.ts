// Turns a file's text back into bytes, in the form in which it was read: with its byte-order mark,
// in UTF-16 if it was, and with the bytes that are not UTF-8, which the editor shows as U+FFFD.
import type { SourceFile } from '../engine/project';
import { brokenSequences, REPLACEMENT } from './broken-sequences';

const MARK = '\ufeff';

const utf8 = (text: string) => new TextEncoder().encode(text);

function utf16(text: string, isLittleEndian: boolean): Uint8Array {
  const units = new DataView(new ArrayBuffer(2 * text.length));
  for (let at = 0; at < text.length; at++) {
    units.setUint16(2 * at, text.charCodeAt(at), isLittleEndian);
  }
  return new Uint8Array(units.buffer);
}

function joined(pieces: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}

/** The encoding in which core's `decode` reads these bytes. */
function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  return first === 0xfe && second === 0xff ? 'utf-16be' : 'utf-8';
}

const decode = (bytes: Uint8Array) =>
  new TextDecoder(encodingOf(bytes), { ignoreBOM: true }).decode(bytes);

export const hasMark = (bytes: Uint8Array) => decode(bytes.subarray(0, 4)).startsWith(MARK);

function encodeLike(read: Uint8Array, text: string): Uint8Array {
  const encoding = encodingOf(read);
  const before = decode(read);
  const after = before.startsWith(MARK) ? MARK + text : text;
  if (after === before) return read;
  if (encoding !== 'utf-8') return utf16(after, encoding === 'utf-16le');
  const sequences = brokenSequences(read, before, after);
  const runs = after.split(REPLACEMENT).map(utf8);
  return joined(runs.flatMap((run, index) => [run, ...sequences.slice(index, index + 1)]));
}

const encoded = new WeakMap<SourceFile, Uint8Array>();

/** What saving the file writes. */
export function bytesOf(file: SourceFile): Uint8Array {
  if (!file.bytes) return utf8(file.text);
  const bytes = encoded.get(file) ?? encodeLike(file.bytes, file.text);
  encoded.set(file, bytes);
  return bytes;
}

export function isSameBytes(one: Uint8Array | undefined, other: Uint8Array | undefined): boolean {
  if (one === other || !one || !other) return one === other;
  return one.length === other.length && one.every((byte, at) => byte === other[at]);
}

/** Small enough to be the arguments of one call. */
const PIECE = 4096;

/** A character for each byte. */
export function toBinary(bytes: Uint8Array): string {
  let binary = '';
  for (let at = 0; at < bytes.length; at += PIECE) {
    binary += String.fromCharCode(...bytes.subarray(at, at + PIECE));
  }
  return binary;
}

export const fromBinary = (binary: string) => Uint8Array.from(binary, (it) => it.charCodeAt(0));
