import { ISO_LAYOUT } from '../../expression/values/date-format';
import { POWERS } from '../../expression/values/decimal';
import { fewPlaces } from '../../expression/values/digits';
import { TextBuffer } from '../../expression/values/text-buffer';
import { dayNumber } from '../../expression/values/timestamp';
import { NULL_CELL, NUMBER_CELL, TEXT_CELL } from '../changes/batch';
import type { BatchReader } from '../changes/batch-reader';
import type { Change } from '../server/change';
import { addCell } from '../server/row-text';
import type { PostgresColumn } from './catalogue';
import { CHUNK_BYTES } from './copy-in';

/** Adds a cell that is not NULL, or gives false for one that only the server's own reading of text can judge. */
type Encoder = (out: TextBuffer, reader: BatchReader, at: number) => boolean;

/** Room for any value that is not text, with its length. */
const VALUE_BYTES = 32;
const EPOCH = dayNumber(2000_01_01);
const MICROS_PER_DAY = 864e8;
/** A numeric's digits count in ten thousands. */
const BASE = 1e4;
const NEGATIVE = 0x4000;

const HEAD = Buffer.from('PGCOPY\n\xff\r\n\0\0\0\0\0\0\0\0\0', 'latin1');
const TAIL = Buffer.from([0xff, 0xff]);

const numberAt = ({ batch }: BatchReader, at: number): number =>
  batch.tags[at] === NUMBER_CELL ? batch.cells[at] : Number.NaN;

function addWhole(out: TextBuffer, value: number, size: number): boolean {
  const { view, used } = out;
  if (
    !Number.isSafeInteger(value) ||
    (size === 4 && (value | 0) !== value) ||
    (size === 2 && (value << 16) >> 16 !== value)
  )
    return false;
  if (size === 2) view.setInt16(used, value);
  else view.setInt32(used + size - 4, value | 0);
  if (size === 8) view.setInt32(used, Math.floor(value / 2 ** 32));
  out.used += size;
  return true;
}

const whole =
  (size: number): Encoder =>
  (out, reader, at) =>
    addWhole(out, numberAt(reader, at), size);

const numeric: Encoder = (out, reader, at) => {
  const value = numberAt(reader, at);
  const places = fewPlaces(value);
  if (places < 0) return false;
  const units = Math.round(Math.abs(value) * POWERS[places]);
  let rest = Math.floor(Math.abs(value));
  const fraction = units - rest * POWERS[places];
  let count = 0;
  while (rest >= POWERS[count * 4]) count++;
  const { view, used } = out;
  view.setInt16(used, count + 1);
  view.setInt16(used + 2, count - 1);
  view.setInt16(used + 4, value < 0 ? NEGATIVE : 0);
  view.setInt16(used + 6, places);
  view.setInt16(used + 8 + count * 2, fraction * POWERS[4 - places]);
  out.used += 10 + count * 2;
  for (; count > 0; count--) {
    const higher = Math.floor(rest / BASE);
    view.setInt16(used + 6 + count * 2, rest - higher * BASE);
    rest = higher;
  }
  return true;
};

const moment =
  (hasTime: boolean): Encoder =>
  (out, reader, at) => {
    const value =
      reader.batch.tags[at] === TEXT_CELL && ISO_LAYOUT.read(reader.text.bytes, reader.startOf(at), reader.endOf(at));
    if (!value) return false;
    const days = dayNumber(value.date) - EPOCH;
    return hasTime
      ? Number.isInteger(value.time / 1000) && addWhole(out, days * MICROS_PER_DAY + value.time / 1000, 8)
      : addWhole(out, days, 4);
  };

const double: Encoder = (out, reader, at) => {
  const value = numberAt(reader, at);
  // Adding zero takes the sign from a negative zero, as its text would.
  out.view.setFloat64(out.used, value + 0);
  out.used += 8;
  return !Number.isNaN(value);
};

const ENCODERS = new Map<string, Encoder>([
  ['smallint', whole(2)],
  ['integer', whole(4)],
  ['bigint', whole(8)],
  ['numeric', numeric],
  ['double precision', double],
  ['date', moment(false)],
  ['timestamp without time zone', moment(true)],
  ['text', addCell],
  ['character varying', addCell],
  ['bpchar', addCell],
]);

function addRow(out: TextBuffer, encoders: Encoder[], { reader, index }: Change): boolean {
  const { starts, tags } = reader.batch;
  out.reserve(VALUE_BYTES);
  addWhole(out, encoders.length, 2);
  for (let column = 0, at = starts[index]; column < encoders.length; column++, at++) {
    out.reserve(VALUE_BYTES);
    out.used += 4;
    const start = out.used;
    if (tags[at] !== NULL_CELL && !encoders[column](out, reader, at)) return false;
    out.view.setInt32(start - 4, tags[at] === NULL_CELL ? -1 : out.used - start);
  }
  return true;
}

/** Rows in COPY's binary format, which spares the server a fifth of its work. It ends before the first unusual row. */
export class BinaryCopy {
  /** How many of the rows have been given. */
  taken = 0;
  readonly isPossible: boolean;
  private readonly encoders: Encoder[];

  constructor(
    columns: PostgresColumn[],
    private readonly changes: Change[],
  ) {
    this.encoders = columns.flatMap(({ bareType }) => ENCODERS.get(bareType) ?? []);
    this.isPossible = this.encoders.length === columns.length && addRow(new TextBuffer(), this.encoders, changes[0]);
  }

  /** Each chunk is good until the next is asked for. */
  *chunks(): Generator<Buffer> {
    const out = new TextBuffer(CHUNK_BYTES * 2);
    out.addBytes(HEAD);
    for (; this.fill(out); out.used = 0) yield out.bytes.subarray(0, out.used);
    out.addBytes(TAIL);
    yield out.bytes.subarray(0, out.used);
  }

  /** False when there is nothing more to give. */
  private fill(out: TextBuffer): boolean {
    const { encoders, changes } = this;
    for (; this.taken < changes.length; this.taken++) {
      const { used } = out;
      if (used >= CHUNK_BYTES) return true;
      if (addRow(out, encoders, changes[this.taken])) continue;
      out.used = used;
      break;
    }
    return false;
  }
}
