/** The rules in which databases differ, for SQL that reads the same. */
export interface Dialect {
  family: 'oracle' | 'sql-server' | 'db2' | 'other';
  /** Of the others, those that have rules of their own. */
  product?: 'postgres' | 'mysql';
  /** The empty string is NULL, and `||` passes over NULL. */
  emptyIsNull: boolean;
  nullsSortHigh: boolean;
  /** What 7 / 2 is. Behind ODBC there may be a database of either kind. */
  wholeDivision: 'exact' | 'truncated' | 'unknown';
  ignoresCase: boolean;
  /** Text of any type is compared without its trailing blanks, and not only CHAR columns. */
  ignoresPadding: boolean;
  /** 2.7 cast to a whole number is 3, and not 2. */
  castRounds: boolean;
}

const STANDARD: Dialect = {
  family: 'other',
  emptyIsNull: false,
  nullsSortHigh: false,
  wholeDivision: 'truncated',
  ignoresCase: false,
  ignoresPadding: false,
  castRounds: false,
};

const SQL_SERVER: Dialect = { ...STANDARD, family: 'sql-server', ignoresCase: true, ignoresPadding: true };
const POSTGRESQL: Dialect = { ...STANDARD, product: 'postgres', nullsSortHigh: true, castRounds: true };

const ORACLE: Dialect = {
  ...POSTGRESQL,
  family: 'oracle',
  product: undefined,
  emptyIsNull: true,
  wholeDivision: 'exact',
};

const DIALECTS = new Map<string, Dialect>([
  ['oracle', ORACLE],
  ['microsoft sql server', SQL_SERVER],
  ['sybase', { ...SQL_SERVER, ignoresCase: false }],
  ['db2', { ...STANDARD, family: 'db2', nullsSortHigh: true, ignoresPadding: true }],
  ['teradata', { ...STANDARD, ignoresCase: true, ignoresPadding: true }],
  ['netezza', { ...STANDARD, castRounds: true }],
  ['postgresql', POSTGRESQL],
  ['greenplum', POSTGRESQL],
  ['mysql', { ...STANDARD, product: 'mysql', wholeDivision: 'exact', ignoresCase: true, castRounds: true }],
]);

export const dialectOf = (databaseType: string): Dialect =>
  DIALECTS.get(databaseType.toLowerCase()) ?? { ...STANDARD, wholeDivision: 'unknown' };

/** CONCAT, GREATEST and LEAST pass over a NULL. */
export const skipsNull = ({ family, product }: Dialect): boolean => family === 'sql-server' || product === 'postgres';

/** SQLite's DISTINCT and UNION would tell apart texts that are one here. */
export const foldsText = ({ ignoresCase, ignoresPadding }: Dialect): boolean => ignoresCase || ignoresPadding;

export const needsTranslation = (databaseType: string): boolean => !/^(SQLite)?$/i.test(databaseType);
