import { Program } from '../../expression/program';
import { controlBytes, equalBytes, repeated, viewOf, WORD_BYTES } from '../../expression/values/words';
import { CR, LF, MINUS, TAB, ZERO } from './ascii';
import type { RecordBatch } from './record-batch';

/** So many fit a 32-bit integer, which is quicker to build than a double. */
const SMALL_DIGITS = 9;
/** With more, the code takes longer to compile than it saves. */
const MOST_RUNS = 12;

export interface PlainSyntax {
  delimiter: number;
  /** Negative for none. */
  quote: number;
  fields: number;
  numbers: RecordBatch['numbers'];
}

/**
 * Adds rows to a batch for as long as they are of the usual kind, and gives the start of the first that is not.
 * The usual row has the right number of fields, some data, and no doubled quote or line break in a field.
 * It is scanned four bytes at a time, so `to` must follow a line end and have a word of room after it.
 */
export type AddPlainRows = (from: number, to: number, batch: RecordBatch, firstLine: number, most: number) => number;

/** Neighbouring fields that are read in the same way. A run of numbers can read text too, at some cost. */
interface Run {
  areNumbers: boolean;
  count: number;
}

function runsOf({ fields, numbers }: PlainSyntax): Run[] {
  const runs: Run[] = [];
  const wanted = new Set(numbers.fields);
  for (let field = 0; field < fields; field++) {
    const last = runs.at(-1);
    if (last?.areNumbers === wanted.has(field)) last.count++;
    else runs.push({ areNumbers: wanted.has(field), count: 1 });
  }
  return runs.length > MOST_RUNS ? [{ areNumbers: true, count: fields }] : runs;
}

/** In this code, each `| 0` has V8 keep a plain integer in a register, and check no overflow. */
const NEXT_BYTE = 'ender = view.getUint8(at = at + 1 | 0)';

const digits = (each = ''): string => `
  for (; ender - ${ZERO} >>> 0 <= 9; ${NEXT_BYTE}) { small = Math.imul(small, 10) + ender - ${ZERO} | 0; ${each} }`;

/** Reads a short number, and otherwise goes on to `text`. */
const number = ({ delimiter, numbers: { point } }: PlainSyntax, text: string): string => `
  small = scale = 0;
  ender = view.getUint8(at);
  sign = 1;
  if (ender === ${MINUS}) { sign = -1; ${NEXT_BYTE}; }
  size = at;
  ${digits()}
  size = at - size | 0;
  if (ender === ${point === delimiter ? -1 : point}) { ${NEXT_BYTE}; ${digits('scale = scale + 1 | 0;')} }
  if ((ender === ${delimiter} || ender <= ${CR}) && size + scale - 1 >>> 0 < ${SMALL_DIGITS}) {
    units[cell] = Math.imul(small, sign);
    scales[cell] = scale;
    end = at;
  } else {
    units[cell] = NaN;
    batch.hasUnscanned = true;
    at = start;
    ${text}
  }`;

function text(program: Program, { delimiter, quote }: PlainSyntax): string {
  const [delimiters, quotes] = [delimiter, quote].map(repeated);
  return `
  pattern = ${delimiters};
  word = view.getInt32(at, true);
  if ((word & 255) === ${quote}) { pattern = ${quotes}; word = view.getInt32(start = at = at + 1 | 0, true); }
  for (; ; word = view.getInt32(at, true)) {
    found = ${program.call(equalBytes, 'word', 'pattern')} | ${program.call(controlBytes, 'word')};
    if (found === 0) { at = at + ${WORD_BYTES} | 0; continue; }
    found = 24 - Math.clz32(found & -found);
    at = at + (found >> 3) | 0;
    ender = word >> found & 255;
    if (ender !== ${TAB} || pattern === ${repeated(TAB)}) break;
    at = at + 1 | 0;
  }
  end = at;
  if (pattern === ${delimiters}) { if (end === start) start = -1; }
  else if (ender === ${quote}) ${NEXT_BYTE};
  else break rows;`;
}

/**
 * The code is written for the row's fields, and reads numbers on its way. That takes a third less time than general loops.
 * With its memory as constants it takes a fifth less again, so it serves only `bytes`, and the batches that share the
 * buffers of `sample`.
 */
export function compilePlainRows(syntax: PlainSyntax, bytes: Uint8Array, sample: RecordBatch): AddPlainRows {
  const { delimiter, fields } = syntax;
  const program = new Program();
  const runs = runsOf(syntax).map(({ areNumbers, count }) => {
    const field = `
      if (ender !== ${delimiter}) break rows;
      start = at;
      ${areNumbers ? number(syntax, text(program, syntax)) : text(program, syntax)}
      bounds[cell << 1] = start;
      bounds[cell << 1 | 1] = end;
      at = at + 1 | 0;
      cell = cell + 1 | 0;`;
    return count === 1 ? field : `for (last = cell + ${count} | 0; cell < last; ) { ${field} }`;
  });
  const addPlainRows = program.define('addPlainRows', ['from', 'to', 'batch', 'firstLine', 'most'], () =>
    program.line(`
      const view = ${program.bind(viewOf(bytes))};
      const bounds = ${program.bind(new Int32Array(sample.bounds.buffer))};
      const lines = ${program.bind(new Float64Array(sample.lines.buffer))};
      const units = ${program.bind(new Float64Array(sample.units.buffer))};
      const scales = ${program.bind(new Uint8Array(sample.scales.buffer))};
      const first = batch.lines.byteOffset / lines.BYTES_PER_ELEMENT | 0, limit = first + most | 0;
      let count = first + batch.count | 0, rowStart = from | 0;
      const lineOffset = firstLine - count;
      rows: for (; count < limit && rowStart < to; count++) {
        let at = rowStart, cell = Math.imul(count, ${sample.stride >> 1}), ender = ${delimiter};
        let last, start, end, pattern, word, found, small, scale, sign, size;
        ${runs.join('')}
        if (at - rowStart <= ${Math.max(fields, 2)}) break;
        if (ender === ${CR}) { ender = view.getUint8(at); at = at + 1 | 0; }
        if (ender !== ${LF}) break;
        lines[count] = lineOffset + count;
        rowStart = at;
      }
      batch.count = count - first;
      return rowStart;`),
  );
  return program.build(addPlainRows);
}
