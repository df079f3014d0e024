import { quoteName } from '../../sql/quote';
import { POSTGRES } from '../postgres/dialect';
import type { ServerDialect } from '../server/dialects';
import { SAVEPOINTS } from '../server/savepoint';

/** A database behind ODBC. The odbc package cannot ask which it is, so each has a query that only it answers. */
export interface Product extends ServerDialect {
  /** Gives the current schema. */
  probe: string;
  /** For the connection string. */
  options?: string;
  /** Run once, so that dates and numbers are spelled one way. */
  settings?: string[];
  readOnly?: string;
  /** Only with one row a fetch is long text read whole by every driver. */
  fetchRows?: number;
  /** The bytes set aside for each long text, where the driver is known to give a longer one in pieces. */
  textRoom?: number;
  /** The type as which a decimal keeps every digit. */
  decimalText: string;
  /** The sizes that the driver gives for a type are its own, and not the column's. */
  isUnsized?(type: string, size: number, digits: number | null): boolean;
  /** Counts the triggers and self-references of the table `?1`. Where there are none, many rows go in one INSERT. */
  triggers?: string;
}

/** What is assumed of a database that is not known. With no savepoint, a row that it refuses fails the session. */
export const STANDARD: Product = {
  name: 'odbc',
  databaseType: 'ODBC',
  probe: '',
  quote: quoteName,
  fold: (word) => word.toUpperCase(),
  byCodePoint: (text) => text,
  comparison: ({ name }, operator, number) => `${quoteName(name)} ${operator} ?${number}`,
  types: {
    bigint: 'BIGINT',
    double: 'DOUBLE PRECISION',
    date: 'TIMESTAMP',
    binary: 'BLOB',
    anyDecimal: 'DECIMAL(31,10)',
    varchar: (length) => `VARCHAR(${length})`,
    longestVarchar: 4000,
    longText: 'CLOB',
  },
  errorEndsTransaction: true,
  definitionsCommit: true,
  decimalText: 'VARCHAR(80)',
};

export const PRODUCTS: Product[] = [
  {
    ...POSTGRES,
    name: 'odbc-postgres',
    literal: undefined,
    truncate: undefined,
    // A parameter would take the column's type, and a number that does not fit it would be an error.
    comparison: (column, operator, number, kind) =>
      POSTGRES.comparison(column, operator, number, kind).replace(/\?\d+$/, (value) =>
        kind === 'number' && column.type !== 'double' ? `CAST(${value} AS numeric)` : value,
      ),
    probe: 'SELECT pg_catalog.current_schema()',
    // It reads by a cursor, leaves errors to our savepoints, and gives text of any length whole.
    options:
      'UseDeclareFetch=1;Fetch=2000;Protocol=7.4-0;LFConversion=0;MaxVarcharSize=1;UnknownsAsLongVarchar=1;ByteaAsLongVarBinary=1',
    settings: ['SET TimeZone = UTC'],
    readOnly: 'SET TRANSACTION READ ONLY',
    fetchRows: 500,
    textRoom: 256,
    decimalText: 'text',
    isUnsized: (type, size, digits) => (type === 'numeric' ? size === 28 && digits === 6 : size === 8190),
    triggers:
      'SELECT count(*) FROM pg_trigger WHERE tgrelid = CAST(?1 AS text)::regclass AND (NOT tgisinternal OR tgconstrrelid = tgrelid)',
  },
  {
    ...STANDARD,
    name: 'odbc-sql-server',
    databaseType: 'Microsoft SQL Server',
    fold: (word) => word,
    probe: 'SELECT SCHEMA_NAME()',
    types: {
      ...STANDARD.types,
      date: 'DATETIME2',
      binary: 'VARBINARY(MAX)',
      varchar: (length) => `NVARCHAR(${length})`,
      longText: 'NVARCHAR(MAX)',
    },
    // A savepoint does not start the driver's implicit transaction, and BEGIN starts two.
    savepoint: {
      set: (name) => `IF @@TRANCOUNT = 0 BEGIN BEGIN TRAN IF @@TRANCOUNT = 2 COMMIT TRAN END SAVE TRAN ${name}`,
      undo: (name) => `ROLLBACK TRAN ${name}`,
    },
    definitionsCommit: false,
    triggers: "SELECT COUNT(*) FROM sys.objects WHERE parent_object_id = OBJECT_ID(?1) AND type IN ('TR', 'F')",
  },
  {
    ...STANDARD,
    name: 'odbc-oracle',
    databaseType: 'Oracle',
    probe: "SELECT SYS_CONTEXT('USERENV', 'CURRENT_SCHEMA') FROM DUAL",
    settings: [
      "ALTER SESSION SET NLS_DATE_FORMAT = 'YYYY-MM-DD HH24:MI:SS' NLS_TIMESTAMP_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FF' NLS_NUMERIC_CHARACTERS = '.,'",
    ],
    readOnly: 'SET TRANSACTION READ ONLY',
    types: {
      ...STANDARD.types,
      bigint: 'NUMBER(19)',
      double: 'BINARY_DOUBLE',
      anyDecimal: 'NUMBER',
      varchar: (length) => `VARCHAR2(${length} CHAR)`,
    },
    savepoint: SAVEPOINTS,
    errorEndsTransaction: false,
  },
  {
    ...STANDARD,
    name: 'odbc-db2',
    databaseType: 'DB2',
    probe: 'SELECT RTRIM(CURRENT SCHEMA) FROM SYSIBM.SYSDUMMY1',
    savepoint: { ...SAVEPOINTS, set: (name) => `SAVEPOINT ${name} ON ROLLBACK RETAIN CURSORS` },
    errorEndsTransaction: false,
    definitionsCommit: false,
  },
  { ...STANDARD, name: 'odbc-teradata', databaseType: 'Teradata', probe: 'SEL DATABASE' },
];
