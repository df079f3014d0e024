import type { Change } from '../server/change';
import type { Driver, ServerWriter, SetChanges } from '../server/driver';
import { updatedColumns } from '../server/row-statements';
import { MYSQL } from './dialect';
import { byColumn, tellsNumberFromText } from './packets';

const keyColumn = ({ columns, keys }: ServerWriter): string => MYSQL.quote(columns[keys[0].index].name);

const keyList = (rows: Change[]): string => rows.map(({ key }) => key).join();

const from = (writer: ServerWriter, rows: Change[]): string =>
  `FROM ${writer.table.sql} WHERE ${keyColumn(writer)} IN (${keyList(rows)})`;

const locking = (writer: ServerWriter, rows: Change[], columns: string[]): string =>
  `SELECT ${[keyColumn(writer), ...columns.map(MYSQL.quote)]} ${from(writer, rows)} FOR UPDATE`;

/**
 * INTERVAL gives a key's position among the keys, which are in order, and ELT the value at that position. A CASE would
 * be searched from its top for each row.
 */
function* updates(writer: ServerWriter, changes: Change[]): Generator<string> {
  const [key, positions] = [keyColumn(writer), updatedColumns(writer)];
  const sorted = changes.sort((a, b) => (a.key as number) - (b.key as number));
  for (const { rows, lists } of byColumn(writer.columns, sorted, positions)) {
    const keys = keyList(rows);
    const each = positions.map(
      (index, at) => `${MYSQL.quote(writer.columns[index].name)} = ELT(INTERVAL(${key}, ${keys}), ${lists[at]})`,
    );
    yield `UPDATE ${writer.table.sql} SET ${each.join(', ') || `${key} = ${key}`} WHERE ${key} IN (${keys})`;
  }
}

/**
 * Only for a key that is one whole number: which texts are equal is for a collation to say. MariaDB can tell which rows
 * it has deleted, where MySQL has to be asked first.
 */
export function setChanges(run: Driver['run'], isMariadb: boolean): SetChanges {
  /** How many of the rows that a statement gives have each change's key. */
  async function count(sql: string, changes: Change[]): Promise<Int32Array> {
    const found = new Map<unknown, number>();
    for (const [key] of (await run(sql)).rows) found.set(key, (found.get(key) ?? 0) + 1);
    return new Int32Array(changes.map(({ key }) => found.get(key) ?? 0));
  }

  return {
    areDistinct: async ({ table, columns, keys }, rows) =>
      keys.length === 1 &&
      /^\w*int( unsigned)?$/.test(columns[keys[0].index].type) &&
      rows.every(({ key }) => typeof key === 'number') &&
      // ELT gives text.
      !table.columns.some(tellsNumberFromText),
    async find(writer, rows) {
      const found = new Map(rows.map(({ key }): [unknown, unknown[][]] => [key, []]));
      for (const [key, ...row] of (await run(locking(writer, rows, writer.shown))).rows) found.get(key)?.push(row);
      return [...found.values()];
    },
    async change(writer, operation, rows) {
      if (operation === 'delete' && isMariadb)
        return count(`DELETE ${from(writer, rows)} RETURNING ${keyColumn(writer)}`, rows);
      const counts = await count(locking(writer, rows, []), rows);
      const present = rows.filter((_, index) => counts[index] > 0);
      if (operation === 'update') for (const sql of updates(writer, present)) await run(sql);
      else if (present.length) await run(`DELETE ${from(writer, present)}`);
      return counts;
    },
  };
}
