import { MINUS, SPACE, ZERO } from './ascii';

const MAX_PLACES = 22;

/** Reads the usual number, digits with a sign and a point at most, straight from its bytes. */
export class NumberScanner {
  /** The places of the number that was read last. */
  scale = 0;

  constructor(private readonly point: number) {}

  /** The digits as a whole number, or NaN for text that needs the full parser. */
  units(bytes: Uint8Array, start: number, end: number): number {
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
