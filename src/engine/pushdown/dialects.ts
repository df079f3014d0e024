import { sparkText } from '../connectors/cluster/dialects';
import type { DialectName } from '../expression/sql-form';
import { backticks, quoteName, quoteText } from '../sql/quote';

/** How one kind of database spells what every plan needs. A function's own spellings are in its catalogue entry. */
export interface Dialect {
  name: DialectName;
  title: string;
  /** It has no transactions, no temporary tables and no order of rows, and the engine cannot take over from it. */
  isCluster: boolean;
  types: Record<'string' | 'whole' | 'double' | 'date', string>;
  quote(name: string): string;
  literal(text: string): string;
  /** Text that is compared and sorted by code point. */
  binary(code: string): string;
  concat(a: string, b: string): string;
  length(code: string): string;
  /** Of two whole numbers, cut towards zero. */
  divide(a: string, b: string): string;
  /** Equal, or both NULL. */
  same(a: string, b: string): string;
  /** Ends a query that must not be merged into the one that reads it. */
  fence: string;
  createStage(name: string): string;
  dropStage(name: string): string;
}

const STANDARD = {
  isCluster: false,
  quote: quoteName,
  literal: quoteText,
  binary: (code) => code,
  concat: (a, b) => `(${a} || ${b})`,
  length: (code) => `LENGTH(${code})`,
  divide: (a, b) => `(${a} / ${b})`,
  same: (a, b) => `${a} IS NOT DISTINCT FROM ${b}`,
  fence: '',
  createStage: (name) => `CREATE TEMPORARY TABLE ${name} AS`,
  dropStage: (name) => `DROP TABLE IF EXISTS ${name}`,
} satisfies Partial<Dialect>;

/** Whether a backslash escapes depends on a setting, so text that has one is written in hexadecimal. */
function mysqlLiteral(text: string): string {
  const hex = Array.from(new TextEncoder().encode(text), (byte) => byte.toString(16).padStart(2, '0'));
  return `_utf8mb4${text.includes('\\') ? ` X'${hex.join('')}'` : quoteText(text)} COLLATE utf8mb4_nopad_bin`;
}

export const DIALECTS: Record<DialectName, Dialect> = {
  sqlite: {
    ...STANDARD,
    name: 'sqlite',
    title: 'SQLite',
    types: { string: 'TEXT', whole: 'INTEGER', double: 'REAL', date: 'TEXT' },
    binary: (code) => `${code} COLLATE BINARY`,
    same: (a, b) => `${a} IS ${b}`,
    fence: ' LIMIT -1 OFFSET 0',
  },
  postgres: {
    ...STANDARD,
    name: 'postgres',
    title: 'PostgreSQL',
    types: { string: 'TEXT', whole: 'BIGINT', double: 'DOUBLE PRECISION', date: 'TIMESTAMP' },
    literal: (text) => (text.includes('\\') ? `E${quoteText(text.replaceAll('\\', '\\\\'))}` : quoteText(text)),
    binary: (code) => `${code} COLLATE "C"`,
    fence: ' OFFSET 0',
  },
  mysql: {
    ...STANDARD,
    name: 'mysql',
    title: 'MySQL',
    types: { string: 'CHAR', whole: 'SIGNED', double: 'DOUBLE', date: 'DATETIME(6)' },
    quote: backticks,
    literal: mysqlLiteral,
    binary: (code) => `CONVERT(${code} USING utf8mb4) COLLATE utf8mb4_nopad_bin`,
    concat: (a, b) => `CONCAT(${a}, ${b})`,
    length: (code) => `CHAR_LENGTH(${code})`,
    divide: (a, b) => `(${a} DIV ${b})`,
    same: (a, b) => `${a} <=> ${b}`,
    fence: ' LIMIT 9223372036854775807',
    // Without the word, the statement would commit.
    dropStage: (name) => `DROP TEMPORARY TABLE IF EXISTS ${name}`,
  },
  trino: {
    ...STANDARD,
    name: 'trino',
    title: 'Trino',
    isCluster: true,
    types: { string: 'VARCHAR', whole: 'BIGINT', double: 'DOUBLE', date: 'TIMESTAMP(6)' },
    createStage: (name) => `CREATE TABLE ${name} AS`,
  },
  spark: {
    ...STANDARD,
    name: 'spark',
    title: 'Spark',
    isCluster: true,
    types: { string: 'STRING', whole: 'BIGINT', double: 'DOUBLE', date: 'TIMESTAMP_NTZ' },
    quote: backticks,
    literal: sparkText,
    divide: (a, b) => `(${a} DIV ${b})`,
    createStage: (name) => `CREATE TABLE ${name} USING parquet AS`,
  },
};

/** One key of an ORDER BY. */
export function ordered({ name }: Dialect, code: string, descending = false, nullsLow = false): string {
  const key = descending ? `${code} DESC` : code;
  const nullsFirst = descending !== nullsLow;
  if (name === 'mysql') return `${code} IS ${nullsFirst ? 'NOT ' : ''}NULL, ${key}`;
  return `${key} NULLS ${nullsFirst ? 'FIRST' : 'LAST'}`;
}
