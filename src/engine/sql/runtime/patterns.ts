import { remembered } from './remembered';
import { fail, type Stored, wholeOf } from './stored';

const literally = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

function compile(source: string, flags: string, written: string): RegExp {
  try {
    return new RegExp(source, flags);
  } catch {
    return fail(`The pattern ${written} cannot be read.`);
  }
}

/**
 * The pieces of a LIKE pattern between its `%` signs. Each is sought in turn, since one regular expression with many
 * `.*` can take for ever.
 */
function likePieces(key: string): RegExp[] {
  const [pattern, escapeMark, ignoresCase, hasSets] = JSON.parse(key) as [string, string, boolean, boolean];
  const marks = [escapeMark && `${literally(escapeMark)}.`, hasSets && '\\[[^\\]]+\\]', '.'].filter(Boolean).join('|');
  const pieces = ['^'];
  for (const [mark] of pattern.matchAll(new RegExp(marks, 'gsu'))) {
    if (mark === '%') pieces.push('');
    else if (escapeMark && mark.startsWith(escapeMark)) pieces[pieces.length - 1] += literally(mark.slice(1));
    else if (/^\[./.test(mark)) pieces[pieces.length - 1] += mark.replaceAll('\\', '\\\\');
    else pieces[pieces.length - 1] += mark === '_' ? '.' : literally(mark);
  }
  // SQL Server, whose patterns have sets, also lets the text end in blanks.
  pieces[pieces.length - 1] += hasSets ? ' *$' : '$';
  return pieces.map((piece) => compile(piece, ignoresCase ? 'gisu' : 'gsu', pattern));
}

const CLASSES: Record<string, string> = {
  alpha: '\\p{L}',
  digit: '0-9',
  alnum: '\\p{L}0-9',
  upper: '\\p{Lu}',
  lower: '\\p{Ll}',
  space: '\\s',
  blank: ' \\t',
  punct: '!-\\/:-@\\[-`\\{-~',
  cntrl: '\\p{Cc}',
  print: '\\P{Cc}',
  xdigit: '0-9A-Fa-f',
};

function posixExpression(key: string): RegExp {
  const [pattern, options] = JSON.parse(key) as [string, string];
  if (/[^icnm]/.test(options)) fail(`The match parameter ${options} cannot be used on SQLite.`);
  const source = pattern
    .replace(/\\([^\w])/gu, (_, mark) => `\\u{${mark.codePointAt(0).toString(16)}}`)
    .replace(/\[:(\w+):\]/g, (written, name) => CLASSES[name] ?? fail(`${written} cannot be used on SQLite.`));
  const flags = [/i[^c]*$/.test(options) && 'i', options.includes('n') && 's', options.includes('m') && 'm'];
  return compile(source, `gu${flags.filter(Boolean).join('')}`, pattern);
}

export function patternRoutines() {
  const pieces = remembered(likePieces);
  const known = remembered(posixExpression);
  const expression = (pattern: string, options = ''): RegExp => known(JSON.stringify([pattern, options]));
  return {
    like(text: string, pattern: string, escapeMark: string, ignoresCase: Stored, hasSets: Stored): boolean {
      let at = 0;
      return pieces(JSON.stringify([pattern, escapeMark, !!ignoresCase, !!hasSets])).every((piece) => {
        piece.lastIndex = at;
        const isFound = piece.test(text);
        at = piece.lastIndex;
        return isFound;
      });
    },
    regexp_like: (text: string, pattern: string, options?: string) => text.search(expression(pattern, options)) >= 0,
    regexp_substr: (text: string, pattern: string, start: Stored = 1, occurrence: Stored = 1, options?: string) =>
      [
        ...[...text]
          .slice(wholeOf(start) - 1)
          .join('')
          .matchAll(expression(pattern, options)),
      ][wholeOf(occurrence) - 1]?.[0] ?? null,
    regexp_replace: (text: string, pattern: string, replacement: string, onlyFirst: Stored) => {
      const all = expression(pattern);
      const sought = onlyFirst ? new RegExp(all, 'u') : all;
      return text.replace(sought, replacement.replaceAll('$', '$$$$').replace(/\\(\d)/g, '$$$1'));
    },
  };
}
