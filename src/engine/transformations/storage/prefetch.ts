import { hashCode } from '../../expression/compare';
import type { Program } from '../../expression/program';
import type { Value } from '../../expression/value';
import type { HashIndex } from './hash-index';
import type { Pages } from './pages';

/** Few enough that what they touch is still in the processor's nearest caches when their turn comes. */
const ROWS_AHEAD = 64;
/** A smaller index stays in those caches by itself. */
const LEAST_MASK = 1 << 16;

/**
 * Touches the memory that the next searches will read. A search waits for a slot, then a row, then its text, one after
 * another. In these loops the processor waits for many at once. No result depends on them.
 */
class Prefetch {
  readonly hashes = new Int32Array(ROWS_AHEAD);
  /** The place in its batch of the first row that was looked ahead to. */
  from = -ROWS_AHEAD;
  /** Kept, or the compiler would leave the reads out. */
  sum = 0;

  constructor(
    private readonly index: HashIndex,
    private readonly pages: Pages,
  ) {}

  touch(count: number): void {
    const { hashes, pages } = this;
    const { slots, mask } = this.index;
    let sum = 0;
    for (let at = 0; at < count; at++) sum ^= slots[(hashes[at] << 1) & mask];
    for (let at = 0; at < count; at++) {
      let slot = (hashes[at] << 1) & mask;
      while (slots[slot + 1] !== 0 && slots[slot] !== hashes[at]) slot = (slot + 2) & mask;
      hashes[at] = slots[slot + 1] - 1;
    }
    this.sum = sum ^ pages.touch(hashes, count);
  }
}

/** Writes the code that goes before a search, if its keys come straight from a reader. */
export function prefetch(program: Program, keys: Value[], index: HashIndex, pages: Pages): void {
  const rows = keys[0]?.ahead;
  if (!rows || keys.some(({ ahead }) => ahead?.index !== rows.index)) return;
  const self = program.bind(new Prefetch(index, pages));
  const lookAhead = program.define('lookAhead', [], () => {
    const from = program.local(`${self}.from = ${rows.index}`, 'from');
    program.line(`if (${program.bind(index)}.mask < ${LEAST_MASK}) return;`);
    const count = program.local(`Math.min(${ROWS_AHEAD}, ${rows.count} - ${from})`, 'count');
    program.block(`for (var at = 0; at < ${count}; at++)`, () => {
      const later = keys.map(({ ahead }) => ahead?.at(`(${from} + at)`) as Value);
      program.line(`${self}.hashes[at] = ${hashCode(program, later)};`);
    });
    program.line(`${self}.touch(${count});`);
  });
  program.line(`if ((${rows.index} - ${self}.from) >>> 0 >= ${ROWS_AHEAD}) ${lookAhead}();`);
}
