import { Loss, RowError } from '../../expression/row-error';
import { isBlank } from '../../expression/values/strings';
import { counted } from '../../model/counted';
import { DOS_END, LF } from './ascii';
import { MAX_RECORD_BYTES, NUL_BYTE } from './file-errors';
import type { ReadOptions } from './file-window';
import { type AddPlainRows, compilePlainRows } from './plain-rows';
import { MAX_FIELDS, type RecordBatch, type RecordReader } from './record-batch';
import { RowScanner } from './row-scanner';
import { type Arrangement, survey } from './survey';

export class DelimitedReader implements RecordReader {
  emptyRows = 0;
  private readonly scanner: RowScanner;
  private readonly arrangement: Arrangement;
  /** Room to put a row's fields in the columns' order, when the file has another. */
  private readonly ordered: Int32Array | undefined;
  private plain: { add: AddPlainRows; bytes: Buffer } | undefined;
  private skip: number;
  /** The lines of empty rows that will count as rows of NULLs, if data follows them. */
  private readonly held: number[] = [];

  constructor(private readonly options: ReadOptions) {
    this.arrangement = survey(options);
    const { skip, slots, spaced } = this.arrangement;
    this.skip = skip;
    this.ordered = slots.every((slot, index) => slot === index) ? undefined : new Int32Array(slots.length * 2);
    this.scanner = new RowScanner(options, spaced);
    if (options.splitter) this.scanner.window.stop = options.splitter.firstStop;
  }

  get position(): number {
    return this.scanner.window.position;
  }

  read(batch: RecordBatch): boolean {
    const { scanner } = this;
    batch.clear();
    do this.fill(batch);
    while (batch.count === 0 && this.refill());
    batch.adopt(scanner.window.bytes, scanner.start);
    return batch.count > 0;
  }

  close(): void {
    this.scanner.window.close();
  }

  private refill(): boolean {
    const { scanner, emptyRows } = this;
    const { splitter } = this.options;
    const { window } = scanner;
    while (splitter && window.position >= window.stop) {
      const isWhole = scanner.start === window.limit && scanner.line > 1 && this.skip === 0 && this.held.length === 0;
      const { to = window.position, lines, stop } = splitter.cross({ isWhole, line: scanner.line, emptyRows });
      window.position = to;
      window.stop = stop;
      scanner.line += lines;
    }
    return scanner.refill();
  }

  private fill(batch: RecordBatch): void {
    const { scanner } = this;
    const { bounds, stride, capacity } = batch;
    const { quotedLineBreaks } = this.options;
    const { fields } = this.arrangement;
    const linesEnd = scanner.window.bytes.lastIndexOf(LF, scanner.window.limit) + 1;
    while (batch.count < capacity) {
      if (this.addPlainRows(batch, linesEnd)) continue;
      const base = batch.count * stride;
      if (!scanner.scan(bounds, base, quotedLineBreaks)) return;
      const { line } = scanner;
      const regular = scanner.fields === fields && scanner.flaw === undefined;
      if (this.skip > 0) {
        this.skip--;
        scanner.accept(bounds, base);
      } else if ((!regular || bounds[base] < 0) && this.isEmpty(bounds, base)) {
        this.emptyRows++;
        if (regular && (fields === 1 || this.options.onLoss === 'powercenter')) this.held.push(line);
        scanner.accept(bounds, base);
      } else if (this.held.length > 0) {
        this.releaseHeld(batch);
      } else {
        const fault = regular ? undefined : this.fault(bounds, base);
        scanner.accept(bounds, base);
        if (scanner.fields < fields) bounds.fill(-1, base + scanner.fields * 2, base + fields * 2);
        if (this.ordered) this.reorder(bounds, base, this.ordered);
        batch.add(line, fault);
      }
    }
  }

  private addPlainRows(batch: RecordBatch, linesEnd: number): boolean {
    const { scanner, ordered } = this;
    const { start, line, window } = scanner;
    const { plainDelimiter: delimiter, quote } = scanner.syntax;
    // The scanner learns from the first row how lines end, and it alone knows the limit.
    if (delimiter === undefined || line === 1 || start >= linesEnd || window.limit > MAX_RECORD_BYTES) return false;
    if (this.skip > 0 || this.held.length > 0) return false;
    if (this.plain?.bytes !== window.bytes) {
      const numbers = ordered ? { ...batch.numbers, fields: [] } : batch.numbers;
      const add = compilePlainRows({ delimiter, quote, fields: this.arrangement.fields, numbers }, window.bytes, batch);
      this.plain = { add, bytes: window.bytes };
    }
    const { count } = batch;
    // The first calls are short, so that V8 has seen the whole function run before it compiles it.
    const most = Math.min(count + (ordered ? 1 : line), batch.capacity);
    scanner.start = this.plain.add(start, linesEnd, batch, line, most);
    scanner.line += batch.count - count;
    if (ordered && batch.count > count) {
      this.reorder(batch.bounds, count * batch.stride, ordered);
      batch.putOffNumbers(count);
    }
    return batch.count > count;
  }

  private releaseHeld(batch: RecordBatch): void {
    for (const line of this.held.splice(0, batch.capacity - batch.count)) {
      batch.bounds.fill(-1, batch.count * batch.stride, (batch.count + 1) * batch.stride);
      batch.add(line);
      this.emptyRows--;
    }
  }

  /** The row holds only delimiters, or only blanks. */
  private isEmpty(bounds: Int32Array, base: number): boolean {
    const { fields, window, start, end } = this.scanner;
    if (fields > 1) return this.areNull(bounds, base, 0);
    const blanksAreData = this.arrangement.fields === 1;
    return window.bytes.subarray(start, end).every((byte) => byte === DOS_END || (!blanksAreData && isBlank(byte)));
  }

  private areNull(bounds: Int32Array, base: number, first: number): boolean {
    const { fields } = this.scanner;
    for (let field = first; field < fields; field++)
      if (field >= MAX_FIELDS || bounds[base + field * 2] >= 0) return false;
    return true;
  }

  private fault(bounds: Int32Array, base: number): RowError | undefined {
    const { scanner } = this;
    const { fields, padded } = this.arrangement;
    const { layout, quotedLineBreaks } = this.options;
    if (scanner.flaw === 'nul') return NUL_BYTE;
    if (scanner.flaw === 'open-quote') {
      if (quotedLineBreaks) return new RowError('open-quote', 'A quote is never closed. Close it, or remove it.');
      const message = 'The line ends inside quotes. If the field goes on, set MatchQuotesPastEndOfLine on the session.';
      return new Loss('delimiter', message, scanner.source(), null);
    }
    if (scanner.flaw === 'after-quote') {
      const message = 'Text follows a closing quote. Write a quote inside a quoted field twice.';
      return new Loss('delimiter', message, scanner.source(), null);
    }
    if (scanner.fields > fields && scanner.fields <= padded && this.areNull(bounds, base, fields)) return undefined;
    const expected = `${layout.format.header ? 'the header' : layout.name} has ${fields}`;
    const advice =
      scanner.fields > fields ? 'Quote a value that holds the delimiter.' : 'Look for a missing delimiter.';
    const message = `The row has ${counted(scanner.fields, 'field')}, and ${expected}. ${advice}`;
    return new Loss('field-count', message, scanner.source(), null);
  }

  private reorder(bounds: Int32Array, base: number, ordered: Int32Array): void {
    const { slots } = this.arrangement;
    for (let column = 0; column < slots.length; column++) {
      ordered[column * 2] = bounds[base + slots[column] * 2];
      ordered[column * 2 + 1] = bounds[base + slots[column] * 2 + 1];
    }
    for (let index = 0; index < ordered.length; index++) bounds[base + index] = ordered[index];
  }
}
