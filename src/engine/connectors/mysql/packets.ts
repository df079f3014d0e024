import { TextBuffer } from '../../expression/values/text-buffer';
import type { TableColumn } from '../database';
import type { Change } from '../server/change';
import { typed } from '../server/row-statements';
import { addQuoted, COMMA, textOf } from '../server/row-text';
import { literal, PACKET_CHARACTERS } from './dialect';

const [QUOTE, OPEN, CLOSE] = Buffer.from("'()");

/** These two read a number's text otherwise than the number. */
export const tellsNumberFromText = ({ type }: TableColumn): boolean => /^(bit|year)/.test(type);

/** Gives the function that adds a row's value for a column. Numbers go as text, where that is the same. */
function speller(columns: TableColumn[]): (out: TextBuffer, row: Change, index: number) => void {
  const takesText = columns.map((column) => column.storage !== 'binary' && !tellsNumberFromText(column));
  return (out, row, index) => {
    const at = row.cell(index);
    if (!takesText[index] || !addQuoted(out, row.reader, at, QUOTE))
      out.addText(literal(typed(columns[index], textOf(row.reader.cell(at)))));
  };
}

export interface Packet {
  rows: Change[];
  /** Each with commas between its rows' items. */
  lists: string[];
}

/** Cuts rows into as many as a statement holds. `add` adds a row's item to one of `count` lists. */
function* packets(
  rows: Change[],
  count: number,
  add: (out: TextBuffer, row: Change, list: number) => void,
): Generator<Packet> {
  const outs = Array.from({ length: count }, () => new TextBuffer());
  for (let start = 0, end = 0; start < rows.length; start = end) {
    for (const out of outs) out.used = 0;
    for (let size = 0; end < rows.length && size < PACKET_CHARACTERS; end++) {
      size = 0;
      for (let list = 0; list < count; list++) {
        outs[list].addByte(COMMA);
        add(outs[list], rows[end], list);
        size += outs[list].used;
      }
    }
    yield { rows: rows.slice(start, end), lists: outs.map((out) => out.text(1, out.used) as string) };
  }
}

/** With one list, as VALUES has it. */
export function byRow(columns: TableColumn[], rows: Change[]): Generator<Packet> {
  const spell = speller(columns);
  return packets(rows, 1, (out, row) => {
    for (let index = 0; index < columns.length; index++) {
      out.addByte(index ? COMMA : OPEN);
      spell(out, row, index);
    }
    out.addByte(CLOSE);
  });
}

/** With a list for each of the columns at some positions. */
export function byColumn(columns: TableColumn[], rows: Change[], positions: number[]): Generator<Packet> {
  const spell = speller(columns);
  return packets(rows, positions.length, (out, row, list) => spell(out, row, positions[list]));
}
