import { TextBuffer } from '../../expression/values/text-buffer';
import type { BatchPacker } from '../changes/batch-packer';
import { LF, POINT, TAB } from '../file/ascii';
import { NumberScanner } from '../file/number-scanner';
import type { Change } from '../server/change';
import { addCell, BACKSLASH, isPlain } from '../server/row-text';
import { CHUNK_BYTES } from './copy-in';
import { isWholeNumber, readerOf } from './types';

const NULL = '\\N';
/** The letter that stands for each character after a backslash. */
const LETTERS = new Map([...'\\\t\n\r\b\f\v'].map((character, index) => [character, '\\tnrbfv'[index]]));
const CHARACTERS = new Map([...LETTERS].map(([character, letter]) => [letter, character]));

function addRow(out: TextBuffer, { reader, index }: Change): void {
  const { starts } = reader.batch;
  for (let at = starts[index], last = starts[index + 1] - 1; at <= last; at++) {
    const start = out.used;
    if (!addCell(out, reader, at)) out.addText(NULL);
    else if (!isPlain(out, start)) {
      const text = out.text(start, out.used) as string;
      out.used = start;
      out.addText(text.replace(/[\\\t\n\r]/g, (found) => `\\${LETTERS.get(found)}`));
    }
    out.addByte(at === last ? LF : TAB);
  }
}

/** Rows in COPY's text format. Each chunk is good until the next is asked for. */
export function* copyText(changes: Change[]): Generator<Buffer> {
  const out = new TextBuffer(CHUNK_BYTES * 2);
  for (const change of changes) {
    addRow(out, change);
    if (out.used < CHUNK_BYTES) continue;
    yield out.bytes.subarray(0, out.used);
    out.used = 0;
  }
  if (out.used) yield out.bytes.subarray(0, out.used);
}

/** Packs rows of that format, with the values that a query would give. */
export class RowParser {
  private readonly line = new TextBuffer();
  private readonly scanner = new NumberScanner(POINT);
  private readonly columns: { read: (text: string) => unknown; isWhole: boolean }[];

  constructor(
    private readonly packer: BatchPacker,
    types: number[],
  ) {
    this.columns = types.map((oid) => ({ read: readerOf(oid), isWhole: isWholeNumber(oid) }));
    packer.allow(types.length);
  }

  add(row: Buffer): void {
    const { line, packer, columns } = this;
    line.used = 0;
    line.addBytes(row);
    const { bytes } = line;
    for (let column = 0, start = 0, end = 0; column < columns.length; column++, start = ++end) {
      const { read, isWhole } = columns[column];
      let isEscaped = false;
      for (let byte = bytes[end]; byte !== TAB && byte !== LF; byte = bytes[++end]) isEscaped ||= byte === BACKSLASH;
      const whole = isWhole ? this.scanner.units(bytes, start, end) : Number.NaN;
      if (!Number.isNaN(whole)) packer.value(whole);
      else if (read === String && !isEscaped) packer.span(line, start, end);
      else if (isEscaped && end - start === 2 && bytes[start + 1] === NULL.charCodeAt(1)) packer.value(null);
      else {
        const text = line.text(start, end) as string;
        packer.value(read(text.replace(/\\(.)/g, (_, letter: string) => CHARACTERS.get(letter) ?? letter)));
      }
    }
    packer.endRow(0);
  }
}
