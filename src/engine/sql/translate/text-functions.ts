import { skipsNull } from '../dialect';
import { concatenate, paddedText } from './arithmetic';
import { asNumber, asText } from './convert';
import { define, keepingOrigin, type SqlFunction, viaRoutine } from './define-function';
import { refuse } from './refuse';
import type { Scope } from './scope';
import { routine, type SqlValue, whole } from './sql-value';

function slice(standard: 'substr' | 'substring', operands: SqlValue[], scope: Scope): SqlValue {
  const name = scope.translation.dialect.product === 'mysql' ? 'mysql_substr' : standard;
  const result = viaRoutine(name, ['text', 'number', 'number?'], 'text').write(operands, scope);
  const [{ origin }, start, length] = operands;
  if (!origin || !(Number(start.literal) >= 0)) return result;
  const offset = (origin.start ?? 0) + Math.max(Number(start.literal) - 1, 0);
  return {
    ...result,
    origin: { ...origin, start: offset, length: length?.literal ? Number(length.literal) : undefined },
  };
}

/** Where the database ignores case, so does its search. */
function find(text: SqlValue, sought: SqlValue, rest: SqlValue[], scope: Scope): SqlValue {
  const { family, product, ignoresCase } = scope.translation.dialect;
  const fold = (value: SqlValue): SqlValue =>
    ignoresCase && (family === 'sql-server' || product)
      ? { sql: routine('upper', asText(value, scope).sql), type: 'text' }
      : value;
  return viaRoutine('instr', ['text', 'text', 'number?', 'number?'], 'integer').write(
    [fold(text), fold(sought), ...rest],
    scope,
  );
}

function replace([text, sought, replacement]: SqlValue[], scope: Scope): SqlValue {
  const { emptyIsNull, ignoresCase, family } = scope.translation.dialect;
  const part = (value: SqlValue | undefined): SqlValue => {
    const sql = value ? asText(value, scope).sql : "''";
    return { sql: emptyIsNull ? `ifnull(${sql}, '')` : sql, type: 'text' };
  };
  const operands = [text, part(sought), part(replacement), whole(Number(ignoresCase && family === 'sql-server'))];
  return viaRoutine('replace', ['text', 'text', 'text', 'number'], 'text').write(operands, scope);
}

function toChar([value, format]: SqlValue[], scope: Scope): SqlValue {
  if (!format) return asText(value, scope);
  const isDate = value.type === 'date' || (value.type === 'unknown' && /YY|MM|DD|HH/i.test(format.literal ?? ''));
  const formatter = isDate
    ? viaRoutine('format_date', ['date', 'text'], 'text')
    : viaRoutine('format_number', ['number', 'text'], 'text');
  return formatter.write([value, format], scope);
}

const trim = (name: 'ltrim' | 'rtrim' | 'trim'): SqlFunction =>
  keepingOrigin(
    define(1, 2, (operands, scope) => {
      // MySQL takes off the whole string, and not each of its characters.
      if (operands[1] && operands[1].literal?.length !== 1 && scope.translation.dialect.product === 'mysql')
        refuse("MySQL's TRIM of several characters");
      return viaRoutine(name, ['text', 'text?'], 'text').write(operands, scope);
    }),
  );
const upper = keepingOrigin(viaRoutine('upper', ['text'], 'text'));
const lower = keepingOrigin(viaRoutine('lower', ['text'], 'text'));
const length = viaRoutine('length', ['text'], 'integer');
const character = viaRoutine('chr', ['number'], 'text');
const repeat = define(2, 2, ([text, count], scope) => {
  // A negative count gives NULL in SQL Server, and no text in PostgreSQL and MySQL.
  const times: SqlValue = scope.translation.dialect.product
    ? { sql: `max(${routine('round', asNumber(count, scope).sql)}, 0)`, type: 'number' }
    : count;
  return viaRoutine('repeat', ['text', 'number'], 'text').write([text, times], scope);
});
const instr = define(2, 4, ([text, sought, ...rest], scope) => find(text, sought, rest, scope));
const locate = define(2, 3, ([sought, text, ...rest], scope) => find(text, sought, rest, scope));

export const TEXT_FUNCTIONS: Record<string, SqlFunction> = {
  UPPER: upper,
  UCASE: upper,
  LOWER: lower,
  LCASE: lower,
  INITCAP: viaRoutine('initcap', ['text'], 'text'),
  TRIM: trim('trim'),
  BTRIM: trim('trim'),
  STRIP: { ...trim('trim'), most: 1 },
  LTRIM: trim('ltrim'),
  RTRIM: trim('rtrim'),
  LPAD: viaRoutine('lpad', ['text', 'number', 'text?'], 'text'),
  RPAD: viaRoutine('rpad', ['text', 'number', 'text?'], 'text'),
  LENGTH: define(1, 1, ([value], scope) =>
    scope.translation.dialect.product === 'mysql'
      ? { sql: `octet_length(${paddedText(value, scope)})`, type: 'integer' }
      : length.write([value], scope),
  ),
  CHAR_LENGTH: length,
  CHARACTER_LENGTH: length,
  LEN: define(1, 1, ([value], scope) => ({ sql: `length(rtrim(${asText(value, scope).sql}))`, type: 'integer' })),
  SUBSTR: define(2, 3, (operands, scope) =>
    slice(scope.translation.dialect.family === 'oracle' ? 'substr' : 'substring', operands, scope),
  ),
  SUBSTRING: define(2, 3, (operands, scope) => slice('substring', operands, scope)),
  LEFT: define(2, 2, ([text, count], scope) => slice('substring', [text, whole(1), count], scope)),
  RIGHT: viaRoutine('right', ['text', 'number'], 'text'),
  INSTR: instr,
  STRPOS: instr,
  POSSTR: instr,
  INDEX: instr,
  CHARINDEX: locate,
  LOCATE: locate,
  REPLACE: define(2, 3, replace),
  OREPLACE: define(2, 3, replace),
  TRANSLATE: define(3, 3, (operands, scope) => {
    const [text, a, b] = operands;
    const ordered = scope.translation.dialect.family === 'db2' ? [text, b, a] : operands;
    return viaRoutine('translate', ['text', 'text', 'text'], 'text').write(ordered, scope);
  }),
  REVERSE: viaRoutine('reverse', ['text'], 'text'),
  REPLICATE: repeat,
  REPEAT: repeat,
  SPACE: define(1, 1, ([count], scope) => repeat.write([{ sql: "' '", type: 'text' }, count], scope)),
  CONCAT: define(2, 254, (operands, scope) => {
    const { dialect } = scope.translation;
    return concatenate(operands, dialect.emptyIsNull || skipsNull(dialect), scope);
  }),
  ASCII: define(1, 1, (operands, scope) => {
    const { product } = scope.translation.dialect;
    return viaRoutine(product ? `${product}_ascii` : 'ascii', ['text'], 'integer').write(operands, scope);
  }),
  CHR: character,
  CHAR: define(1, 1, ([value], scope) => {
    const { family } = scope.translation.dialect;
    if (family === 'sql-server') return character.write([value], scope);
    // DB2 pads a number to a width that depends on its exact type.
    return family === 'db2' && (value.type === 'date' || value.type === 'text')
      ? asText(value, scope)
      : refuse('CHAR of this value');
  }),
  VARCHAR: define(1, 1, toChar),
  TO_CHAR: define(1, 2, toChar),
  VARCHAR_FORMAT: define(1, 2, toChar),
  REGEXP_LIKE: viaRoutine('regexp_like', ['text', 'text', 'text?'], 'integer'),
  REGEXP_SUBSTR: viaRoutine('regexp_substr', ['text', 'text', 'number?', 'number?', 'text?'], 'text'),
  REGEXP_REPLACE: define(2, 3, ([text, pattern, replacement], scope) =>
    viaRoutine('regexp_replace', ['text', 'text', 'text', 'number'], 'text').write(
      [
        text,
        pattern,
        { sql: `ifnull(${replacement?.sql ?? 'NULL'}, '')`, type: 'text' },
        whole(Number(scope.translation.dialect.product === 'postgres')),
      ],
      scope,
    ),
  ),
};
