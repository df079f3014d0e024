import { CR, LF, SPACE } from './ascii';
import { invalidBytes, MAX_RECORD_BYTES, recordTooLong } from './file-errors';
import type { ReadOptions } from './file-window';
import { MAX_FIELDS } from './record-batch';
import { DELIMITER, lengthAt, PLAIN, ROW_END, RowSyntax, UNUSUAL } from './row-syntax';
import { TextWindow } from './text-window';

const INCOMPLETE = -1;

export type Flaw = 'nul' | 'open-quote' | 'after-quote';

/** Splits a delimited file into rows of fields. `scan` only looks at a row; `accept` unquotes it and moves on. */
export class RowScanner {
  readonly window: TextWindow;
  readonly syntax: RowSyntax;
  /** Where the row starts in the window, and in the file. */
  start = 0;
  line = 1;
  /** Of the row that was scanned. */
  end = 0;
  fields = 0;
  flaw: Flaw | undefined;
  private next = 0;
  private breaks = 0;
  /** The quotes and escapes that are not part of the data. They are in order unless the row is flawed. */
  private drops: number[] = [];
  /** The length of what `identify` found. */
  private size = 0;
  /** The first row settles whether a CR with no LF ends rows, or is data. */
  private crEndsRows: boolean | undefined;
  private readonly merge: boolean;

  constructor(
    private readonly options: ReadOptions,
    spaced = false,
  ) {
    this.syntax = new RowSyntax(options.layout.format, spaced);
    this.merge = options.layout.format.mergeDelimiters;
    this.window = new TextWindow(options);
  }

  /** Reads more of the file, which moves the rows in the window. False at its end. */
  refill(): boolean {
    const { window } = this;
    const { path, layout } = this.options;
    if (window.ended) return false;
    if (window.position === 0) window.skipByteOrderMark();
    if (window.limit - this.start > MAX_RECORD_BYTES) throw recordTooLong(path, this.line, layout);
    window.advance(this.start);
    this.start = 0;
    if (window.invalidAt < 0) return true;
    const before = window.bytes.toString('utf8', 0, window.invalidAt);
    const rows = before.split(this.syntax.rowDelimiter?.toString() ?? /\r\n?|\n/);
    throw invalidBytes(path, this.line + rows.length - 1, layout);
  }

  /** Writes the bounds of the row's fields from `base` on. False when the window holds no whole row. */
  scan(bounds: Int32Array, base: number, quotedBreaks: boolean): boolean {
    const { bytes, limit } = this.window;
    const { outside, quote } = this.syntax;
    let at = this.start;
    if (at >= limit) return false;
    let fields = 0;
    this.flaw = undefined;
    this.breaks = 0;
    if (this.drops.length > 0) this.drops = [];
    for (;;) {
      let start = at;
      let closing = -1;
      const { breaks } = this;
      if (bytes[at] === quote) {
        closing = this.closingQuote(++start, quotedBreaks);
        if (closing === INCOMPLETE) return false;
        at = bytes[closing] === quote ? closing + 1 : closing;
      }
      let kind = PLAIN;
      let size = 0;
      while (kind === PLAIN) {
        at += size;
        size = 1;
        for (kind = outside[bytes[at]]; kind === PLAIN; kind = outside[bytes[at]]) at++;
        if (kind !== UNUSUAL) break;
        kind = this.identify(at);
        size = this.size;
      }
      if (kind === INCOMPLETE) return false;
      let end = at;
      if (closing >= 0) {
        end = at === closing + 1 ? closing : this.endAfterQuote(closing, at);
        // A stray quote would swallow the rows up to the next one. Those rows are sound, so only its own is lost.
        if (end === at && this.breaks > breaks) return this.scan(bounds, base, false);
      } else if (start === at) start = -1;
      if (start >= 0 || !this.merge || fields === 0 || kind === ROW_END) {
        if (fields < MAX_FIELDS) {
          bounds[base + fields * 2] = start;
          bounds[base + fields * 2 + 1] = end;
        }
        fields++;
      }
      if (kind === ROW_END) {
        this.fields = fields;
        this.end = at;
        this.next = at + size;
        return true;
      }
      at += size;
    }
  }

  accept(bounds: Int32Array, base: number): void {
    if (this.next - this.start > MAX_RECORD_BYTES)
      throw recordTooLong(this.options.path, this.line, this.options.layout);
    if (this.drops.length > 0) this.closeGaps(bounds, base);
    this.start = this.next;
    this.line += 1 + this.breaks;
    this.crEndsRows ??= false;
  }

  /** The row that was scanned, as the file has it. */
  source(): string {
    return this.window.bytes.toString('utf8', this.start, this.end);
  }

  /** Where a quoted field's text ends: at its closing quote or, lacking one, at the end of the row. */
  private closingQuote(start: number, quotedBreaks: boolean): number {
    const { bytes, limit, ended } = this.window;
    const { inside, quote, escape: escapeBytes } = this.syntax;
    for (let at = start; ; at++) {
      while (inside[bytes[at]] === PLAIN) at++;
      if (bytes[at] === quote) {
        if (bytes[at + 1] !== quote) return at;
        this.drops.push(at++);
        continue;
      }
      if (at >= limit) return ended ? at : INCOMPLETE;
      if (bytes[at] === 0) this.flaw = 'nul';
      const escaped = lengthAt(bytes, at, escapeBytes);
      if (escaped && bytes[at + escaped] === quote) {
        this.dropEscape(at, escaped);
        at += escaped;
      } else if (quotedBreaks && bytes[at] === CR) {
        if (this.crEndsRows && bytes[at + 1] !== LF) this.breaks++;
      } else if (this.rowEnd(at) > 0) {
        if (!quotedBreaks) return at;
        this.breaks++;
      }
    }
  }

  /** Blanks after a closing quote are not data. Other text is kept, and flaws the row. */
  private endAfterQuote(closing: number, end: number): number {
    if (closing === end) {
      this.flaw ??= 'open-quote';
      return end;
    }
    if (this.window.bytes.subarray(closing + 1, end).every((byte) => byte === SPACE)) return closing;
    this.flaw ??= 'after-quote';
    this.drops.push(closing);
    return end;
  }

  private identify(at: number): number {
    const { bytes, limit, ended } = this.window;
    this.size = 0;
    if (at >= limit) return ended ? ROW_END : INCOMPLETE;
    this.size = this.rowEnd(at);
    if (this.size > 0) return ROW_END;
    const escaped = lengthAt(bytes, at, this.syntax.escape);
    const delimiter = escaped && this.delimiter(at + escaped);
    if (delimiter) {
      this.dropEscape(at, escaped);
      this.size = escaped + delimiter;
      return PLAIN;
    }
    this.size = this.delimiter(at);
    if (this.size > 0) return DELIMITER;
    if (bytes[at] === 0) this.flaw = 'nul';
    this.size = 1;
    return PLAIN;
  }

  private delimiter(at: number): number {
    for (const token of this.syntax.delimiters) if (lengthAt(this.window.bytes, at, token)) return token.length;
    return 0;
  }

  /** The length of the row end at `at`. A CR that ends the window is none yet, since an LF may follow. */
  private rowEnd(at: number): number {
    const { bytes, limit, ended } = this.window;
    if (this.syntax.rowDelimiter) return lengthAt(bytes, at, this.syntax.rowDelimiter);
    if (bytes[at] !== CR) return bytes[at] === LF ? 1 : 0;
    if (bytes[at + 1] === LF) return 2;
    if (at + 1 === limit) return ended ? 1 : 0;
    this.crEndsRows ??= true;
    return this.crEndsRows ? 1 : 0;
  }

  private dropEscape(at: number, length: number): void {
    if (this.options.layout.format.keepEscape) return;
    for (let index = 0; index < length; index++) this.drops.push(at + index);
  }

  private closeGaps(bounds: Int32Array, base: number): void {
    const drops = this.flaw ? this.drops.sort((first, second) => first - second) : this.drops;
    const { bytes } = this.window;
    const last = base + Math.min(this.fields, MAX_FIELDS) * 2;
    for (let field = base, drop = 0; field < last && drop < drops.length; field += 2) {
      const end = bounds[field + 1];
      if (drops[drop] >= end) continue;
      let to = drops[drop];
      for (let from = to; from < end; from++) {
        if (from === drops[drop]) drop++;
        else bytes[to++] = bytes[from];
      }
      bounds[field + 1] = to;
    }
  }
}
