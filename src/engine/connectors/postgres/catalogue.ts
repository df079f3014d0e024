import type { TableColumn } from '../database';
import type { Driver, ServerTable } from '../server/driver';
import { columnOf } from './types';

type Run = Driver['run'];

const READABLE = "c.relkind IN ('r', 'p', 'v', 'm', 'f')";

const TABLES = `
  SELECT CASE WHEN pg_table_is_visible(c.oid) THEN '' ELSE n.nspname || '.' END || c.relname
  FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
  WHERE ${READABLE} AND NOT c.relispartition AND n.nspname !~ '^(pg_|information_schema$)'
    AND has_schema_privilege(n.oid, 'USAGE')
  ORDER BY NOT pg_table_is_visible(c.oid), n.nspname, lower(c.relname)`;

const TABLE = `
  SELECT c.oid::text, c.relname, format('%I.%I', n.nspname, c.relname), c.relkind = 'f', parts.has_references,
    c.relkind IN ('r', 'p') AND NOT c.relhasrules AND NOT c.relrowsecurity AND NOT parts.entangled
      AND (c.relkind = 'p' OR NOT c.relhassubclass)
  FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace,
    LATERAL (SELECT array(SELECT relid::oid FROM pg_partition_tree(c.oid)) || c.oid AS ids) tree,
    LATERAL (SELECT
      EXISTS (SELECT FROM pg_trigger WHERE tgrelid = ANY (ids)) AS has_references,
      EXISTS (SELECT FROM pg_trigger WHERE tgrelid = ANY (ids) AND (NOT tgisinternal OR tgconstrrelid = ANY (ids)))
        AS entangled) parts
  WHERE ${READABLE} AND lower(c.relname::text COLLATE "default") = lower(?1::text)
    AND CASE ?2::text WHEN '' THEN pg_table_is_visible(c.oid) ELSE lower(n.nspname::text COLLATE "default") = lower(?2) END
  ORDER BY c.relname <> ?1, n.nspname <> ?2, c.relname DESC LIMIT 1`;

/** A domain counts as the type under it. The last value tells that a cast would compare otherwise than the column. */
const COLUMNS = `
  SELECT a.attname, base.oid::int8, base.modifier, format_type(base.oid, base.modifier), format_type(base.oid, -1),
    a.attnotnull, EXISTS (SELECT FROM pg_index WHERE indrelid = a.attrelid AND indisprimary AND a.attnum = ANY (indkey[:indnkeyatts - 1])),
    a.attidentity = 'a',
    coalesce(NOT l.collisdeterministic, false) OR (SELECT typtype = 'd' FROM pg_type WHERE oid = base.oid)
  FROM pg_attribute a JOIN pg_type t ON t.oid = a.atttypid LEFT JOIN pg_collation l ON l.oid = a.attcollation,
    LATERAL (SELECT CASE t.typtype WHEN 'd' THEN t.typbasetype ELSE t.oid END AS oid,
      CASE t.typtype WHEN 'd' THEN t.typtypmod ELSE a.atttypmod END AS modifier) base
  WHERE a.attrelid = ?1::text::oid AND a.attnum > 0 AND NOT a.attisdropped ORDER BY a.attnum`;

const UNIQUE_KEYS = `
  SELECT on_values, (SELECT json_agg(attname) FROM pg_attribute WHERE attrelid = indrelid AND attnum > 0
    AND (NOT on_values OR attnum = ANY (indkey[:indnkeyatts - 1])))
  FROM pg_index, LATERAL (SELECT indexprs IS NULL AND indpred IS NULL AND NOT indisexclusion AS on_values) kind
  WHERE indrelid = ?1::text::oid AND (indisunique OR indisexclusion)`;

/** A column of a PostgreSQL table. */
export interface PostgresColumn extends TableColumn {
  /** An INSERT may not give it a value, though COPY could. */
  isGenerated: boolean;
  /** Its type without sizes, since a cast to them would cut a value that should be refused. */
  bareType: string;
}

/** Through ODBC, a boolean comes as text. */
const isTrue = (value: unknown): boolean => Number(value) !== 0;

export const listTables = async (run: Run): Promise<string[]> => (await run(TABLES)).rows.flat() as string[];

export async function describeTable(run: Run, table: string, schema: string): Promise<ServerTable | undefined> {
  const [found] = (await run(TABLE, [table, schema])).rows;
  if (!found) return undefined;
  const [oid, name, sql, isForeign, hasReferences, isOrdinary] = found as [string, string, string, ...number[]];
  const rows = (await run(COLUMNS, [oid])).rows as [string, number, number, string, string, ...number[]][];
  const keys = (await run(UNIQUE_KEYS, [oid])).rows;
  const isPlain = isTrue(isOrdinary) && !rows.some((row) => isTrue(row.at(-1)));
  return {
    name,
    sql,
    columns: rows.map(([column, typeId, modifier, type, bareType, notNull, primaryKey, isGenerated]) => ({
      ...columnOf(column, typeId, modifier),
      type: type
        .replace('character varying', 'varchar')
        .replace(/^character\b/, 'char')
        .replace(/ with(out)? time zone/, ''),
      notNull: isTrue(notNull),
      primaryKey: isTrue(primaryKey),
      refusesNull: false,
      bareType,
      isGenerated: isTrue(isGenerated),
    })),
    isPlain,
    isIndependent: isPlain && !isTrue(hasReferences),
    uniqueKeys: keys.map(([isOnValues, columns]) => ({
      isOnValues: isTrue(isOnValues),
      columns: JSON.parse(columns as string),
    })),
    cannotRollBack: isTrue(isForeign) ? 'it is a foreign table. Connect to the database that holds it' : undefined,
  };
}
