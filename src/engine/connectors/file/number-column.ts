import { ZERO } from './ascii';
import { NumberScanner } from './number-scanner';

/** So many fit a 32-bit integer, which is quicker to build than a double. */
const SMALL_DIGITS = 9;

/** One field of a batch's records, as numbers. A small loop of its own reads them sooner than the mapping's would. */
export class NumberColumn {
  /** By record. NaN for NULL, and for text that needs the full parser. */
  readonly units: Float64Array;
  readonly scales: Uint8Array;
  private readonly scanner: NumberScanner;

  constructor(
    readonly field: number,
    readonly point: number,
    capacity: number,
  ) {
    this.units = new Float64Array(capacity);
    this.scales = new Uint8Array(capacity);
    this.scanner = new NumberScanner(point);
  }

  scan(bytes: Uint8Array, bounds: Int32Array, stride: number, count: number): void {
    const { units, scales, scanner, point } = this;
    for (let row = 0, at = this.field * 2; row < count; row++, at = (at + stride) | 0) {
      const start = bounds[at];
      const end = bounds[(at + 1) | 0];
      let small = start >= 0 && (end - start - 1) >>> 0 < SMALL_DIGITS ? 0 : -1;
      let scale = 0;
      for (let next = start; next < end && small >= 0; next = (next + 1) | 0) {
        const digit = (bytes[next] - ZERO) | 0;
        if (digit >>> 0 <= 9) small = (Math.imul(small, 10) + digit) | 0;
        else if (scale === 0 && digit + ZERO === point && next < end - 1) scale = (end - next - 1) | 0;
        else small = -1;
      }
      if (small >= 0) units[row] = small;
      else {
        units[row] = start < 0 ? Number.NaN : scanner.units(bytes, start, end);
        scale = scanner.scale;
      }
      scales[row] = scale;
    }
  }
}
