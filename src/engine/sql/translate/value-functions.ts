import { skipsNull } from '../dialect';
import { arithmetic } from './arithmetic';
import { cast } from './cast';
import { comparable, compare } from './compare';
import { alternatives, asNumber, asType } from './convert';
import { define, keepingOrigin, type SqlFunction, viaRoutine } from './define-function';
import { refuse } from './refuse';
import type { Scope } from './scope';
import { NULL, routine, type SqlValue, shapeOf, whole } from './sql-value';

const MANY = 255;

function choose(tests: string[], values: SqlValue[], scope: Scope): SqlValue {
  const { results, shape } = alternatives(values, scope);
  const branches = tests.map((test, index) => `WHEN ${test} THEN ${results[index].sql}`);
  return { ...shape, sql: `CASE ${branches.join(' ')} ELSE ${(results[tests.length] ?? NULL).sql} END` };
}

function coalesce(operands: SqlValue[], scope: Scope): SqlValue {
  const { results, shape } = alternatives(operands, scope);
  return { ...shape, sql: `coalesce(${results.map((result) => result.sql).join(', ')})` };
}

const nullIf = ([value, other]: SqlValue[], scope: Scope): SqlValue => ({
  ...shapeOf(value),
  sql: `iif(${compare(value, '=', other, scope).sql}, NULL, ${value.sql})`,
});

/** Unlike CASE, DECODE finds NULL equal to NULL. */
function decode([tested, ...rest]: SqlValue[], scope: Scope): SqlValue {
  const searches = rest.filter((_, index) => index % 2 === 0 && index < rest.length - 1);
  const results = rest.filter((_, index) => index % 2 === 1 || index === rest.length - 1);
  return choose(
    searches.map((search) => compare(tested, 'IS', search, scope).sql),
    results,
    scope,
  );
}

const extreme = (pick: 'greatest' | 'least'): SqlFunction =>
  define(1, MANY, (operands, scope) => {
    const { results, shape } = alternatives(operands, scope);
    const keys = comparable(results, scope);
    const skips = Number(skipsNull(scope.translation.dialect));
    return {
      ...shape,
      sql: routine(pick, skips, ...results.flatMap((result, index) => [result.sql, keys[index]])),
    };
  });

/** Its result has its argument's type. */
const sameNumber = (name: 'abs' | 'ceil' | 'floor' | 'round' | 'trunc', most = 1): SqlFunction =>
  define(1, most, (operands, scope) => {
    const numbers = operands.map((operand) => asNumber(operand, scope));
    const sql = routine(name, ...numbers.map((number) => number.sql));
    if (numbers[0].type === 'integer') return { sql: `CAST(${sql} AS INTEGER)`, type: 'integer' };
    return { sql, type: 'decimal', scale: name === 'ceil' || name === 'floor' ? 0 : numbers[0].scale };
  });

/** ROUND and TRUNC take a date or a number. */
const rounding = (name: 'round' | 'trunc'): SqlFunction =>
  keepingOrigin(
    define(1, 3, (operands, scope) => {
      if (operands[0].type === 'date')
        return viaRoutine(`${name}_date`, ['date', 'text?', 'text?'], 'date').write(operands, scope);
      // SQL Server's ROUND truncates when it has a third argument other than 0.
      const truncates = operands[2] && operands[2].literal !== '0';
      return sameNumber(truncates ? 'trunc' : name, 2).write(operands.slice(0, 2), scope);
    }),
  );

function toNumber([value, format]: SqlValue[], scope: Scope): SqlValue {
  const number = asNumber(value, scope);
  return format
    ? { ...number, sql: routine('read_number', value.sql, format.sql), type: 'decimal', stored: undefined }
    : number;
}

/** The replacement takes the type of the value, and is cut to its length. */
function isNull([value, replacement]: SqlValue[], scope: Scope): SqlValue {
  const result = coalesce([value, asType(replacement, value.type, scope)], scope);
  return value.length ? { ...result, sql: `substr(${result.sql}, 1, ${value.length})` } : result;
}

const toInteger = define(1, 1, ([value], scope) => ({
  sql: `CAST(${routine('trunc', asNumber(value, scope).sql)} AS INTEGER)`,
  type: 'integer',
}));

const toDecimal = define(2, 3, ([value, ...sizes], scope) =>
  cast(value, { Decimal: sizes.map(({ literal }) => literal ?? refuse('DECIMAL with a size that varies')) }, scope),
);

export const VALUE_FUNCTIONS: Record<string, SqlFunction> = {
  NVL: define(2, 2, coalesce),
  IFNULL: define(2, 2, coalesce),
  ISNULL: define(2, 2, isNull),
  COALESCE: define(2, MANY, coalesce),
  VALUE: define(2, MANY, coalesce),
  ZEROIFNULL: define(1, 1, ([value], scope) => coalesce([value, whole(0)], scope)),
  NVL2: define(3, 3, ([tested, ...results], scope) => choose([`${tested.sql} IS NOT NULL`], results, scope)),
  IIF: define(3, 3, ([test, ...results], scope) => choose([test.sql], results, scope)),
  NULLIF: define(2, 2, nullIf),
  NULLIFZERO: define(1, 1, ([value], scope) => nullIf([value, whole(0)], scope)),
  DECODE: define(3, MANY, decode),
  GREATEST: extreme('greatest'),
  LEAST: extreme('least'),
  TO_NUMBER: define(1, 2, toNumber),
  DECIMAL: toDecimal,
  DEC: toDecimal,
  INT: toInteger,
  INTEGER: toInteger,
  BIGINT: toInteger,
  ISNUMERIC: define(1, 1, ([value]) => ({ sql: `ifnull(${routine('is_number', value.sql)}, 0)`, type: 'integer' })),
  ABS: sameNumber('abs'),
  CEIL: sameNumber('ceil'),
  CEILING: sameNumber('ceil'),
  FLOOR: sameNumber('floor'),
  ROUND: rounding('round'),
  TRUNC: rounding('trunc'),
  TRUNCATE: rounding('trunc'),
  MOD: define(2, 2, ([a, b], scope) => {
    const result = arithmetic(a, 'Modulo', b, scope);
    if (scope.translation.dialect.family !== 'oracle') return result;
    return { ...result, sql: `iif(${asNumber(b, scope).sql} = 0, ${asNumber(a, scope).sql}, ${result.sql})` };
  }),
  SIGN: viaRoutine('sign', ['number'], 'integer'),
  POWER: viaRoutine('power', ['number', 'number'], 'decimal'),
  SQRT: viaRoutine('sqrt', ['number'], 'number'),
  EXP: viaRoutine('exp', ['number'], 'number'),
  LN: viaRoutine('ln', ['number'], 'number'),
};
