import { once } from 'node:events';
import { formatCount } from '../engine/model/counted';

/** Spells out the characters that a terminal would obey, or that would reorder the text around them. */
export const printable = (text: string): string =>
  text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, (character) => {
    const known = { '\n': '\\n', '\r': '\\r', '\t': '\\t' }[character];
    return known ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  });

/** As `printable`, but line breaks and tabs stay. */
export const printableLines = (text: string): string => text.replaceAll('\r\n', '\n').replace(/[^\n\t]+/g, printable);

export const quotedValue = (value: string | null): string => (value === null ? 'NULL' : JSON.stringify(value));

/** Lines of aligned columns. A column that holds numbers is aligned on the right. */
export function table(rows: (string | number)[][], indent = ''): string[] {
  const cells = rows.map((row) => row.map((cell) => (typeof cell === 'number' ? formatCount(cell) : printable(cell))));
  const columns = (rows[0] ?? []).map((_, index) => ({
    width: cells.reduce((widest, row) => Math.max(widest, row[index].length), 0),
    isNumeric: rows.some((row) => typeof row[index] === 'number'),
  }));
  return cells.map((row) => {
    const padded = columns.map(({ width, isNumeric }, index) => row[index][isNumeric ? 'padStart' : 'padEnd'](width));
    return (indent + padded.join('  ')).trimEnd();
  });
}

const CHUNK_LENGTH = 65_536;

export function* inChunks(pieces: Iterable<string>): Generator<string> {
  let chunk = '';
  for (const piece of pieces) {
    chunk += piece;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}

/** Prints any amount of text in flat memory, however slow the reader. */
export async function printAll(pieces: Iterable<string>): Promise<void> {
  for (const chunk of inChunks(pieces)) if (!process.stdout.write(chunk)) await once(process.stdout, 'drain');
}

export function* jsonArray(items: Iterable<unknown>): Generator<string> {
  let separator = '';
  yield '[';
  for (const item of items) {
    // JSON leaves some control characters raw, and has the same escapes for them.
    yield separator + printable(JSON.stringify(item));
    separator = ',\n';
  }
  yield ']\n';
}
