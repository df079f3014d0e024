import { hashCode } from '../../expression/compare';
import type { Program } from '../../expression/program';
import type { Value } from '../../expression/value';
import type { HashIndex } from './hash-index';
import type { PackedStore } from './packed-store';

/** Few enough that what they touch is still near the processor when their turn comes. */
export const ROWS_AHEAD = 128;
/** So many keys, and their rows, stay in the processor's cache. */
const FEW_KEYS = 8192;

/**
 * Touches the memory that the next searches will read. A search waits for a slot, then a row, then its text, one after
 * another. In these loops the processor waits for many at once. No result depends on them.
 */
class LookAhead {
  readonly hashes = new Int32Array(ROWS_AHEAD);
  /** The place in its batch of the first row that was looked at. */
  from = -ROWS_AHEAD;
  /** Kept, or V8 would leave the reads out. */
  sum = 0;

  constructor(
    private readonly index: HashIndex,
    private readonly store: PackedStore,
  ) {}

  touch(count: number): void {
    const { hashes } = this;
    const { pages, symbols } = this.store;
    this.sum = this.index.guessRows(hashes, count) ^ symbols.touch(hashes, count);
    if (pages.wasRead) this.sum ^= pages.touch(hashes, count);
    pages.wasRead = false;
  }
}

/** Writes the code that goes before a search, if its keys come straight from one reader. */
export function lookAhead(program: Program, keys: Value[], index: HashIndex, store: PackedStore): void {
  const rows = keys[0]?.ahead;
  if (!rows || keys.some(({ ahead }) => ahead?.index !== rows.index)) return;
  const self = program.bind(new LookAhead(index, store));
  const look = program.define('look', [], () => {
    const from = program.local(`${self}.from = ${rows.index}`, 'from');
    program.line(`if (${program.bind(index)}.count < ${FEW_KEYS}) return;`);
    const count = program.local(`Math.min(${ROWS_AHEAD}, ${rows.end} - ${from})`, 'count');
    program.block(`for (var at = 0; at < ${count}; at++)`, () => {
      const later = keys.map(({ ahead }) => ahead?.at(`(${from} + at)`) as Value);
      program.line(`${self}.hashes[at] = ${hashCode(program, later)};`);
    });
    program.line(`${self}.touch(${count});`);
  });
  program.line(`if ((${rows.index} - ${self}.from) >>> 0 >= ${ROWS_AHEAD}) ${look}();`);
}
