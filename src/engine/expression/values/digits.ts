import { type Decimal, DOUBLE_DIGITS, POWERS } from './decimal';
import { display } from './display';
import type { TextBuffer } from './text-buffer';
import { fourDigits } from './words';

const [MINUS, POINT] = [45, 46];
const FEW_PLACES = 4;
const GROUP = 10_000;

/** What `putUnits` may take. */
export const NUMBER_BYTES = 32;

/** How many of a word's digits are left without the zeros in front. */
function figures(word: number): number {
  const values = word & 0x0f0f0f0f;
  return (Math.clz32((values - 1) & ~values) + 7) >> 3;
}

/** Writes a safe integer that is not negative, with zeros in front to make `least` digits, and gives the end. */
function putDigits(view: DataView, start: number, whole: number, least: number): number {
  if (whole >= 1e8 || least > 8) {
    const high = Math.floor(whole / 1e8);
    return putDigits(view, putDigits(view, start, high, Math.max(least - 8, 1)), whole - high * 1e8, 8);
  }
  // No branch depends on the number's size, which the processor could not foresee.
  const high = ((whole | 0) / GROUP) | 0;
  const first = fourDigits(high);
  const second = fourDigits((whole | 0) - high * GROUP);
  const inFirst = Math.max(figures(first), least - 4);
  const inSecond = Math.max(figures(second), Math.min(least + inFirst * 4, 4));
  view.setInt32(start, first >>> (32 - inFirst * 8), true);
  view.setInt32(start + inFirst, second >>> (32 - inSecond * 8), true);
  return start + inFirst + inSecond;
}

/** Writes a safe integer with a point before its last `scale` digits, and gives the end. */
export function putUnits(view: DataView, start: number, signed: number, scale: number, point: number): number {
  const units = Math.abs(signed);
  view.setUint8(start, MINUS);
  const whole = scale === 0 ? units : Math.floor(units / POWERS[scale]);
  const end = putDigits(view, signed < 0 ? start + 1 : start, whole, 1);
  if (scale === 0) return end;
  view.setUint8(end, point);
  return putDigits(view, end + 1, units - whole * POWERS[scale], scale);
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
export function putShortest(view: DataView, start: number, value: number, point: number): number {
  const scale = fewPlaces(value);
  return scale < 0 ? -1 : putUnits(view, start, Math.round(value * POWERS[scale]), scale, point);
}

/** Adds a number as `display` spells it. */
export function addNumber(buffer: TextBuffer, value: number | Decimal): void {
  buffer.reserve(NUMBER_BYTES);
  const { view, used } = buffer;
  let end = -1;
  if (typeof value === 'number') end = putShortest(view, used, value, POINT);
  else if (typeof value.units === 'number' && value.scale >= 0 && value.scale <= DOUBLE_DIGITS)
    end = putUnits(view, used, value.units, value.scale, POINT);
  if (end < 0) buffer.addText(display(value));
  else buffer.used = end;
}
