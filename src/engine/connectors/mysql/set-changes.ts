import type { Change } from '../server/change';
import { chunks } from '../server/chunks';
import type { Driver, ServerWriter, SetChanges } from '../server/driver';
import { updatedColumns } from '../server/row-statements';
import { bytesOf } from '../server/row-text';
import { literal, MYSQL, PACKET_CHARACTERS } from './dialect';

/** A CASE is searched from its top for each row. */
const MOST_ROWS = 128;

const keyColumn = ({ columns, keys }: ServerWriter): string => MYSQL.quote(columns[keys[0].index].name);

const having = (writer: ServerWriter, rows: Change[]): string =>
  `WHERE ${keyColumn(writer)} IN (${rows.map(({ key }) => key)})`;

/** Numbers go as text, since a CASE would bring them all to one type. */
function assignments(writer: ServerWriter, rows: Change[]): string {
  const key = keyColumn(writer);
  const each = updatedColumns(writer).map((index) => {
    const { name, storage } = writer.columns[index];
    const value = (text: string | null): string =>
      literal(text !== null && storage === 'binary' ? bytesOf(text) : text);
    return `${MYSQL.quote(name)} = CASE ${key} ${rows.map(({ key, row }) => `WHEN ${key} THEN ${value(row[index])}`).join(' ')} END`;
  });
  return each.join(', ') || `${key} = ${key}`;
}

/** Only for a key that is one whole number: which texts are equal is for a collation to say. */
export function setChanges(run: Driver['run']): SetChanges {
  async function find(writer: ServerWriter, rows: Change[], columns: string[]): Promise<unknown[][][]> {
    const found = new Map(rows.map(({ key }): [string, unknown[][]] => [`${key}`, []]));
    const list = [keyColumn(writer), ...columns.map(MYSQL.quote)];
    const result = await run(`SELECT ${list} FROM ${writer.table.sql} ${having(writer, rows)} FOR UPDATE`);
    for (const [key, ...row] of result.rows) found.get(`${key}`)?.push(row);
    return [...found.values()];
  }

  return {
    areDistinct: async ({ table, columns, keys }, rows) =>
      keys.length === 1 &&
      /^\w*int( unsigned)?$/.test(columns[keys[0].index].type) &&
      rows.every(({ key }) => typeof key === 'number') &&
      // These two read a number's text otherwise than the number.
      !table.columns.some(({ type }) => /^(bit|year)/.test(type)),
    find: (writer, rows) => find(writer, rows, writer.shown),
    async change(writer, operation, rows) {
      const counts = Int32Array.from(await find(writer, rows, []), ({ length }) => length);
      const present = rows.filter((_, index) => counts[index] > 0);
      const weigh = ({ row }: Change): number => Math.max(PACKET_CHARACTERS / MOST_ROWS, row.join().length);
      for (const part of chunks(present, PACKET_CHARACTERS, weigh)) {
        const head =
          operation === 'update'
            ? `UPDATE ${writer.table.sql} SET ${assignments(writer, part)}`
            : `DELETE FROM ${writer.table.sql}`;
        await run(`${head} ${having(writer, part)}`);
      }
      return counts;
    },
  };
}
