import { MINUS, SPACE, ZERO } from './ascii';

const MAX_PLACES = 22;
/** So many fit a 32-bit integer, which is quicker to build than a double. */
const SMALL_DIGITS = 9;

/** Reads the usual number, digits with a sign and a point at most, straight from its bytes. */
export class NumberScanner {
  /** The places of the number that was read last. */
  scale = 0;

  constructor(private readonly point: number) {}

  /** The digits as a whole number, or NaN for text that needs the full parser. */
  units(bytes: Uint8Array, start: number, end: number): number {
    if (end - start > SMALL_DIGITS || end - start < 1) return this.anyUnits(bytes, start, end);
    let units = 0;
    let scale = 0;
    for (let at = start; at < end; at++) {
      const digit = bytes[at] - ZERO;
      if (digit >>> 0 <= 9) units = (Math.imul(units, 10) + digit) | 0;
      else if (scale === 0 && bytes[at] === this.point && at < end - 1) scale = end - at - 1;
      else return this.anyUnits(bytes, start, end);
    }
    this.scale = scale;
    return units;
  }

  private anyUnits(bytes: Uint8Array, start: number, end: number): number {
    let first = start;
    while (bytes[first] === SPACE && first < end) first++;
    const negative = bytes[first] === MINUS;
    if (negative) first++;
    let units = 0;
    let pointAt = -1;
    for (let at = first; at < end; at++) {
      const digit = bytes[at] - ZERO;
      if (digit >= 0 && digit <= 9) units = units * 10 + digit;
      else if (pointAt < 0 && bytes[at] === this.point) pointAt = at;
      else return Number.NaN;
    }
    this.scale = pointAt < 0 ? 0 : end - pointAt - 1;
    const digits = end - first - (pointAt < 0 ? 0 : 1);
    if (digits <= 0 || units > Number.MAX_SAFE_INTEGER || this.scale > MAX_PLACES) return Number.NaN;
    return negative ? 0 - units : units;
  }
}
