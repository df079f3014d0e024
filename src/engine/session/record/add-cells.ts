import { ISO_SECONDS } from '../../expression/values/date-format';
import { Decimal, DOUBLE_DIGITS, POWERS } from '../../expression/values/decimal';
import { addNumber, NUMBER_BYTES, putUnits } from '../../expression/values/digits';
import { atScale, display, isTimestamp } from '../../expression/values/display';
import { TextBuffer } from '../../expression/values/text-buffer';
import { nanosecondOf } from '../../expression/values/timestamp';
import { equalBytes, repeated, TOP_BITS, WORD_BYTES } from '../../expression/values/words';
import type { Datatype } from '../../model/port';
import type { RowJson } from './row-inserter';
import type { SpanRow } from './span-row';

const [QUOTE, BACKSLASH, COMMA, POINT, OPEN, CLOSE] = Buffer.from('"\\,.[]');
const BACKSLASHES = repeated(BACKSLASH);

/** Adds a number with `scale` places, if that takes no rounding and few digits. */
export function addFixed(out: TextBuffer, value: unknown, scale: number): boolean {
  if (scale < 0 || scale > DOUBLE_DIGITS) return false;
  let units = Number.NaN;
  if (typeof value === 'number') {
    units = Math.round(value * POWERS[scale]);
    if (units / POWERS[scale] !== value) return false;
  } else if (value instanceof Decimal && typeof value.units === 'number' && value.scale <= scale)
    units = value.units * POWERS[scale - value.scale];
  if (!(Math.abs(units) < POWERS[DOUBLE_DIGITS])) return false;
  out.reserve(NUMBER_BYTES);
  out.used = putUnits(out.view, out.used, units, scale, POINT);
  return true;
}

function addString(out: TextBuffer, text: string): void {
  const { length } = text;
  out.reserve(length + 2);
  const { bytes } = out;
  let at = out.used;
  bytes[at++] = QUOTE;
  for (let index = 0; index < length; index++) {
    const code = text.charCodeAt(index);
    if (code < 32 || code > 126 || code === QUOTE || code === BACKSLASH) {
      out.addText(JSON.stringify(text));
      return;
    }
    bytes[at++] = code;
  }
  bytes[at] = QUOTE;
  out.used = at + 1;
}

function addSpan(out: TextBuffer, source: TextBuffer, start: number, end: number): void {
  const length = end - start;
  out.reserve(length + 2);
  const { view, used } = out;
  const from = source.view;
  let escapes = 0;
  let last = 0;
  for (let index = 0; index < length; index += WORD_BYTES) {
    const word = from.getInt32(start + index, true);
    view.setInt32(used + 1 + index, word, true);
    escapes |= last;
    // With one bit turned, a quote lies just above the control characters.
    last = (((word ^ 0x02020202) - 0x21212121) & ~word & TOP_BITS) | equalBytes(word, BACKSLASHES);
  }
  // The shift drops the last word's bytes that lie past the end.
  if (escapes | (last << (-8 * length))) addString(out, source.text(start, end) as string);
  else {
    view.setUint8(used, QUOTE);
    view.setUint8(used + 1 + length, QUOTE);
    out.used = used + length + 2;
  }
}

/** Adds the JSON of a row's values as `display` spells them, and at the scales of any columns. */
export function addCells(out: TextBuffer, row: SpanRow, columns?: Datatype[]): void {
  out.addByte(OPEN);
  for (let at = 0, index = 0; at < row.length; index++) {
    const value = row[at++];
    if (index > 0) out.addByte(COMMA);
    if (typeof value === 'string') addString(out, value);
    else if (value === null || value === undefined) out.addText('null');
    else if (value instanceof TextBuffer) {
      const start = row[at++] as number;
      const end = row[at++] as number;
      if (start < 0) out.addText('null');
      else addSpan(out, value, start, end);
    } else {
      out.addByte(QUOTE);
      addOther(out, value, columns?.[index]);
      out.addByte(QUOTE);
    }
  }
  out.addByte(CLOSE);
}

/** Adds the JSON of a kept row. */
export function addKeptRow(
  out: TextBuffer,
  values: SpanRow,
  old?: SpanRow,
  source?: SpanRow,
  columns?: Datatype[],
): RowJson {
  const start = out.used;
  addCells(out, values, columns);
  const cellsEnd = out.used;
  if (old) addCells(out, old, columns);
  const oldEnd = out.used;
  if (source) addCells(out, source);
  return { start, cellsEnd, oldEnd, end: out.used };
}

function addOther(out: TextBuffer, value: unknown, column?: Datatype): void {
  if (column?.type === 'decimal' && column.scale > 0) {
    if (!addFixed(out, value, column.scale)) out.addText(display(atScale(value, column)));
  } else if (typeof value === 'number' || value instanceof Decimal) addNumber(out, value);
  else if (isTimestamp(value) && nanosecondOf(value) === 0) ISO_SECONDS.write(out, value);
  else out.addText(display(value));
}
