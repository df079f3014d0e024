import { type Batch, type Kind, NUMBER_CELL } from '../changes/batch';
import { MOST_ROWS } from '../changes/batch-packer';
import type { SqliteWriter } from './writer';

type Change = Kind<SqliteWriter>;

/** Rows of one kind, to be written in this order. */
export interface Stretch {
  kind: Change;
  rows: Int32Array;
}

function rowsWanted(kinds: Uint16Array, isWanted: Uint8Array): Int32Array {
  const rows = new Int32Array(kinds.length);
  let count = 0;
  for (let row = 0; row < rows.length; row++) {
    rows[count] = row;
    count += isWanted[kinds[row]];
  }
  return rows.subarray(0, count);
}

/** Each row's key and position as one number. NaN where the key is no whole number that allows it. */
function keyed({ kinds, starts, tags, cells }: Batch, keyOfKind: Int32Array, rows: Int32Array): Float64Array {
  const keys = new Float64Array(rows.length);
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    const at = starts[row] + keyOfKind[kinds[row]];
    const key = cells[at] * MOST_ROWS + row;
    keys[index] =
      tags[at] === NUMBER_CELL && Number.isInteger(cells[at]) && Number.isSafeInteger(key) ? key : Number.NaN;
  }
  return keys;
}

/** Lists the updates' positions. False if one has the key of an insert. Both are in order. */
function listApart(updates: Float64Array, inserts: Float64Array, rows: Int32Array): boolean {
  for (let at = 0, next = 0; at < updates.length; at++) {
    const key = Math.floor(updates[at] / MOST_ROWS) * MOST_ROWS;
    while (next < inserts.length && inserts[next] < key) next++;
    if (next < inserts.length && inserts[next] < key + MOST_ROWS) return false;
    rows[at] = updates[at] - key;
  }
  return true;
}

/** The rows in the order of their keys, if those are whole numbers and no two are the same. */
export function inKeyOrder(batch: Batch, key: number, rows: Int32Array): Int32Array | undefined {
  const keys = keyed(batch, new Int32Array(batch.kinds[rows[0]] + 1).fill(key), rows).sort();
  const ordered = new Int32Array(rows.length);
  for (let at = 0, last = Number.NEGATIVE_INFINITY; at < keys.length; at++) {
    const whole = Math.floor(keys[at] / MOST_ROWS);
    if (!(whole > last)) return undefined;
    last = whole;
    ordered[at] = keys[at] - whole * MOST_ROWS;
  }
  return ordered;
}

function stretchEnd(kinds: Uint16Array, rows: Int32Array, start: number): number {
  let end = start + 1;
  while (end < rows.length && kinds[rows[end]] === kinds[rows[start]]) end++;
  return end;
}

/** Orders a batch so that it has the result of a row at a time, and has it soonest. `all` are the kinds by number. */
export function planBatch(batch: Batch, all: Change[]): Stretch[] {
  const rowsOf = (kinds: Change[]): Int32Array =>
    rowsWanted(
      batch.kinds,
      Uint8Array.from(all, (kind) => Number(kinds.includes(kind))),
    );

  /**
   * The updates in the order of their keys, which keeps the table's pages at hand, and then the inserts. That is
   * safe where nothing but the key is unique, and no update is for the key of an insert.
   */
  function sorted(kinds: Change[]): Int32Array[] | undefined {
    const isPlain = ({ writer, operation }: Change): boolean =>
      writer.soleKey !== undefined && (operation === 'insert' || operation === 'update');
    if (!kinds.every(isPlain) || kinds.every(({ operation }) => operation === 'insert')) return undefined;
    const lists = ['update', 'insert'].map((name) => rowsOf(kinds.filter(({ operation }) => operation === name)));
    const keyOfKind = Int32Array.from(all, ({ writer }) => writer.soleKey ?? 0);
    const [updates, inserts] = lists.map((rows) => keyed(batch, keyOfKind, rows).sort());
    if (updates.includes(Number.NaN) || inserts.includes(Number.NaN)) return undefined;
    return listApart(updates, inserts, lists[0]) ? lists : undefined;
  }

  const present = all.filter((_, number) => batch.kinds.includes(number));
  const isFree = present.every(({ writer }) => writer.isFree);
  // Tables that have nothing to do with each other are written one after another.
  const tableOf = ({ writer }: Change): string => (isFree ? writer.options.table.name : '');
  const stretches: Stretch[] = [];
  for (const table of new Set(present.map(tableOf))) {
    const kinds = present.filter((kind) => tableOf(kind) === table);
    for (const rows of (isFree && sorted(kinds)) || [rowsOf(kinds)]) {
      for (let start = 0, end = 0; start < rows.length; start = end) {
        end = stretchEnd(batch.kinds, rows, start);
        stretches.push({ kind: all[batch.kinds[rows[start]]], rows: rows.subarray(start, end) });
      }
    }
  }
  return stretches;
}
