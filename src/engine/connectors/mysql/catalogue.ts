import type { Storage } from '../../sql/declared-type';
import type { Driver, ServerTable } from '../server/driver';
import { MYSQL } from './dialect';

type Run = Driver['run'];

const TABLES =
  'SELECT table_name FROM information_schema.tables WHERE table_schema = DATABASE() ORDER BY LOWER(table_name)';

const TABLE = `
  SELECT t.table_schema, t.table_name, t.engine, e.transactions = 'YES'
  FROM information_schema.tables t LEFT JOIN information_schema.engines e ON e.engine = t.engine
  WHERE LOWER(t.table_name) = LOWER(?1) AND`;

const COLUMNS = `
  SELECT column_name, data_type, column_type, coalesce(datetime_precision, numeric_scale), is_nullable = 'NO',
    extra LIKE '%auto_increment%', column_name IN (
      SELECT column_name FROM information_schema.statistics
      WHERE table_schema = ?1 AND table_name = ?2 AND index_name = 'PRIMARY')
  FROM information_schema.columns WHERE table_schema = ?1 AND table_name = ?2 ORDER BY ordinal_position`;

/** InnoDB checks a foreign key row by row, so only a trigger tells many rows in a statement from one. */
const TIES = `
  SELECT EXISTS (SELECT * FROM information_schema.triggers WHERE event_object_schema = ?1 AND event_object_table = ?2),
    EXISTS (SELECT * FROM information_schema.referential_constraints
      WHERE constraint_schema = ?1 AND ?2 IN (table_name, referenced_table_name))`;

const UNIQUE_KEYS = `
  SELECT index_name, column_name, sub_part FROM information_schema.statistics
  WHERE table_schema = ?1 AND table_name = ?2 AND non_unique = 0`;

const STORAGES: [RegExp, Storage][] = [
  [/^(tiny|small|medium|big)?int$|^(double|float|bit|year)$/, 'number'],
  [/^decimal$/, 'decimal'],
  [/^(date|datetime|timestamp)$/, 'date'],
  [/blob$|binary$/, 'binary'],
  [/char$|text$/, 'text'],
];

/** MySQL gives some of the catalogue's text as bytes. */
async function ask(run: Run, sql: string, values: unknown[]): Promise<unknown[][]> {
  const { rows } = await run(sql, values);
  return rows.map((row) => row.map((value) => (value instanceof Uint8Array ? Buffer.from(value).toString() : value)));
}

export const listTables = async (run: Run): Promise<string[]> => (await ask(run, TABLES, [])).flat() as string[];

export async function describeTable(run: Run, table: string, schema: string): Promise<ServerTable | undefined> {
  const where = schema ? 'LOWER(t.table_schema) = LOWER(?2)' : 't.table_schema = DATABASE()';
  const matches = (await ask(run, `${TABLE} ${where}`, [table, schema])) as [string, string, string | null, number][];
  const found = matches.find(([, name]) => name === table) ?? matches[0];
  if (!found) return undefined;
  const [owner, name, engine, hasTransactions] = found;
  const columns = (await ask(run, COLUMNS, [owner, name])) as [string, string, string, number | null, ...number[]][];
  const [[hasTriggers, hasReferences]] = await ask(run, TIES, [owner, name]);
  const indexed = (await ask(run, UNIQUE_KEYS, [owner, name])) as [string, string | null, number | null][];
  const uniqueKeys = Array.from(new Set(indexed.map(([index]) => index)), (index) => {
    const parts = indexed.filter(([own]) => own === index);
    return {
      columns: parts.flatMap(([, column]) => column ?? columns.map(([each]) => each)),
      isOnValues: parts.every(([, column, prefix]) => column && !prefix),
    };
  });
  const cause = engine
    ? `its engine, ${engine}, has no transactions. Make it an InnoDB table`
    : 'it is a view, whose tables may have no transactions. Write to the table itself';
  return {
    name,
    sql: `${MYSQL.quote(owner)}.${MYSQL.quote(name)}`,
    columns: columns.map(([column, family, type, scale, notNull, isCounter, primaryKey]) => ({
      name: column,
      type: family.endsWith('int') ? type.replace(/\(\d+\)/, '') : type,
      storage: STORAGES.find(([pattern]) => pattern.test(family))?.[1] ?? 'unknown',
      scale: family === 'date' ? 0 : (scale ?? undefined),
      notNull: Boolean(notNull),
      primaryKey: Boolean(primaryKey),
      // Left alone, these would make up a value in place of the NULL.
      refusesNull: Boolean(isCounter || (notNull && family === 'timestamp')),
    })),
    isPlain: Boolean(engine) && !hasTriggers,
    isIndependent: Boolean(engine) && !hasTriggers && !hasReferences,
    uniqueKeys,
    cannotRollBack: hasTransactions ? undefined : cause,
  };
}
