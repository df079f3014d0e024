import { TextBuffer } from '../../expression/values/text-buffer';
import { quoteName } from '../../sql/quote';
import type { Change } from '../server/change';
import type { Driver, ServerWriter, SetChanges } from '../server/driver';
import { updatedColumns } from '../server/row-statements';
import { addCell, textOf } from '../server/row-text';
import type { PostgresColumn } from './catalogue';

const keyColumns = ({ keys }: ServerWriter): number[] => keys.map(({ index }) => index);

const TEXT_OID = 25;

/** A `text[]` in the server's binary form, which needs no escapes. */
function textArray(rows: Change[], cellOf: (row: Change) => number): Buffer {
  const out = new TextBuffer(rows.length * 16);
  const addInteger = (value: number): void => {
    out.reserve(4);
    out.view.setInt32(out.used, value);
    out.used += 4;
  };
  // One dimension, which may hold NULLs; its type, its length and its first index.
  for (const value of [1, 1, TEXT_OID, rows.length, 1]) addInteger(value);
  for (const row of rows) {
    addInteger(-1);
    const start = out.used;
    if (addCell(out, row.reader, cellOf(row))) out.view.setInt32(start - 4, out.used - start);
  }
  return out.bytes.subarray(0, out.used);
}

/** The rows' keys and some other values, as the table `s`, in which `n` numbers the rows from 1. */
function relation(writer: ServerWriter, rows: Change[], others: number[] = []): { sql: string; values: Buffer[] } {
  const positions = [...keyColumns(writer), ...others];
  const arrays = positions.map((_, at) => `?${at + 1}::text[]`).join(', ');
  return {
    sql: `unnest(${arrays}) WITH ORDINALITY s (${positions.map((index) => `c${index}`).join(', ')}, n)`,
    values: positions.map((index, at) =>
      textArray(rows, (row) => (at < writer.keys.length ? row.keyCell(at) : row.cell(index))),
    ),
  };
}

function pair({ columns }: ServerWriter, index: number, prefix: string): string {
  const { name, bareType } = columns[index] as PostgresColumn;
  return `${prefix}${quoteName(name)} = s.c${index}::${bareType}`;
}

const matches = (writer: ServerWriter): string =>
  keyColumns(writer)
    .map((index) => pair(writer, index, 't.'))
    .join(' AND ');

/** Two keys of these types are equal only when they are spelled alike. */
function isCanonical({ columns, keys }: ServerWriter, rows: Change[]): boolean {
  return keys.every(({ index }, at) => {
    const { type } = columns[index];
    const spelling = /^(smallint|integer|bigint)$/.test(type)
      ? /^(0|-?[1-9]\d*)$/
      : /^(text|varchar(\(\d+\))?)$/.test(type) && /(?<! )$/;
    const isSpelled = (value: unknown): boolean =>
      value === null || Number.isSafeInteger(value) || (spelling as RegExp).test(textOf(value) as string);
    return spelling && rows.every((row) => isSpelled(row.reader.cell(row.keyCell(at))));
  });
}

export function setChanges(run: Driver['run']): SetChanges {
  /** The planner would rather scan a large table for every batch than use the index on its key. */
  async function join(writer: ServerWriter, sql: string, values: unknown[]): Promise<unknown[][]> {
    const key = keyColumns(writer).map((index) => writer.columns[index].name);
    const isIndexed = writer.table.uniqueKeys.some(
      ({ columns, isOnValues }) => isOnValues && columns.every((name) => key.includes(name)),
    );
    const plan = async (setting: string): Promise<unknown> =>
      isIndexed &&
      run(['hashjoin', 'mergejoin', 'seqscan'].map((way) => `SET LOCAL enable_${way} TO ${setting}`).join('; '));
    await plan('off');
    const { rows } = await run(sql, values);
    await plan('DEFAULT');
    return rows;
  }

  return {
    async areDistinct(writer, keys) {
      if (isCanonical(writer, keys)) return true;
      const { sql, values } = relation(writer, keys);
      const columns = keyColumns(writer).map((index) => writer.columns[index] as PostgresColumn);
      // An insert stores its key as the column's sizes round it.
      const stored = columns.map(
        ({ type, bareType }, at) => `c${writer.keys[at].index}::${type.includes('(') ? type : bareType}`,
      );
      const { rows } = await run(`SELECT count(*) FROM (SELECT DISTINCT ${stored.join(', ')} FROM ${sql}) d`, values);
      return rows[0][0] === keys.length;
    },

    async find(writer, rows) {
      const { sql, values } = relation(writer, rows);
      const shown = writer.shown.map((name) => `t.${quoteName(name)}`).join(', ');
      const query = `SELECT s.n, ${shown} FROM ${sql} JOIN ${writer.table.sql} t ON ${matches(writer)}`;
      const found = rows.map((): unknown[][] => []);
      for (const [number, ...row] of await join(writer, query, values)) found[(number as number) - 1].push(row);
      return found;
    },

    async change(writer, operation, rows) {
      const set = operation === 'update' ? updatedColumns(writer) : [];
      const { sql, values } = relation(writer, rows, set);
      const key = quoteName(writer.columns[writer.keys[0].index].name);
      const sets = set.map((index) => pair(writer, index, '')).join(', ') || `${key} = t.${key}`;
      const head =
        operation === 'update'
          ? `UPDATE ${writer.table.sql} t SET ${sets} FROM`
          : `DELETE FROM ${writer.table.sql} t USING`;
      const query = `WITH changed AS (${head} ${sql} WHERE ${matches(writer)} RETURNING s.n) SELECT json_agg(n) FROM changed`;
      const [[numbers]] = await join(writer, query, values);
      const counts = new Int32Array(rows.length);
      for (const number of JSON.parse(numbers as string) ?? []) counts[number - 1]++;
      return counts;
    },
  };
}
