import { hashCode } from '../../expression/compare';
import type { Program } from '../../expression/program';
import type { Value } from '../../expression/value';
import type { HashIndex } from './hash-index';
import type { Pages } from './pages';

/** Few enough that what they touch is still near the processor when their turn comes. */
const ROWS_AHEAD = 128;
/** So many keys stay in the processor's cache: with their rows, and alone. */
const [FEW_ROWS, FEW_KEYS] = [2 ** 13, 2 ** 17];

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
    private readonly pages: Pages,
  ) {}

  get isNeedless(): boolean {
    return this.index.count < (this.pages.wasRead ? FEW_ROWS : FEW_KEYS);
  }

  touch(count: number): void {
    const { index, pages, hashes } = this;
    this.sum = index.guessRows(hashes, count) ^ (pages.wasRead ? pages.touch(hashes, count) : 0);
    pages.wasRead = false;
  }
}

/** Writes the code that goes before a search, if its keys come straight from one reader. */
export function lookAhead(program: Program, keys: Value[], index: HashIndex, pages: Pages): void {
  const rows = keys[0]?.ahead;
  if (!rows || keys.some(({ ahead }) => ahead?.index !== rows.index)) return;
  const self = program.bind(new LookAhead(index, pages));
  const look = program.define('look', [], () => {
    const from = program.local(`${self}.from = ${rows.index}`, 'from');
    program.line(`if (${self}.isNeedless) return;`);
    const count = program.local(`Math.min(${ROWS_AHEAD}, ${rows.count} - ${from})`, 'count');
    program.block(`for (var at = 0; at < ${count}; at++)`, () => {
      const later = keys.map(({ ahead }) => ahead?.at(`(${from} + at)`) as Value);
      program.line(`${self}.hashes[at] = ${hashCode(program, later)};`);
    });
    program.line(`${self}.touch(${count});`);
  });
  program.line(`if ((${rows.index} - ${self}.from) >>> 0 >= ${ROWS_AHEAD}) ${look}();`);
}
