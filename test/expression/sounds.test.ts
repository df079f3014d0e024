import fc from 'fast-check';
import { expect, test } from 'vitest';
import { metaphone } from '../../src/engine/expression/functions/sounds';

/** At each letter the first rule that matches gives the sound. A letter with no rule is its own. */
const METAPHONE_RULES = [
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

const byRules = (letters) =>
  letters.replace(METAPHONE, (_, doubled, ...groups) =>
    doubled ? '' : METAPHONE_RULES[groups.findIndex((group) => group !== undefined)][1],
  );

const ALPHABET = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
const differing = (words) => words.filter((word) => metaphone(word) !== byRules(word));

test('METAPHONE follows its rules on every word of up to three letters', () => {
  const longer = (words) => words.flatMap((word) => ALPHABET.map((letter) => word + letter));

  expect(differing([...ALPHABET, ...longer(ALPHABET), ...longer(longer(ALPHABET))])).toEqual([]);
});

test.each(['DGEHIB', 'CSKHIAET', ALPHABET.join('')])('METAPHONE follows its rules on longer words of %s', (letters) => {
  const word = fc.string({ unit: fc.constantFrom(...letters), minLength: 4, maxLength: 9 });

  expect(differing(fc.sample(word, { seed: 7, numRuns: 20_000, unbiased: true }))).toEqual([]);
});
