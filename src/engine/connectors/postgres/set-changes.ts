import { quoteName } from '../../sql/quote';
import type { Change } from '../server/change';
import type { Driver, ServerWriter, SetChanges, Statement } from '../server/driver';
import { updatedColumns } from '../server/row-statements';
import { textOf } from '../server/row-text';
import type { PostgresColumn } from './catalogue';
import { cast, type TextArray, unnested } from './unnested';

const keyColumns = ({ keys }: ServerWriter): number[] => keys.map(({ index }) => index);

const pair = (writer: ServerWriter, index: number, prefix: string): string =>
  `${prefix}${quoteName(writer.columns[index].name)} = ${cast(writer, index)}`;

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

export function setChanges(run: Driver['run'], textArray: TextArray): SetChanges {
  /** The rows' keys, and some other values. */
  const relation = (writer: ServerWriter, rows: Change[], others: number[] = []): Statement =>
    unnested([...keyColumns(writer), ...others], (index, at) =>
      textArray(rows, (row) => (at < writer.keys.length ? row.keyCell(at) : row.cell(index))),
    );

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
      // The comment keeps the ODBC driver from making a cursor of it, in which nothing can be changed.
      const query = `/**/ WITH changed AS (${head} ${sql} WHERE ${matches(writer)} RETURNING s.n) SELECT json_agg(n) FROM changed`;
      const [[numbers]] = await join(writer, query, values);
      const counts = new Int32Array(rows.length);
      for (const number of JSON.parse(numbers as string) ?? []) counts[number - 1]++;
      return counts;
    },
  };
}
