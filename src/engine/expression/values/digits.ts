import { type Decimal, DOUBLE_DIGITS, POWERS } from './decimal';
import { display } from './display';
import type { TextBuffer } from './text-buffer';

const [MINUS, POINT, ZERO] = [45, 46, 48];
const FEW_PLACES = 4;
const BILLION = 1e9;

/** What `putUnits` may take. */
export const NUMBER_BYTES = 32;

/** Writes a safe integer with a point before its last `scale` digits, and gives the end. */
export function putUnits(bytes: Uint8Array, start: number, signed: number, scale: number, point: number): number {
  const units = Math.abs(signed);
  let count = scale + 1;
  while (units >= POWERS[count]) count++;
  if (signed < 0) bytes[start] = MINUS;
  const end = start + count + (signed < 0 ? 1 : 0) + (scale > 0 ? 1 : 0);
  // In two parts, since 32-bit integers divide much faster than doubles.
  const high = units < BILLION ? 0 : ((units - (units % BILLION)) / BILLION) | 0;
  let part = (units - high * BILLION) | 0;
  for (let digit = 0, index = end; digit < count; digit++) {
    if (digit === scale && scale > 0) bytes[--index] = point;
    if (digit === 9) part = high;
    const rest = ((part >>> 0) / 10) | 0;
    bytes[--index] = ZERO + part - rest * 10;
    part = rest;
  }
  return end;
}

/** The places that a double has. It is -1 unless they are four at most, and its digits 15. */
export function fewPlaces(value: number): number {
  for (let scale = 0; scale <= FEW_PLACES; scale++) {
    const units = Math.round(value * POWERS[scale]);
    if (units / POWERS[scale] === value) return Math.abs(units) < POWERS[DOUBLE_DIGITS] ? scale : -1;
  }
  return -1;
}

/** Writes a double that has few places, and gives the end. Gives -1 for any other. */
export function putShortest(bytes: Uint8Array, start: number, value: number, point: number): number {
  const scale = fewPlaces(value);
  return scale < 0 ? -1 : putUnits(bytes, start, Math.round(value * POWERS[scale]), scale, point);
}

/** Adds a number as `display` spells it. */
export function addNumber(buffer: TextBuffer, value: number | Decimal): void {
  buffer.reserve(NUMBER_BYTES);
  const { bytes, used } = buffer;
  let end = -1;
  if (typeof value === 'number') end = putShortest(bytes, used, value, POINT);
  else if (typeof value.units === 'number' && value.scale >= 0 && value.scale <= DOUBLE_DIGITS)
    end = putUnits(bytes, used, value.units, value.scale, POINT);
  if (end < 0) buffer.addText(display(value));
  else buffer.used = end;
}
