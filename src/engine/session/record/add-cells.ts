import { Decimal } from '../../expression/values/decimal';
import { addNumber } from '../../expression/values/digits';
import { display } from '../../expression/values/display';
import type { TextBuffer } from '../../expression/values/text-buffer';

const [QUOTE, BACKSLASH, COMMA, OPEN, CLOSE] = Buffer.from('"\\,[]');

function addString(out: TextBuffer, text: string): void {
  const { length } = text;
  out.reserve(length + 2);
  const { bytes } = out;
  let at = out.used;
  bytes[at++] = QUOTE;
  for (let index = 0; index < length; index++) {
    const code = text.charCodeAt(index);
    if (code < 32 || code > 126 || code === QUOTE || code === BACKSLASH) {
      out.addText(JSON.stringify(text));
      return;
    }
    bytes[at++] = code;
  }
  bytes[at] = QUOTE;
  out.used = at + 1;
}

/** Adds `JSON.stringify(values.map(display))`, without making that string. */
export function addCells(out: TextBuffer, values: unknown[]): void {
  out.addByte(OPEN);
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    if (index > 0) out.addByte(COMMA);
    if (typeof value === 'string') addString(out, value);
    else if (typeof value === 'number' || value instanceof Decimal) {
      out.addByte(QUOTE);
      addNumber(out, value);
      out.addByte(QUOTE);
    } else if (value === null || value === undefined) out.addText('null');
    else addString(out, display(value) as string);
  }
  out.addByte(CLOSE);
}
