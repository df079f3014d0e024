import { NumberScanner } from './number-scanner';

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
    const { units, scales, scanner } = this;
    for (let row = 0, at = this.field * 2; row < count; row++, at += stride) {
      units[row] = bounds[at] < 0 ? Number.NaN : scanner.units(bytes, bounds[at], bounds[at + 1]);
      scales[row] = scanner.scale;
    }
  }
}
