import { canonicalBigint, DOUBLE_DIGITS } from '../../expression/values/decimal';
import type { Storage } from '../../sql/declared-type';
import { joinTokens, tokenize } from '../../sql/tokens';
import type { TableColumn } from '../database';
import type { NativeResult } from './native-connection';

/** ODBC's codes for types, under the name that a definition gives them. */
const TYPES: [name: string, storage: Storage, codes: number[]][] = [
  ['varchar', 'text', [1, 12, -1, -8, -9, -10]],
  ['decimal', 'decimal', [2, 3]],
  ['integer', 'number', [4, 5, -6]],
  ['bigint', 'number', [-5]],
  ['double', 'number', [6, 7, 8]],
  ['timestamp', 'date', [9, 11, 91, 93]],
  ['varbinary', 'binary', [-2, -3, -4]],
];

export function columnOf(name: string, code: number): TableColumn {
  const [type, storage] = TYPES.find(([, , codes]) => codes.includes(code)) ?? ['', 'unknown'];
  return { name, type, storage };
}

export const readRows = (rows: unknown[][]): unknown[][] =>
  rows.map((row) =>
    row.map((value) =>
      typeof value === 'bigint' ? canonicalBigint(value) : value instanceof ArrayBuffer ? new Uint8Array(value) : value,
    ),
  );

/** The odbc package reads a decimal as a double. Gives the query with the long ones as text, if it has any. */
export function exactQuery(sql: string, columns: NativeResult['columns'], decimalText: string): string | undefined {
  const isLong = columns.map(
    ({ dataType, columnSize }) =>
      columnOf('', dataType).storage === 'decimal' && !(columnSize > 0 && columnSize <= DOUBLE_DIGITS),
  );
  if (!isLong.includes(true)) return undefined;
  // Not every database lets one WITH stand inside another, so ours joins the query's own.
  const tokens = tokenize(sql);
  let depth = 0;
  const main = tokens.findIndex(({ text }) => {
    depth += Number(text === '(') - Number(text === ')');
    return depth === 0 && /^SELECT$/i.test(text);
  });
  const start = /^WITH$/i.test(tokens.find(({ kind }) => kind !== 'blank')?.text ?? '') ? Math.max(main, 0) : 0;
  const names = columns.map((_, index) => `c${index}`);
  const list = names.map((name, index) => (isLong[index] ? `CAST(${name} AS ${decimalText})` : name));
  const head = start ? `${joinTokens(tokens.slice(0, start))},` : 'WITH';
  return `${head} portside_exact (${names}) AS (${joinTokens(tokens.slice(start))}\n) SELECT ${list} FROM portside_exact`;
}
