import { characterFunctions } from '../../expression/functions/character';
import { characterCount } from '../../expression/values/strings';
import { fail, type Stored, settled, wholeOf } from './stored';

const MOST_REPEATED = 1e7;

/** PowerCenter's function of that name. It takes whole numbers where SQLite hands over bigints and fractions. */
function catalogued<T = string>(name: string): (...operands: Stored[]) => T {
  const found = characterFunctions.find((definition) => definition.name === name);
  const { evaluate } = found as unknown as { evaluate: (...operands: unknown[]) => T };
  return (...operands) =>
    settled(evaluate(...operands.map((each) => (typeof each === 'string' ? each : wholeOf(each)))));
}

const part = catalogued('SUBSTR');
const position = catalogued<number>('INSTR');
const trimLeft = catalogued('LTRIM');
const trimRight = catalogued('RTRIM');
const replaceAll = catalogued('REPLACESTR');
const upper = catalogued('UPPER');

/** Oracle's gives nothing when it starts before the text does. */
const substr = (text: string, start: Stored, length: Stored = Infinity): string =>
  wholeOf(start) < -characterCount(text) ? '' : part(text, start, length);

/** The standard's: positions before the first count towards the length. */
function substring(text: string, start: Stored, length: Stored = Infinity): string {
  if (wholeOf(length) < 0) fail(`SUBSTRING or LEFT is given the length ${length}.`);
  return part(text, Math.max(wholeOf(start), 1), wholeOf(length) + Math.min(wholeOf(start) - 1, 0));
}

function translate(text: string, from: string, to: string): string {
  const [sought, replacements] = [[...from], [...to]];
  const replaced = (character: string): string => replacements[sought.indexOf(character)] ?? '';
  return Array.from(text, (character) => (sought.includes(character) ? replaced(character) : character)).join('');
}

function repeat(text: string, count: Stored): string | null {
  if (wholeOf(count) * text.length > MOST_REPEATED) fail(`A text repeated ${count} times is too long.`);
  return wholeOf(count) < 0 ? null : text.repeat(wholeOf(count));
}

export const STRING_ROUTINES = {
  upper: (text: Stored) => upper(`${text}`),
  lower: catalogued('LOWER'),
  initcap: catalogued('INITCAP'),
  length: catalogued<number>('LENGTH'),
  substr,
  mysql_substr: (text: string, start: Stored, length?: Stored) => (wholeOf(start) ? substr(text, start, length) : ''),
  substring,
  right: (text: string, count: Stored) => substring(text, characterCount(text) - wholeOf(count) + 1, count),
  instr: (text: string, sought: string, start: Stored = 1, occurrence: Stored = 1) =>
    wholeOf(start) && position(text, sought, start, occurrence),
  lpad: catalogued('LPAD'),
  rpad: catalogued('RPAD'),
  ltrim: (text: string, set = ' ') => trimLeft(text, set),
  rtrim: (text: string, set = ' ') => trimRight(text, set),
  trim: (text: string, set = ' ') => trimRight(trimLeft(text, set), set),
  replace: (text: string, sought: string, replacement: string, ignoresCase: Stored) =>
    replaceAll(Number(!ignoresCase), text, sought, replacement),
  translate,
  reverse: catalogued('REVERSE'),
  repeat,
  ascii: (text: string) => text.codePointAt(0) ?? null,
  postgres_ascii: (text: string) => text.codePointAt(0) ?? 0,
  mysql_ascii: (text: string) => new TextEncoder().encode(text)[0] ?? 0,
  chr: catalogued('CHR'),
};
