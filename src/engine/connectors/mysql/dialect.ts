import { display } from '../../expression/values/display';
import { backticks, quoteText } from '../../sql/quote';
import type { ServerDialect } from '../server/dialects';
import { Numeral } from '../server/row-statements';
import { hexOf } from '../server/row-text';
import { SAVEPOINTS } from '../server/savepoint';

/** Well inside the smallest max_allowed_packet that servers ship with. */
export const PACKET_CHARACTERS = 2 ** 18;

/** Keys differ by case and accent, as they do on a stand-in. */
const EXACT_TEXT = 'CHARACTER SET utf8mb4 COLLATE utf8mb4_bin';

/** A longer number is cut to fit a decimal, with no error. As text, it is read as a double. */
const LONGEST_NUMERAL = 65;

export function literal(value: unknown): string {
  if (value === null) return 'NULL';
  if (value instanceof Uint8Array) return `X'${hexOf(value)}'`;
  const isNumeral = value instanceof Numeral && value.text.length <= LONGEST_NUMERAL;
  if (isNumeral || typeof value === 'bigint' || Number.isFinite(value)) return `${value}`;
  const text = display(value) as string;
  // What a backslash means depends on a mode that the user's SQL may set.
  return /[\\\0]/.test(text) ? `_utf8mb4 X'${hexOf(Buffer.from(text))}'` : quoteText(text);
}

export const MYSQL: ServerDialect = {
  name: 'mysql',
  databaseType: 'MySQL',
  quote: backticks,
  fold: (word) => word,
  byCodePoint: (text) => `CONVERT(${text} USING utf8mb4) COLLATE utf8mb4_bin`,
  // A decimal would be compared with text as a double.
  comparison: ({ name, type }, operator, number, kind) =>
    `${backticks(name)} ${operator} ${kind === 'number' && type !== 'double' ? `CAST(?${number} AS DECIMAL(65,30))` : `?${number}`}`,
  types: {
    bigint: 'BIGINT',
    double: 'DOUBLE',
    date: 'DATETIME(6)',
    binary: 'LONGBLOB',
    anyDecimal: 'DECIMAL(65,30)',
    varchar: (length) => `VARCHAR(${length}) ${EXACT_TEXT}`,
    // All of a row's VARCHARs share 64 kB.
    longestVarchar: 255,
    longText: `LONGTEXT ${EXACT_TEXT}`,
  },
  savepoint: SAVEPOINTS,
  errorEndsTransaction: false,
  definitionsCommit: true,
  literal,
};
