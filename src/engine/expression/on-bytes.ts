import { apply } from './apply';
import type { Site } from './contract';
import { madeText, spanOperands } from './span-code';
import type { Value } from './value';
import type { DateFormatter, DateParser } from './values/date-format';
import type { TextBuffer } from './values/text-buffer';
import { repeated, TOP_BITS, WORD_BYTES } from './values/words';

/** Gives a function's result without making a string of text that lies in a buffer, or undefined where it cannot. */
export type OnBytes = (site: Site, operands: Value[]) => Value | undefined;

const LETTERS = 26;

/** `first` is the first letter of the case that changes. Text that is not ASCII goes to `change`. */
export function caseOnBytes(change: (text: string) => string, first: 'a' | 'A'): OnBytes {
  // Adding these sets the top bit of each byte that has reached the letters, or passed them.
  const reached = repeated(0x80 - first.charCodeAt(0));
  const passed = repeated(0x80 - first.charCodeAt(0) - LETTERS);

  function addChanged(out: TextBuffer, source: TextBuffer, start: number, end: number): void {
    const length = end - start;
    out.reserve(length);
    const { view, used } = out;
    for (let index = 0; index < length; index += WORD_BYTES) {
      const word = source.view.getInt32(start + index, true);
      if (word & TOP_BITS) {
        out.addText(change(source.text(start, end) as string));
        return;
      }
      view.setInt32(used + index, word ^ (((word + reached) & ~(word + passed) & TOP_BITS) >>> 2), true);
    }
    out.used = used + length;
  }

  return ({ program }, [text]) => {
    const { span } = text;
    if (!span) return undefined;
    const add = (out: string): string => program.call(addChanged, out, ...spanOperands(span));
    return madeText(program, text, program.call(change, text.code), add);
  };
}

export function writeDateOnBytes({ program }: Site, date: Value, format?: DateFormatter): Value | undefined {
  const layout = format?.layout;
  if (!layout || date.constant) return undefined;
  const add = (out: string): string => `${program.bind(layout)}.write(${out}, ${date.code})`;
  return { ...madeText(program, date, program.call(format, date.code), add), maxLength: layout.length };
}

export function readDateOnBytes(site: Site, text: Value, parse?: DateParser): Value | undefined {
  const { program } = site;
  if (!parse?.layout || !text.span) return undefined;
  const { buffer, start, end } = text.span;
  const code = program.local(
    `${start} < 0 ? null : ${program.bind(parse.layout)}.read(${buffer}.bytes, ${start}, ${end})`,
  );
  program.block(`if (${code} === undefined)`, () =>
    program.line(`${code} = ${apply(site, 'date', parse, [text], { fails: true }).code};`),
  );
  return { kind: 'date', code };
}
