import { PortsideError } from '../../model/error';
import { caseOnBytes } from '../on-bytes';
import { chain, concatenation } from '../operators';
import { RowError } from '../row-error';
import type { SqlForm, SqlWriter } from '../sql-form';
import { literalTerm, type Term } from '../term';
import type { Value } from '../value';
import { advance, characterCount, cutText, lowerCase, underFlag, upperCase } from '../values/strings';
import type { FunctionDefinition } from './definition';

/** The largest precision of a string or binary port. */
export const MAX_PRECISION = 104_857_600;

const noLonger = (text: Value): number | undefined => text.maxLength;

const constantLength = (length?: Value): number | undefined =>
  typeof length?.constant?.value === 'number' ? Math.max(0, length.constant.value) : undefined;

function substring(text: string, start: number, length = Number.POSITIVE_INFINITY): string {
  const from = advance(text, 0, Math.max(0, start < 0 ? characterCount(text) + start : start - 1));
  return length > 0 ? text.slice(from, advance(text, from, length)) : '';
}

const substringSql: SqlForm = (sql, [string, start, length]) => {
  const [text, from] = [sql.code(string), sql.constant<number>(start)];
  const first =
    from < 0 ? `${sql.spell('GREATEST', { sqlite: 'MAX' })}(${sql.length(text)} - ${-from - 1}, 1)` : Math.max(from, 1);
  const maxLength = length && Math.max(sql.constant<number>(length), 0);
  return { kind: 'string', maxLength, code: `SUBSTR(${text}, ${first}${length ? `, ${maxLength}` : ''})` };
};

const positionSql: SqlForm = (sql, [string, search, ...rest]) => {
  if (rest.some((operand) => sql.constant(operand) !== 1)) sql.refuse('it has a start or an occurrence');
  const [text, sought] = [sql.code(string), sql.code(search)];
  const found = sql.spell(`POSITION(${sought} IN ${text})`, { sqlite: `INSTR(${text}, ${sought})` });
  return `CASE WHEN ${sought} = '' AND ${text} IS NOT NULL THEN 0 ELSE ${found} END`;
};

function position(text: string, search: string, start = 1, occurrence = 1): number {
  if (occurrence <= 0)
    throw new PortsideError('argument', `INSTR's occurrence is ${occurrence}. It must be 1 or more.`);
  const skipped = start < 0 ? characterCount(text) + start : Math.max(0, start - 1);
  if (search === '' || skipped < 0) return 0;
  const step = start < 0 ? -1 : 1;
  let index = advance(text, 0, skipped) - step;
  for (let left = occurrence; left > 0; left--) {
    if (index + step < 0) return 0;
    index = start < 0 ? text.lastIndexOf(search, index + step) : text.indexOf(search, index + step);
    if (index < 0) return 0;
  }
  return characterCount(text, index) + 1;
}

const padding = (name: string, side: 'left' | 'right'): FunctionDefinition => ({
  name,
  summary: `Pads a string on the ${side} to a length, with blanks by default. A longer string keeps its first characters. A negative length gives NULL.`,
  parameters: { string: 'string', length: 'integer', 'pad?': 'string' },
  returns: 'string',
  fails: true,
  maxLength: (_, length) => constantLength(length),
  evaluate(text: string, length: number, pad: string = ' ') {
    if (length < 0) return null;
    if (length > MAX_PRECISION) return new RowError('argument', `${name} cannot make ${length} characters.`);
    const missing = length - characterCount(text);
    if (missing <= 0 || pad === '') return cutText(text, length);
    const fill = cutText(pad.repeat(Math.ceil(missing / characterCount(pad))), missing);
    return side === 'left' ? fill + text : text + fill;
  },
  sql(sql, [string, size, pad]) {
    const [text, maxLength] = [sql.code(string), sql.constant<number>(size)];
    if (maxLength < 1 || maxLength > 4000 || (pad && sql.constant(pad) === ''))
      sql.refuse('its length or pad is unusual');
    const by = pad ? sql.code(pad) : "' '";
    const fill = `SUBSTR(REPLACE(HEX(ZEROBLOB(${maxLength})), '00', ${by}), 1, MAX(${maxLength} - LENGTH(${text}), 0))`;
    const sqlite = `SUBSTR(${side === 'left' ? `${fill} || ${text}` : `${text} || ${fill}`}, 1, ${maxLength})`;
    return { kind: 'string', maxLength, code: sql.spell(`${name}(${text}, ${maxLength}, ${by})`, { sqlite }) };
  },
});

const widthAt = (text: string, index: number): number => ((text.codePointAt(index) ?? 0) > 0xffff ? 2 : 1);

/** With no set, the space and its double-byte form. */
function isInSet(text: string, index: number, width: number, set: string | undefined): boolean {
  if (set !== undefined) return set.includes(text.slice(index, index + width));
  return text.charCodeAt(index) === 32 || text.charCodeAt(index) === 0x3000;
}

function trimLeft(text: string, set?: string): string {
  let start = 0;
  while (start < text.length && isInSet(text, start, widthAt(text, start), set)) start += widthAt(text, start);
  return text.slice(start);
}

function trimRight(text: string, set?: string): string {
  let end = text.length;
  while (end > 0) {
    const width = end > 1 ? widthAt(text, end - 2) : 1;
    if (!isInSet(text, end - width, width, set)) break;
    end -= width;
  }
  return text.slice(0, end);
}

function replaceCharacters(flag: number | null, text: string | null, set: string | null, by: string | null): unknown {
  if (text === null || !set) return text;
  const [compared, members] = [underFlag(text, flag), underFlag(set, flag)];
  const replacement = cutText(by ?? '', 1);
  let result = '';
  let done = 0;
  for (let index = 0, width = 1; index < text.length; index += width) {
    width = widthAt(text, index);
    if (!isInSet(compared, index, width, members)) continue;
    result += text.slice(done, index) + replacement;
    done = index + width;
  }
  return result + text.slice(done);
}

/** Later strings are looked for only in the text between the matches of earlier ones. */
function replaceFrom(flag: number | null, text: string, olds: (string | null)[], turn: number, by: string): string {
  if (turn === olds.length || text === '') return text;
  const compared = underFlag(text, flag);
  const old = underFlag(olds[turn] ?? '', flag);
  let result = '';
  let done = 0;
  for (let index = old ? compared.indexOf(old) : -1; index >= 0; index = compared.indexOf(old, done)) {
    result += replaceFrom(flag, text.slice(done, index), olds, turn + 1, by) + by;
    done = index + old.length;
  }
  return result + replaceFrom(flag, text.slice(done), olds, turn + 1, by);
}

function replaceStrings(flag: number | null, text: string | null, ...strings: (string | null)[]): string | null {
  const replacement = strings.pop() ?? '';
  return text === null ? null : replaceFrom(flag, text, strings, 0, replacement);
}

function replaceSql(sql: SqlWriter, flag: Term, text: Term, olds: string[], by: Term, size?: number): string {
  if (!sql.constant(flag)) sql.refuse('it ignores case');
  const replacement = [...((sql.value(by).among?.[0] === null ? '' : sql.constant<string>(by)) as string)]
    .slice(0, size)
    .join('');
  if (olds.length > 1 && olds.includes(replacement)) sql.refuse('it replaces a character with one that it seeks');
  const literal = (value: string): string => sql.code(literalTerm('string', value));
  return olds.reduce(
    (code, old) => (old ? `REPLACE(${code}, ${literal(old)}, ${literal(replacement)})` : code),
    sql.code(text),
  );
}

/** Databases agree with the engine, and with each other, only on the case of ASCII letters. */
const caseSql =
  (name: string): SqlForm =>
  (sql, [string]) => {
    const { code, maxLength } = sql.value(string);
    const bytes = sql.spell(`OCTET_LENGTH(${code})`, { trino: `LENGTH(TO_UTF8(${code}))` });
    sql.doubts(`${bytes} > ${sql.length(code)}`, `${name} meets text that is not ASCII`);
    return { kind: 'string', maxLength, code: `${name}(${code})` };
  };

const capitalize = (text: string): string =>
  lowerCase(text).replace(/(?<![\p{L}\p{N}\p{M}])\p{L}/gu, (letter) => upperCase(letter));

const fromText = (name: string, summary: string, evaluate: (text: string) => string): FunctionDefinition => ({
  name,
  summary,
  parameters: { string: 'string' },
  returns: 'string',
  maxLength: noLonger,
  evaluate,
});

const firstCode = (name: string): FunctionDefinition => ({
  name,
  summary: 'The Unicode value of the first character, or 0 for an empty string.',
  parameters: { string: 'string' },
  returns: 'integer',
  evaluate: (text: string) => text.codePointAt(0) ?? 0,
});

const trimming = (name: string, end: string, evaluate: typeof trimLeft): FunctionDefinition => ({
  name,
  summary: `Drops ${end} spaces, or ${end} characters for as long as each is in the set.`,
  parameters: { string: 'string', 'set?': 'string' },
  returns: 'string',
  maxLength: noLonger,
  evaluate,
  sql(sql, [string, set]) {
    const { code, maxLength } = sql.value(string);
    const members = set ? sql.constant<string>(set) : ' \u3000';
    const literal = (text: string): string => sql.code(literalTerm('string', text));
    const run = `[${[...members].map((each) => `\\x{${each.codePointAt(0)?.toString(16)}}`).join('')}]+`;
    const [side, pattern] = name === 'LTRIM' ? ['LEADING', `^${run}`] : ['TRAILING', `${run}\\z`];
    const trimmed = sql.spell(`TRIM(${side} ${literal(members)} FROM ${code})`, {
      sqlite: `${name}(${code}, ${literal(members)})`,
      mysql: `REGEXP_REPLACE(${code}, ${literal(pattern)}, '')`,
    });
    return { kind: 'string', maxLength, code: members ? trimmed : code };
  },
});

export const characterFunctions: FunctionDefinition[] = [
  firstCode('ASCII'),
  firstCode('CHRCODE'),
  {
    name: 'CHR',
    summary: 'The character with a Unicode value. CHR(39) is the single quote.',
    parameters: { code: 'integer' },
    returns: 'string',
    fails: true,
    maxLength: () => 1,
    evaluate: (code: number) =>
      code < 0 || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff)
        ? new RowError('argument', `No character has the code ${code}.`)
        : String.fromCodePoint(code),
  },
  {
    name: 'CONCAT',
    summary: 'Joins two strings, and skips one that is NULL.',
    parameters: { first: 'string', second: 'string' },
    returns: 'string',
    nulls: 'passed-in',
    build: ({ operands: [first, second] }) => chain(first, [concatenation(second)]),
  },
  fromText('INITCAP', 'Capitalises each run of letters and digits, and puts the rest of it in lower case.', capitalize),
  {
    name: 'INSTR',
    summary:
      'The position of a string in another, from 1, or 0. A negative start counts from the end and searches leftwards. The comparison is always binary.',
    parameters: {
      string: 'string',
      search: 'string',
      'start?': 'integer',
      'occurrence?': 'integer',
      'comparison?': 'integer',
    },
    returns: 'integer',
    fails: true,
    evaluate: position,
    sql: positionSql,
  },
  {
    name: 'LENGTH',
    summary: 'The number of characters, trailing blanks included.',
    parameters: { string: 'string' },
    returns: 'integer',
    evaluate: characterCount,
    sql: (sql, [string]) => sql.length(sql.code(string)),
  },
  { ...fromText('LOWER', 'Lower case.', lowerCase), onBytes: caseOnBytes(lowerCase, 'A'), sql: caseSql('LOWER') },
  { ...fromText('UPPER', 'Upper case.', upperCase), onBytes: caseOnBytes(upperCase, 'a'), sql: caseSql('UPPER') },
  padding('LPAD', 'left'),
  padding('RPAD', 'right'),
  trimming('LTRIM', 'leading', trimLeft),
  trimming('RTRIM', 'trailing', trimRight),
  {
    name: 'REPLACECHR',
    summary:
      'Replaces each character of the set with the first character of `new`, or removes it if `new` is empty or NULL. A flag of 0 or NULL ignores case.',
    parameters: { case_flag: 'double', string: 'string', set: 'string', new: 'string' },
    returns: 'string',
    nulls: 'passed-in',
    maxLength: (_, text) => text.maxLength,
    evaluate: replaceCharacters,
    sql: (sql, [flag, text, set, by]) => replaceSql(sql, flag, text, [...sql.constant<string>(set)], by, 1),
  },
  {
    name: 'REPLACESTR',
    summary:
      'Replaces each old string, earlier ones first, or removes it if `new` is empty or NULL. A flag of 0 or NULL ignores case.',
    parameters: { case_flag: 'double', string: 'string', '...old': 'string', new: 'string' },
    returns: 'string',
    nulls: 'passed-in',
    evaluate: replaceStrings,
    sql: (sql, [flag, text, old, by, ...more]) =>
      more.length ? sql.refuse('it seeks several strings') : replaceSql(sql, flag, text, [sql.constant(old)], by),
  },
  fromText('REVERSE', 'The characters in reverse order.', (text) => [...text].reverse().join('')),
  {
    name: 'SUBSTR',
    summary: 'Part of a string. The start counts from 1, or from the end if it is negative.',
    parameters: { string: 'string', start: 'integer', 'length?': 'integer' },
    returns: 'string',
    maxLength: (text, _, length) => constantLength(length) ?? text.maxLength,
    evaluate: substring,
    sql: substringSql,
  },
];
