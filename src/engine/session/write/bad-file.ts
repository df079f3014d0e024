import { appendFileSync, mkdirSync } from 'node:fs';
import { EOL } from 'node:os';
import { dirname } from 'node:path';
import { writing } from '../../connectors/staged-file';
import { RowError } from '../../expression/row-error';
import { isNumeric, kindOf } from '../../expression/value';
import type { DateFormatter } from '../../expression/values/date-format';
import { Decimal } from '../../expression/values/decimal';
import { addNumber } from '../../expression/values/digits';
import { display, isTimestamp } from '../../expression/values/display';
import { formatFixed } from '../../expression/values/numbers';
import { cutText } from '../../expression/values/strings';
import { TextBuffer } from '../../expression/values/text-buffer';
import { parseIso } from '../../expression/values/timestamp';
import type { Port } from '../../model/port';

const COMMA = 44;
const FLUSH_BYTES = 1 << 18;
const UNLIMITED = Number.POSITIVE_INFINITY;

/** Spells a value as it came to the target, or as it was bound for the database. */
function speller(port: Port, formatDate: DateFormatter): (value: unknown) => string {
  const kind = kindOf(port, true);
  return (value) => {
    if (typeof value === 'string') {
      const date = kind === 'date' ? parseIso(value) : undefined;
      return date && !(date instanceof RowError) ? formatDate(date) : value;
    }
    if (isTimestamp(value)) return formatDate(value);
    const isFixed = isNumeric(kind) && kind !== 'double' && (port.scale > 0 || port.precision > 0);
    const isNumber =
      value instanceof Decimal ||
      typeof value === 'bigint' ||
      (typeof value === 'number' && !(port.scale === 0 && Number.isInteger(value)));
    return isFixed && isNumber ? formatFixed(value, port.scale) : (display(value) as string);
  };
}

const isAsDisplayed = (value: unknown, { scale, type }: Port): value is number | Decimal =>
  value instanceof Decimal ? value.scale === scale && type === 'decimal' : scale === 0 && Number.isInteger(value);

/** A reject file in PowerCenter's layout. Each run appends, and none is made until there is a row for it. */
export class BadFile {
  private readonly out = new TextBuffer();
  private readonly fields: { port: Port; index: number; limit: number; spell(value: unknown): string }[];

  /** Rows hold the values of the `linked` ports. */
  constructor(
    private readonly path: string,
    ports: Port[],
    linked: Port[],
    formatDate: DateFormatter,
  ) {
    this.fields = ports.map((port) => ({
      port,
      index: linked.indexOf(port),
      limit: (kindOf(port, true) === 'string' && port.precision) || UNLIMITED,
      spell: speller(port, formatDate),
    }));
  }

  /** `marks` gives T or O for the ports whose values were cut or overflowed. */
  add(indicator: number, row: unknown[], marks?: Map<string, string>): void {
    const { out } = this;
    addNumber(out, indicator);
    out.addText(',D');
    for (const { port, index, limit, spell } of this.fields) {
      const value = row[index] ?? null;
      let mark = value === null ? 'N' : (marks?.get(port.name) ?? 'D');
      out.addByte(COMMA);
      if (limit === UNLIMITED && isAsDisplayed(value, port)) addNumber(out, value);
      else if (value !== null) {
        const text = spell(value);
        const cut = text.length > limit ? cutText(text, limit) : text;
        if (cut.length < text.length) mark = 'T';
        out.addText(cut);
      }
      out.addByte(COMMA);
      out.addByte(mark.charCodeAt(0));
    }
    out.addText(EOL);
    if (out.used > FLUSH_BYTES) this.flush();
  }

  flush(): void {
    const { path, out } = this;
    const bytes = out.bytes.subarray(0, out.used);
    if (!bytes.length) return;
    out.used = 0;
    writing(path, () => {
      mkdirSync(dirname(path), { recursive: true });
      appendFileSync(path, bytes);
    });
  }
}
