import { Loss } from '../../expression/row-error';
import { quoted } from '../../expression/values/strings';
import { CR } from './ascii';
import type { CodePage } from './code-page';
import { delimitersOf, type FileOptions, QUOTES, rowDelimiterOf } from './layout';

/** Decides how a field's text is written in a delimited file. */
export class Quoting {
  /** The quote that every string gets; empty when only those that need one do. */
  readonly always: string;
  /** The bytes, control characters aside, that may keep a string from being written as it is. */
  readonly special: number[];
  /** The quote, and the other single bytes for which a string is sure to be quoted. Empty if there is no quote. */
  readonly quotedFor: number[];
  private readonly quote: string;
  /** What would end the field, if it stood in it unquoted. */
  private readonly enders: string[];

  constructor(
    private readonly options: FileOptions,
    private readonly codePage: CodePage,
  ) {
    const { format } = options.layout;
    const rowDelimiter = rowDelimiterOf(format);
    this.quote = QUOTES[format.quote];
    this.always = options.onLoss === 'powercenter' ? this.quote : '';
    this.enders = [...delimitersOf(format), ...(rowDelimiter && rowDelimiter !== '\r' ? [rowDelimiter] : ['\n', '\r'])];
    const watched = this.always ? [this.quote] : [this.quote, ...this.enders];
    this.special = watched.map((text) => Buffer.from(text)[0]).filter((byte) => byte > CR);
    this.quotedFor = (this.quote ? [this.quote, ...this.enders] : [])
      .filter((text) => Buffer.byteLength(text) === 1)
      .map((text) => text.charCodeAt(0));
  }

  /** A field that holds no string is quoted only if it must be, and by PowerCenter never. */
  field(text: string, isString: boolean): string | Loss {
    const fitted = this.codePage.fit(text);
    const splits = this.splits(fitted);
    const needed = splits || (this.quote !== '' && (fitted === '' || fitted.includes(this.quote)));
    const isQuoted = this.options.onLoss === 'reject' ? needed : isString && this.quote !== '';
    const quote = this.quote || QUOTES.double;
    const written = isQuoted ? quote + fitted.replaceAll(quote, quote + quote) + quote : fitted;
    if (fitted !== text) return this.codePage.lacking(text, written);
    if (isQuoted || !splits) return written;
    const advice = isString ? 'Set a quote character on the target.' : 'Give the target another delimiter.';
    return new Loss(
      'delimiter',
      `${quoted(text)} holds a delimiter or a line break, unquoted. ${advice}`,
      text,
      written,
    );
  }

  /** A delimiter of several characters may also start in the text, and end in the delimiter after it. */
  splits(text: string): boolean {
    return this.enders.some((ender) => (ender.length === 1 ? text : text + ender.slice(0, -1)).includes(ender));
  }
}
