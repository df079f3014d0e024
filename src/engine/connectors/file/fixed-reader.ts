import { Loss } from '../../expression/row-error';
import { counted } from '../../model/counted';
import { CR, DOS_END, LF } from './ascii';
import { EBCDIC_NEW_LINE } from './ebcdic';
import { MAX_RECORD_BYTES, misfit, recordTooLong } from './file-errors';
import { FileWindow, type ReadOptions } from './file-window';
import { FixedFields } from './fixed-fields';
import { FixedRecord } from './fixed-record';
import type { RecordBatch, RecordReader } from './record-batch';

/** How far into a file, past one record, a line end is looked for. */
const LOOKAHEAD = 4096;

export class FixedReader implements RecordReader {
  emptyRows = 0;
  private readonly record: FixedRecord;
  private readonly fields: FixedFields;
  private readonly window: FileWindow;
  /** The byte that ends a line; undefined in a file with no lines, where records are counted off by length. */
  private lineEnd: number | undefined;
  private started = false;
  private start = 0;
  private line = 1;
  /** Lines that had another length than the record, while none has had the right one. */
  private misfits: { line: number; length: number }[] | undefined = [];

  constructor(private readonly options: ReadOptions) {
    this.record = new FixedRecord(options, options.codePage);
    this.fields = new FixedFields(this.record, options);
    this.window = new FileWindow(options);
  }

  get position(): number {
    return this.window.position;
  }

  read(batch: RecordBatch): boolean {
    const { window } = this;
    if (!this.started) this.begin();
    batch.clear();
    for (;;) {
      this.fill(batch);
      if (batch.count > 0) return true;
      if (window.ended) break;
      if (window.limit - this.start > MAX_RECORD_BYTES)
        throw recordTooLong(this.options.path, this.line, this.options.layout);
      window.advance(this.start);
      this.start = 0;
    }
    const [first, second] = this.misfits ?? [];
    if (second)
      throw misfit(this.options.path, first.line, `no record fits. This one ${this.wrongLength(first.length)}`);
    return false;
  }

  close(): void {
    this.window.close();
  }

  private begin(): void {
    const { window, record } = this;
    this.started = true;
    if (!record.binary) window.skipByteOrderMark();
    while (!window.ended && window.limit < record.length + LOOKAHEAD) window.advance(0);
    const head = window.bytes.subarray(0, window.limit);
    const { codePage, layout } = this.options;
    const [feed] = codePage.encode('\n');
    const candidates = codePage.family === 'ebcdic' ? [feed, EBCDIC_NEW_LINE, CR] : [feed, CR];
    const lineEnd = candidates.find((byte) => head.includes(byte));
    if (layout.format.lineSequential) this.lineEnd = lineEnd ?? feed;
    else if (lineEnd !== undefined && this.hasLines(head, head.indexOf(lineEnd))) this.lineEnd = lineEnd;
  }

  /**
   * PowerCenter counts bytes, and so misreads every record after a line of another length, or after a CRLF where one
   * byte was expected. Going by the lines keeps such a fault to its own row.
   */
  private hasLines(head: Buffer, firstEnd: number): boolean {
    const { length, binary } = this.record;
    const gap = this.options.layout.format.bytesBetweenRecords;
    if (binary || gap > 2 || (gap === 0 && (firstEnd + 1) % length === 0)) return false;
    const records = (firstEnd - (head[firstEnd - 1] === CR ? 1 : 0) + gap) / (length + gap);
    return records < 2 || !Number.isInteger(records) || this.options.layout.format.skipRows > 0;
  }

  private fill(batch: RecordBatch): void {
    const { limit, ended } = this.window;
    const { length, binary } = this.record;
    const { skipRows, bytesBetweenRecords, header } = this.options.layout.format;
    const bytes = this.window.bytes.subarray(0, limit);
    this.fields.begin(bytes);
    while (batch.count < batch.capacity && this.start < limit) {
      const { start, line, lineEnd } = this;
      const isSkipped = line <= skipRows + Number(header);
      let end = start + length;
      let next = end + bytesBetweenRecords;
      if (lineEnd !== undefined) {
        const earliest = binary && !isSkipped ? end : start;
        end = bytes.indexOf(lineEnd, earliest);
        if (end < 0) end = limit;
        next = end + 1;
        if (end > earliest && bytes[end - 1] === CR) end--;
      }
      if (next > limit && !ended) break;
      end = Math.min(end, limit);
      this.start = Math.min(next, limit);
      this.line++;
      if (isSkipped) continue;
      if (end - start === length) this.misfits = undefined;
      if (end - start !== length && this.isFiller(start, end)) this.emptyRows++;
      else this.fields.add(batch, start, end, line, end - start === length ? undefined : this.fault(start, end, line));
    }
    this.fields.finish(batch);
  }

  private isFiller(start: number, end: number): boolean {
    const { blank } = this.record;
    const isFill = (byte: number): boolean => byte === blank || byte === DOS_END || byte === LF || byte === CR;
    return this.window.bytes.subarray(start, end).every(isFill);
  }

  /** Blanks past the record lose nothing. Line sequential files leave out the blanks that end a line. */
  private fault(start: number, end: number, line: number): Loss | undefined {
    const { layout, codePage } = this.options;
    const { length } = this.record;
    if (end - start < length ? layout.format.lineSequential : this.isFiller(start + length, end)) {
      this.misfits = undefined;
      return undefined;
    }
    if (!layout.format.lineSequential && this.misfits && this.misfits.length < 2)
      this.misfits.push({ line, length: end - start });
    const original = codePage.decode(this.window.bytes.subarray(start, end));
    return new Loss('field-count', `The record ${this.wrongLength(end - start)}`, original, null);
  }

  private wrongLength(length: number): string {
    const { name } = this.options.layout;
    const advice = length < this.record.length ? ', or make it line sequential if lines may end early' : '';
    return `has ${counted(length, 'byte')}, and ${name} defines ${this.record.length}. Check its widths${advice}.`;
  }
}
