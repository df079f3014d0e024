import type { Pattern } from '../values/pattern';
import type { FunctionDefinition } from './definition';

function replaceMatches(
  text: string | null,
  pattern: Pattern | null,
  by: string | null,
  count: number | null = null,
): unknown {
  if (text === null || pattern === null) return text;
  const replacement = by ?? '';
  const limit = count !== null && count > 0 ? count : Number.POSITIVE_INFINITY;
  if (!Number.isFinite(limit) && !replacement.includes('$')) return text.replace(pattern.every, replacement);
  let result = '';
  let done = 0;
  let replaced = 0;
  for (const match of text.matchAll(pattern.every)) {
    if (replaced++ === limit) break;
    const filled = replacement.replace(/\$(\d)/g, (name, group) =>
      group < match.length ? (match[group] ?? '') : name,
    );
    result += text.slice(done, match.index) + filled;
    done = match.index + match[0].length;
  }
  return result + text.slice(done);
}

const lettersOf = (text: string): string => text.replace(/[^a-z]/gi, '').toUpperCase();

/** For A to Z. A 0 parts two consonants of one code, and a dash does not. */
const SOUNDEX_CODES = '0123012-02245501262301-202';

function soundex(text: string): string | null {
  const letters = lettersOf(text);
  if (letters === '') return null;
  let sounds = letters[0];
  for (let index = 0, last = ''; index < letters.length && sounds.length < 4; index++) {
    const code = SOUNDEX_CODES[letters.charCodeAt(index) - 65];
    if (code === '-' && index > 0) continue;
    if (index > 0 && code !== '0' && code !== last) sounds += code;
    last = code;
  }
  return sounds.padEnd(4, '0');
}

/** At each letter the first rule that matches gives the sound. A letter with no rule is its own. */
const METAPHONE_RULES: [pattern: string, sound: string][] = [
  ['^(?:[KGP](?=N)|A(?=E)|W(?=R))', ''],
  ['(?<=^A)E', 'E'],
  ['(?<=.)[AEIOU]', ''],
  ['(?<=M)B', ''],
  ['C(?=IA|H)', 'X'],
  ['(?<=S)C(?=[IEY])', ''],
  ['C(?=[IEY])', 'S'],
  ['CK?|Q', 'K'],
  ['DG(?=[EIY])', 'J'],
  ['D', 'T'],
  ['(?<=^[BDH].*)G(?=H)', ''],
  ['G(?=H)', 'F'],
  ['(?<!G)G(?=[IEY])', 'J'],
  ['G', 'K'],
  ['(?<=[CGPST])H|H(?![AEIOU])', ''],
  ['P(?=H)|V', 'F'],
  ['S(?=H|IO|IA)|T(?=IA|IO)', 'X'],
  ['T(?=H)', '0'],
  ['[WY](?![AEIOU])', ''],
  ['X', 'KS'],
  ['Z', 'S'],
];

// The group before the rules takes the second of a doubled letter, which is silent unless it is a C.
const METAPHONE = new RegExp(`(?<=([^C]))\\1|${METAPHONE_RULES.map(([pattern]) => `(${pattern})`).join('|')}`, 'g');

function metaphone(text: string | null, length: number | null = null): string | null {
  const letters = lettersOf(text ?? '');
  if (letters === '') return null;
  const code = letters.replace(METAPHONE, (_, doubled, ...groups) =>
    doubled ? '' : METAPHONE_RULES[groups.findIndex((group) => group !== undefined)][1],
  );
  return length !== null && length > 0 ? code.slice(0, length) : code;
}

export const matchingFunctions: FunctionDefinition[] = [
  {
    name: 'REG_MATCH',
    summary: '1 if the pattern matches the whole string, and otherwise 0.',
    parameters: { string: 'string', pattern: 'pattern' },
    returns: 'integer',
    evaluate: (text: string, pattern: Pattern) => +pattern.whole.test(text),
  },
  {
    name: 'REG_EXTRACT',
    summary:
      'The text of a group, by default the first, or NULL with no match. The pattern must match the whole string, unless `from_start` is 0.',
    parameters: { string: 'string', pattern: 'pattern', 'group?': 'integer', 'from_start?': 'double' },
    returns: 'string',
    maxLength: (text) => text.maxLength,
    evaluate: (text: string, pattern: Pattern, group: number = 1, fromStart: number = 1) =>
      (fromStart ? pattern.whole : pattern.first).exec(text)?.[group] ?? null,
  },
  {
    name: 'REG_REPLACE',
    summary: 'Replaces every match, or the first `count`. `$1` in `new` is the first group. A NULL `new` removes them.',
    parameters: { string: 'string', pattern: 'pattern', new: 'string', 'count?': 'integer' },
    returns: 'string',
    nulls: 'passed-in',
    evaluate: replaceMatches,
  },
  {
    name: 'SOUNDEX',
    summary: 'A letter and three digits for the sound of an English word. NULL if it has no letters.',
    parameters: { string: 'string' },
    returns: 'string',
    maxLength: () => 4,
    evaluate: soundex,
  },
  {
    name: 'METAPHONE',
    summary:
      'A code for the sound of an English word, of at most `length` characters. NULL if it is NULL or has no letters.',
    parameters: { string: 'string', 'length?': 'integer' },
    returns: 'string',
    nulls: 'passed-in',
    evaluate: metaphone,
  },
];
