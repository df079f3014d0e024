import type { Decimal, Whole } from './decimal';
import type { TextBuffer } from './text-buffer';
import type { Timestamp } from './timestamp';
import { WORD_BYTES } from './words';

const NULL_HASH = 0x2c1b3c6d;
const SEED = 0x811c9dc5 | 0;

const step = (hash: number, unit: number): number => Math.imul(hash ^ unit, 0x01000193);

/** Takes one more column into a key's hash. Each bit of the result depends on every bit of both. */
export function mix(hash: number, column: number): number {
  let mixed = (Math.imul(hash, 0x9e3779b1) + column) | 0;
  mixed = Math.imul(mixed ^ (mixed >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return mixed ^ (mixed >>> 16);
}

export function hashSpan({ view }: TextBuffer, start: number, end: number): number {
  if (start < 0) return NULL_HASH;
  let hash = (SEED + end - start) | 0;
  for (let at = start; at < end; at += WORD_BYTES) {
    const word = view.getInt32(at, true);
    // The shift drops the bytes that follow the span.
    hash = Math.imul(hash ^ (end - at < WORD_BYTES ? word << ((at - end) * 8) : word), 0x85ebca6b);
    hash ^= hash >>> 15;
  }
  return hash;
}

export function hashNumber(value: Whole | null): number {
  if (value === null) return NULL_HASH;
  if (typeof value === 'bigint') return mix(Number(value >> 32n), Number(BigInt.asIntN(32, value)));
  if ((value | 0) === value) return value | 0;
  // `| 0` keeps 32 bits of the whole part, so these three cover 96 bits around the point.
  return mix(mix((value / 2 ** 32) | 0, value | 0), (value * 2 ** 32) | 0);
}

export const hashDecimal = (value: Decimal | null): number => (value ? hashNumber(value.toNumber()) : NULL_HASH);

export const hashTimestamp = (value: Timestamp | null): number =>
  value ? mix(value.date, hashNumber(value.time)) : NULL_HASH;

export const hashBytes = (value: Uint8Array | null): number => (value ? value.reduce(step, SEED) : NULL_HASH);
