import { MINUS, SPACE, ZERO } from './ascii';

const MAX_PLACES = 22;
/** A thousand separator and its three digits. */
const GROUP_BYTES = 4;

/** Reads the usual number, digits with a sign, a point and thousand separators at most, straight from its bytes. */
export class NumberScanner {
  /** The places of the number that was read last. */
  scale = 0;

  constructor(
    private readonly point: number,
    private readonly thousand = -1,
  ) {}

  /** The digits as a whole number, or NaN for text that needs the full parser. */
  units(bytes: Uint8Array, start: number, end: number): number {
    let first = start;
    while (bytes[first] === SPACE && first < end) first++;
    const negative = bytes[first] === MINUS;
    if (negative) first++;
    let units = 0;
    let pointAt = -1;
    let groupAt = -1;
    for (let at = first; at < end; at++) {
      const digit = bytes[at] - ZERO;
      if (digit >= 0 && digit <= 9) units = units * 10 + digit;
      else if (pointAt < 0 && bytes[at] === this.point) pointAt = at;
      else if (bytes[at] !== this.thousand) return Number.NaN;
      else if (groupAt < 0 ? at - first < GROUP_BYTES && bytes[first] > ZERO : at - groupAt === GROUP_BYTES)
        groupAt = at;
      else return Number.NaN;
    }
    if (groupAt >= 0 && (pointAt < 0 ? end : pointAt) - groupAt !== GROUP_BYTES) return Number.NaN;
    this.scale = pointAt < 0 ? 0 : end - pointAt - 1;
    const digits = end - first - (pointAt < 0 ? 0 : 1);
    if (digits <= 0 || units > Number.MAX_SAFE_INTEGER || this.scale > MAX_PLACES) return Number.NaN;
    return negative ? 0 - units : units;
  }
}
