import { convertKind } from '../../expression/convert';
import type { Program } from '../../expression/program';
import { Loss, RowError } from '../../expression/row-error';
import { hasBytes, isNullCode, spanOperands, withSpan } from '../../expression/span-code';
import type { Numeric } from '../../expression/values/numbers';
import { quoted } from '../../expression/values/strings';
import type { TextBuffer } from '../../expression/values/text-buffer';
import type { Timestamp } from '../../expression/values/timestamp';
import { controlBytes, repeated, TOP_BITS, WORD_BYTES } from '../../expression/values/words';
import type { CodePage } from './code-page';
import { dateFormatterOf } from './date-spelling';
import { recordLength } from './fields';
import { type FixedField, FixedRecord } from './fixed-record';
import { contentOf, isCobol } from './layout';
import { numberFormatter, tooLarge } from './number-spelling';
import { RowBuffer, type Sink } from './row-buffer';
import { type RowWriter, rowEndOf, type TargetField, type TargetOptions } from './row-writer';

/** A field's content, no longer than the field: plain ASCII text, or the code page's bytes. */
type Content = string | Buffer;

const PRINTABLE = /^[ -~]*$/;

/** Text that fits, and is ASCII with no line break. */
function isPlainSpan({ view }: TextBuffer, start: number, end: number, width: number): boolean {
  if (start < 0 || end - start > width) return false;
  let found = 0;
  let at = start;
  for (; at < end && found === 0; at += WORD_BYTES) {
    const word = view.getInt32(at, true);
    found = controlBytes(word) | (word & TOP_BITS);
  }
  // The shift drops what was found in the bytes that follow the span.
  return at >= end && found << ((at - end) * 8) === 0;
}

/** Each row starts as a record of NULLs, and its values are placed over that. */
export class FixedWriter extends RowBuffer implements RowWriter {
  private readonly record: FixedRecord;
  /** Undefined for a field that is left out. */
  private readonly fields: (FixedField | undefined)[];
  private readonly template: Buffer;
  private readonly length: number;

  constructor(
    private readonly options: TargetOptions,
    private readonly codePage: CodePage,
    sink: Sink,
  ) {
    super(sink);
    this.record = new FixedRecord(options, codePage);
    const omitsUnlinked = options.onLoss === 'powercenter' && !isCobol(options.layout);
    let omitted = 0;
    this.fields = this.record.fields.map((field, index) => {
      if (options.linked[index] || !omitsUnlinked) return { ...field, offset: field.offset - omitted };
      omitted += field.width;
      return undefined;
    });
    const kept = this.fields.filter((field) => field !== undefined);
    this.length = recordLength(kept);
    this.template = Buffer.concat([Buffer.alloc(this.length, this.record.blank), codePage.encode(this.gap())]);
    for (const field of kept) if (!field.redefining) this.nullOf(field).copy(this.template, field.offset);
  }

  header(mark: string): void {
    this.begin();
    this.bytes.fill(this.record.blank, this.at, this.at + this.length);
    for (const field of this.fields) {
      if (!field || field.redefining) continue;
      const name = [...(field.offset === 0 ? mark : ''), ...this.codePage.fit(field.column.name)];
      while (this.codePage.encode(name.join('')).length > field.width) name.pop();
      this.place(this.codePage.encode(name.join('')), field.offset, field.width, false);
    }
    this.end();
  }

  generate(program: Program, fields: (TargetField | undefined)[]): void {
    const writer = program.bind(this);
    const placings: string[] = [];
    for (const [index, field] of this.fields.entries()) {
      const given = fields[index];
      if (!field || !given) continue;
      const value = field.isText ? convertKind(given.site, given.value, 'string') : given.value;
      const span = this.codePage.keepsAscii && hasBytes(value) && spanOperands(withSpan(program, value).span);
      const isPlain = program.local(span ? program.call(isPlainSpan, ...span, `${field.width}`) : 'false');
      const content = program.local(
        `${isPlain} || ${isNullCode(value)} ? null : ${program.call(this.speller(field), value.code)}`,
      );
      given.site.settle(content);
      const alignsRight = contentOf(field.column, this.options.layout) === 'number';
      const room = `${field.offset}, ${field.width}`;
      const placing = `${writer}.place(${content}, ${room}, ${alignsRight});`;
      placings.push(span ? `if (${isPlain}) ${writer}.placeSpan(${span}, ${room}); else ${placing}` : placing);
    }
    // Where fields share bytes, the first that has a value is written last.
    for (const line of [`${writer}.begin();`, ...placings.reverse(), `${writer}.end();`]) program.line(line);
  }

  begin(): void {
    this.reserve(this.template.length);
    this.bytes.set(this.template, this.at);
  }

  place(content: Content | null, offset: number, width: number, alignsRight: boolean): void {
    if (content === null) return;
    const { bytes } = this;
    const start = this.clear(offset, width);
    const first = alignsRight ? start + width - content.length : start;
    if (typeof content !== 'string') bytes.set(content, first);
    else for (let index = 0; index < content.length; index++) bytes[first + index] = content.charCodeAt(index);
  }

  placeSpan(source: TextBuffer, start: number, end: number, offset: number, width: number): void {
    const { bytes, view } = this;
    const shift = this.clear(offset, width) - start;
    let at = start;
    for (; at + WORD_BYTES <= end; at += WORD_BYTES) view.setInt32(at + shift, source.view.getInt32(at, true), true);
    for (; at < end; at++) bytes[at + shift] = source.bytes[at];
  }

  end(): void {
    this.at += this.template.length;
    this.commit();
  }

  /** Fills a field with blanks, and gives its start. */
  private clear(offset: number, width: number): number {
    const { bytes, view } = this;
    const { blank } = this.record;
    const start = this.at + offset;
    let at = start;
    for (; at + WORD_BYTES <= start + width; at += WORD_BYTES) view.setInt32(at, repeated(blank));
    for (; at < start + width; at++) bytes[at] = blank;
    return start;
  }

  /** What follows a record. A flat file has lines; a COBOL file has exactly the bytes that its format says. */
  private gap(): string {
    const { layout } = this.options;
    const { lineSequential, bytesBetweenRecords: size } = layout.format;
    if (lineSequential || (size <= 2 && !isCobol(layout))) return rowEndOf(this.options);
    return size === 0 ? '' : (size === 1 ? '\n' : '\r\n').padStart(size);
  }

  private nullOf({ cobol, width }: FixedField): Buffer {
    const { databaseType, format } = this.options.layout;
    const { nullBytes, blank } = this.record;
    // PowerExchange's files have no null character, and every pattern of bits is a binary number.
    const hasNoNull = databaseType.startsWith('PWX_') || cobol?.usage === 'binary';
    if (hasNoNull && cobol) {
      const zero = cobol.write(0) as Content;
      return typeof zero === 'string' ? this.codePage.encode(zero) : zero;
    }
    if (hasNoNull || cobol?.usage === 'packed' || nullBytes.length === 0) return Buffer.alloc(width, blank);
    return format.repeatNull ? Buffer.alloc(width, nullBytes) : nullBytes.subarray(0, width);
  }

  private speller(field: FixedField): (value: never) => Content | RowError {
    const { column, cobol, width } = field;
    if (field.isText) return (text: string) => this.spellText(text, field);
    if (contentOf(column, this.options.layout) === 'date') {
      const format = dateFormatterOf(column, this.options);
      return (date: Timestamp) => this.whole(format(date), field);
    }
    const format = cobol ? (value: Numeric) => cobol.write(value) : numberFormatter(column, this.options);
    return (value: Numeric) => {
      const content = format(value);
      if (content instanceof RowError || content instanceof Buffer) return content;
      return content === undefined || content.length > width
        ? tooLarge(value, column)
        : this.whole(content as string, field);
    };
  }

  private spellText(text: string, field: FixedField): Content | RowError {
    if (text.length <= field.width && PRINTABLE.test(text))
      return this.codePage.keepsAscii ? text : this.codePage.encode(text);
    const fitted = this.codePage.fit(text);
    const cut = fitted.slice(0, field.width);
    const content = this.whole(cut, field);
    if (content instanceof RowError) return content;
    if (cut !== fitted) return new Loss('truncated', this.tooWide(text, field), text, content);
    if (fitted !== text) return this.codePage.lacking(text, content);
    if (!/[\r\n]/.test(text) || this.record.binary) return content;
    return new Loss('delimiter', `${quoted(text)} holds a line break, which a fixed-width file cannot.`, text, content);
  }

  /** Text that is written whole, or not at all. */
  private whole(text: string, field: FixedField): Content | RowError {
    const content = this.codePage.keepsAscii && PRINTABLE.test(text) ? text : this.codePage.encode(text);
    return content.length <= field.width ? content : new RowError('too-wide', this.tooWide(text, field));
  }

  private tooWide(text: string, { column, width }: FixedField): string {
    return `${quoted(text)} takes ${this.codePage.encode(text).length} bytes, and ${column.name} is ${width} wide. Widen it.`;
  }
}
