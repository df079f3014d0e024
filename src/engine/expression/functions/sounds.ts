const OTHER_THAN_LETTERS = /[^a-z]/gi;

const lettersOf = (text: string): string => text.replace(OTHER_THAN_LETTERS, '').toUpperCase();

/** For A to Z. A 0 parts two consonants of one code, and a dash does not. */
const SOUNDEX_CODES = '0123012-02245501262301-202';

export function soundex(text: string): string | null {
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

const isVowel = (letter: string): boolean =>
  letter === 'A' || letter === 'E' || letter === 'I' || letter === 'O' || letter === 'U';
const softens = (letter: string): boolean => letter === 'E' || letter === 'I' || letter === 'Y';

const letterAt = (letters: string, at: number): string => (at >= 0 && at < letters.length ? letters[at] : ' ');

function soundAt(letters: string, at: number): string {
  const before = letterAt(letters, at - 1);
  const letter = letters[at];
  const next = letterAt(letters, at + 1);
  const third = letterAt(letters, at + 2);
  if (letter === before && letter !== 'C') return '';
  if (
    at === 0 &&
    (next === 'N' ? 'KGP'.includes(letter) : next === 'E' ? letter === 'A' : next === 'R' && letter === 'W')
  )
    return '';
  if (isVowel(letter)) return at === 0 || (at === 1 && before === 'A' && letter === 'E') ? letter : '';
  const isSh = next === 'I' && (third === 'A' || third === 'O');
  switch (letter) {
    case 'B':
      return before === 'M' ? '' : 'B';
    case 'C':
      if (next === 'H' || (next === 'I' && third === 'A')) return 'X';
      return softens(next) ? (before === 'S' ? '' : 'S') : 'K';
    case 'D':
      return next === 'G' && softens(third) ? 'J' : 'T';
    case 'G':
      if (next === 'H') return at > 0 && 'BDH'.includes(letters[0]) ? '' : 'F';
      if (!softens(next)) return 'K';
      return before === 'D' && letterAt(letters, at - 2) !== 'D' ? '' : 'J';
    case 'H':
      return isVowel(next) && !'CGPST'.includes(before) ? 'H' : '';
    case 'K':
      return before === 'C' ? '' : 'K';
    case 'P':
      return next === 'H' ? 'F' : 'P';
    case 'Q':
      return 'K';
    case 'S':
      return next === 'H' || isSh ? 'X' : 'S';
    case 'T':
      return isSh ? 'X' : next === 'H' ? '0' : 'T';
    case 'V':
      return 'F';
    case 'W':
    case 'Y':
      return isVowel(next) ? letter : '';
    case 'X':
      return 'KS';
    case 'Z':
      return 'S';
    default:
      return letter;
  }
}

export function metaphone(text: string | null, length: number | null = null): string | null {
  const letters = lettersOf(text ?? '');
  if (letters === '') return null;
  let code = '';
  for (let at = 0; at < letters.length; at++) code += soundAt(letters, at);
  return length !== null && length > 0 ? code.slice(0, length) : code;
}
