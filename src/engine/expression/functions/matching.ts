import type { Pattern } from '../values/pattern';
import type { FunctionDefinition } from './definition';
import { metaphone, soundex } from './sounds';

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
