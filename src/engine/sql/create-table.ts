import { DOUBLE_DIGITS } from '../expression/values/decimal';
import { columnDatatype } from '../model/column-type';
import type { Column } from '../model/definition';
import { quoteName } from './quote';

interface Declaration {
  type: string;
  /** Conditions, by the words that say what a value must be. */
  rules: Record<string, string>;
}

const WHOLE_LIMITS: Record<string, [low: number, high: number]> = {
  'small integer': [-32768, 32767],
  integer: [-2147483648, 2147483647],
};

function declareDecimal(name: string, precision: number, scale: number): Declaration {
  const digits = precision - scale;
  const limit = `have at most ${digits} digits before the point`;
  if (precision > DOUBLE_DIGITS) {
    const wholeDigits = `instr(ltrim(${name}, '-0') || '.', '.') - 1`;
    return {
      type: `DECIMAL_TEXT(${precision},${scale})`,
      rules: {
        'be a number': `${name} GLOB '*[0-9]*' AND ltrim(${name}, '-') NOT GLOB '*[^0-9.]*'`,
        [limit]: `${wholeDigits} <= ${Math.max(digits, 0)}`,
      },
    };
  }
  // Text sorts after every number, so a range also keeps text out.
  if (!precision) return { type: 'NUMERIC', rules: { 'be a number': `${name} <= 9e999` } };
  return {
    type: `NUMERIC(${precision},${scale})`,
    rules: { [`be a number and ${limit}`]: `${name} > -1e${digits} AND ${name} < 1e${digits}` },
  };
}

function declare(column: Column, databaseType: string): Declaration {
  const name = quoteName(column.name);
  const { type, precision, scale } = columnDatatype(column, databaseType);
  switch (type) {
    case 'small integer':
    case 'integer': {
      const [low, high] = WHOLE_LIMITS[type];
      // An INTEGER that is the key would be given a value in place of a NULL. An INT is not.
      return { type: 'INT', rules: { [`be a number from ${low} to ${high}`]: `${name} BETWEEN ${low} AND ${high}` } };
    }
    case 'bigint':
      return { type: 'BIGINT', rules: { 'be a whole number': `typeof(${name}) IN ('integer', 'null')` } };
    case 'decimal':
      return declareDecimal(name, precision, scale);
    case 'double':
    case 'real':
      return { type: 'DOUBLE', rules: { 'be a number': `${name} <= 9e999` } };
    case 'date/time':
      return {
        type: databaseType !== 'Oracle' && /^date$/i.test(column.type) ? 'DATE_TEXT' : 'DATETIME_TEXT',
        rules: { 'be a date written YYYY-MM-DD HH:MM:SS': `${name} LIKE '____-__-__ __:__:__%'` },
      };
    case 'binary':
      return {
        type: 'BLOB',
        rules: precision ? { [`have at most ${precision} bytes`]: `length(${name}) <= ${precision}` } : {},
      };
    default:
      if (!precision) return { type: 'TEXT', rules: {} };
      return {
        type: `${/^n?char(acter)?$/i.test(column.type) ? 'CHAR' : 'VARCHAR'}(${precision})`,
        rules: { [`have at most ${precision} characters`]: `length(${name}) <= ${precision}` },
      };
  }
}

export const declaredType = (column: Column, databaseType: string): string => declare(column, databaseType).type;

/** A column as CREATE TABLE and ADD COLUMN take it. SQLite's error quotes the name of the check that failed. */
export function columnSql(column: Column, databaseType: string): string {
  const { type, rules } = declare(column, databaseType);
  const checks = Object.entries(rules).map(
    ([rule, condition]) => `CONSTRAINT ${quoteName(`${column.name} must ${rule}`)} CHECK (${condition})`,
  );
  return [quoteName(column.name), type, ...(column.notNull || column.primaryKey ? ['NOT NULL'] : []), ...checks].join(
    ' ',
  );
}

/** A SQLite table that rejects what the definition's own database would. An identity key numbers its own rows. */
export function createTableSql(table: string, columns: Column[], databaseType: string, hasIdentity = false): string {
  const lines = columns.map((column) =>
    hasIdentity && column.primaryKey ? `${quoteName(column.name)} INTEGER` : columnSql(column, databaseType),
  );
  const key = columns.filter((column) => column.primaryKey).map((column) => quoteName(column.name));
  if (key.length) lines.push(`PRIMARY KEY (${key.join(', ')})`);
  return `CREATE TABLE ${quoteName(table)} (\n  ${lines.join(',\n  ')}\n)`;
}
