import { RowError } from '../../expression/row-error';
import { type DateFormatter, type DateParser, dateFormatter, dateParser } from '../../expression/values/date-format';
import { quoted } from '../../expression/values/strings';
import { dayOf, parseIso, type Timestamp } from '../../expression/values/timestamp';
import type { Column } from '../../model/definition';
import { PortsideError } from '../../model/error';
import { misfit } from './file-errors';
import type { FileOptions } from './layout';

/** A Wednesday in September has the longest names. */
export const WIDEST_DATE: Timestamp = { date: 2020_09_30, time: 86_399_999_999_999 };

const formatOf = (column: Column, { spelling }: FileOptions): string => column.dateFormat || spelling.dateFormat;

function usable<T>(compiled: T | RowError, column: Column, { layout }: FileOptions): T {
  if (!(compiled instanceof RowError)) return compiled;
  throw new PortsideError('date-format', `${layout.name}.${column.name}: ${compiled.message}`);
}

export const dateFormatterOf = (column: Column, options: FileOptions): DateFormatter =>
  usable(dateFormatter(formatOf(column, options)), column, options);

/** Reads a column's dates, and watches for a file that has its days and months the other way round. */
export class DateReader {
  private readonly format: string;
  private readonly swappedFormat: string;
  private readonly parser: DateParser;
  private readonly swappedParser: DateParser;
  private seen = { read: 0, swapped: 0, example: '', confirmed: false };

  constructor(
    private readonly column: Column,
    private readonly options: FileOptions,
  ) {
    this.format = formatOf(column, options);
    this.swappedFormat = this.format.replace(/^(MM|DD)(\W*)(DD|MM)(?!D)/i, '$3$2$1');
    [this.parser, this.swappedParser] = [this.format, this.swappedFormat].map((format) =>
      usable(dateParser(format, options.currentYear), column, options),
    );
  }

  readonly parse = (text: string): Timestamp | RowError => {
    const { seen } = this;
    const iso = this.options.takesIsoDates && parseIso(text);
    if (iso && !(iso instanceof RowError)) return iso;
    const date = this.parser(text);
    if (!(date instanceof RowError)) return this.see(date);
    if (!seen.confirmed && !(this.swappedParser(text) instanceof RowError)) {
      seen.swapped++;
      seen.example ||= text;
    }
    const advice = `If the file spells dates another way, set that format on the source ${this.options.layout.name}.`;
    return new RowError(date.code, `${date.message} ${advice}`);
  };

  /** Undefined for a field that `parse` has to read. */
  read(bytes: Uint8Array, start: number, end: number): Timestamp | undefined {
    const date = this.options.takesIsoDates ? undefined : this.parser.layout?.read(bytes, start, end);
    return date && this.see(date);
  }

  private see(date: Timestamp): Timestamp {
    this.seen.read++;
    if (dayOf(date) > 12) this.seen.confirmed = true;
    return date;
  }

  get isSure(): boolean {
    return this.seen.confirmed || this.swappedFormat === this.format;
  }

  /** Such a file's first twelve days of each month would load as other dates, so none of it may. */
  endFile(path: string): void {
    const { read, swapped, example, confirmed } = this.seen;
    this.seen = { read: 0, swapped: 0, example: '', confirmed: false };
    if (confirmed || swapped < 2 || swapped * 3 < read) return;
    throw misfit(
      path,
      undefined,
      `the dates in ${this.column.name}, such as ${quoted(example)}, are ${this.swappedFormat}, and not ${this.format}. ` +
        `Set that format on the source ${this.options.layout.name}.`,
    );
  }
}
