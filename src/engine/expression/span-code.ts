import type { Program } from './program';
import type { Span, Value } from './value';
import { TextBuffer } from './values/text-buffer';

export const spanOperands = ({ buffer, start, end }: Span): string[] => [buffer, start, end];

/** Text that lies in a buffer. Its string is made only if something asks for it. */
export function spanValue(program: Program, span: Span): Value {
  const made = program.local('undefined', 'text');
  return { kind: 'string', code: `(${made} ??= ${span.buffer}.text(${span.start}, ${span.end}))`, span };
}

/** Text that is worked out from `source`, and is NULL when that is. `code` gives its string, and `add` its bytes. */
export function madeText(program: Program, source: Value, code: string, add: (buffer: string) => string): Value {
  const isNull = isNullCode(source);
  const text = program.local('undefined', 'text');
  return { kind: 'string', code: `(${text} ??= ${isNull} ? null : ${code})`, made: { isNull, add } };
}

/** Its bytes are quicker to come by than its string. */
export const hasBytes = ({ span, pieces, made }: Value): boolean => Boolean(span ?? pieces ?? made);

/** A JavaScript boolean. It makes no string of a span. */
export function isNullCode(value: Value): string {
  if (value.constant || value.neverNull) return `${value.constant?.value === null}`;
  if (value.span) return `(${value.span.start} < 0)`;
  if (value.made) return value.made.isNull;
  return value.pieces ? `(${value.pieces.map(isNullCode).join(' && ')})` : `(${value.code} === null)`;
}

function constantSpan(program: Program, text: string | null): Span {
  const buffer = new TextBuffer(0);
  const start = buffer.addText(text);
  return { buffer: program.bind(buffer), start: program.bind(start), end: program.bind(buffer.used) };
}

/** Writes the code that adds a string to a buffer. Gives a local with its start; it ends at the buffer's `used`. */
export function appendText(program: Program, buffer: string, value: Value): string {
  if (hasBytes(value) && !value.span) {
    const start = program.local(`${isNullCode(value)} ? -1 : ${buffer}.used`, 'start');
    if (value.made) program.line(`if (${start} >= 0) ${value.made.add(buffer)};`);
    for (const piece of value.pieces ?? []) appendText(program, buffer, piece);
    return start;
  }
  const span = value.constant ? constantSpan(program, value.constant.value as string | null) : value.span;
  return program.local(
    span ? `${buffer}.addSpan(${spanOperands(span).join(', ')})` : `${buffer}.addText(${value.code})`,
    'start',
  );
}

/** The same string with a span, for which it is copied to a buffer of its own if it has none. */
export function withSpan(program: Program, value: Value): Value & { span: Span } {
  if (value.span) return { ...value, span: value.span };
  if (value.constant) return { ...value, span: constantSpan(program, value.constant.value as string | null) };
  const buffer = program.bind(new TextBuffer());
  program.line(`${buffer}.used = 0;`);
  const start = appendText(program, buffer, value);
  return { ...value, span: { buffer, start, end: program.local(`${buffer}.used`, 'end') } };
}
