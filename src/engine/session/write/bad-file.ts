import { appendFileSync, mkdirSync } from 'node:fs';
import { EOL } from 'node:os';
import { dirname } from 'node:path';
import { writing } from '../../connectors/staged-file';
import { RowError } from '../../expression/row-error';
import { isNumeric, kindOf } from '../../expression/value';
import type { DateFormatter } from '../../expression/values/date-format';
import { Decimal } from '../../expression/values/decimal';
import { display, isTimestamp } from '../../expression/values/display';
import { formatFixed } from '../../expression/values/numbers';
import { cutText } from '../../expression/values/strings';
import { TextBuffer } from '../../expression/values/text-buffer';
import { parseIso } from '../../expression/values/timestamp';
import type { Port } from '../../model/port';
import { addFixed } from '../record/add-cells';
import type { SpanRow } from '../record/span-row';

const [COMMA, ZERO, VALID, NULL, CUT] = Buffer.from(',0DNT');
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

export interface BadField {
  port: Port;
  /** Rows hold a value for it. */
  isLinked: boolean;
  /** The file has a column for it. */
  isFiled: boolean;
}

function planOf({ port, isLinked, isFiled }: BadField, formatDate: DateFormatter) {
  const kind = kindOf(port, true);
  const limit = (kind === 'string' && port.precision) || UNLIMITED;
  const places = isNumeric(kind) && (kind !== 'double' || port.scale === 0) ? port.scale : -1;
  return { port, isLinked, isFiled, isDate: kind === 'date', limit, places, spell: speller(port, formatDate) };
}

/** Adds an indicator, between commas. */
function addMark(out: TextBuffer, mark: number): void {
  out.reserve(3);
  out.view.setInt32(out.used, COMMA | (mark << 8) | (COMMA << 16), true);
  out.used += 3;
}

/** A reject file in PowerCenter's layout. Each run appends, and none is made until there is a row for it. */
export class BadFile {
  private readonly out = new TextBuffer();
  private readonly fields: ReturnType<typeof planOf>[];

  constructor(
    private readonly path: string,
    fields: BadField[],
    formatDate: DateFormatter,
  ) {
    this.fields = fields.map((field) => planOf(field, formatDate));
  }

  /** Spells a row's line for `add`. `marks` gives T or O for the ports whose values were cut or overflowed. */
  spell(out: TextBuffer, indicator: number, row: SpanRow, marks?: Map<string, string>): void {
    out.addByte(ZERO + indicator);
    addMark(out, VALID);
    let at = 0;
    for (const field of this.fields) {
      let value = field.isLinked ? (row[at++] ?? null) : null;
      let mark = marks?.get(field.port.name)?.charCodeAt(0) ?? VALID;
      if (value instanceof TextBuffer) {
        const start = row[at++] as number;
        const end = row[at++] as number;
        if (field.isFiled && start >= 0 && end - start <= field.limit && !field.isDate) {
          out.addSpan(value, start, end);
          addMark(out, mark);
          continue;
        }
        value = value.text(start, end);
      }
      if (!field.isFiled) continue;
      if (value === null) mark = NULL;
      else if (!addFixed(out, value, field.places)) {
        const text = field.spell(value);
        const cut = text.length > field.limit ? cutText(text, field.limit) : text;
        if (cut.length < text.length) mark = CUT;
        out.addText(cut);
      }
      addMark(out, mark);
    }
    out.used--;
    out.addText(EOL);
  }

  add(lines: TextBuffer, start: number, end: number): void {
    this.out.addSpan(lines, start, end);
    if (this.out.used > FLUSH_BYTES) this.flush();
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
