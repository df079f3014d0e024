import type { Value } from '../expression/value';
import type { Builder, Values } from './contract';
import { asKeys, KeyTable } from './storage/key-table';
import type { Memory } from './storage/memory';
import { RowStore } from './storage/row-store';
import { valueAt } from './values';

const START = '.start';
/** What one node's answers may take of the caches' budget, and the share past which no node keeps more. */
const [OWN_SHARE, FULL_SHARE] = [1 / 8, 1 / 2];
/** Keys that never come again are not worth keeping: past the first answers, each use of one earns room for more. */
const [FIRST_ANSWERS, ANSWERS_PER_USE] = [4096, 16];

/** Roughly. Bytes are never kept, since users' code could change them. */
function sizeOf(cells: unknown[]): number {
  let size = 32;
  for (const cell of cells)
    size +=
      typeof cell === 'string' ? 32 + cell.length * 2 : cell instanceof Uint8Array ? Number.POSITIVE_INFINITY : 24;
  return size;
}

/** The first answers, for as long as there is room. They lie in one list, since each object would be a wait for memory. */
class Answers {
  /** For each answer, the number of its rows, and then for each row its width and its cells. */
  private readonly cells: unknown[] = [];
  private held = 0;
  private earned = FIRST_ANSWERS;
  private isAllowed?: boolean;

  constructor(
    private readonly memory: Memory,
    private readonly isRepeatable: () => boolean,
  ) {}

  /** Gives where the answer starts, or -1 if it is not kept. */
  keep(keys: unknown[], rows: unknown[][]): number {
    this.isAllowed ??= this.isRepeatable();
    if (!this.isAllowed || this.earned === 0) return -1;
    const { used, limit } = this.memory;
    if (this.held >= limit * OWN_SHARE || used >= limit * FULL_SHARE) return -1;
    const size = rows.reduce((sum: number, row) => sum + sizeOf(row), sizeOf(keys));
    if (!Number.isFinite(size)) return -1;
    this.earned--;
    this.held += size;
    this.memory.used += size;
    const start = this.cells.push(rows.length) - 1;
    for (const row of rows) this.cells.push(row.length, ...row);
    return start;
  }

  at(start: number): unknown[][] {
    const { cells } = this;
    this.earned += ANSWERS_PER_USE;
    const rows: unknown[][] = new Array(cells[start] as number);
    for (let index = 0, at = start + 1; index < rows.length; index++) {
      const row = new Array(cells[at++] as number);
      for (let column = 0; column < row.length; column++) row[column] = cells[at++];
      rows[index] = row;
    }
    return rows;
  }
}

/**
 * Writes the code `ask`, to be run only for keys whose answer is not remembered, and gives the local of the answer's rows.
 * `isRepeatable` is called once, after the first answer, and tells whether the keys alone decide each.
 */
export function remembered(
  build: Pick<Builder, 'program' | 'memory'>,
  given: Value[],
  ask: string,
  isRepeatable: () => boolean,
): string {
  const { program } = build;
  // Equal decimals are spelled differently to a database if their scales differ.
  const scales = given
    .filter(({ kind }) => kind === 'decimal')
    .map(({ code }): Value => ({ kind: 'integer', code: program.local(`${code}?.scale ?? null`) }));
  const keys = asKeys([...given, ...scales]);
  const withStart = (code: string): Values => new Map([...keys, [START, { kind: 'integer', code }]]);
  const store = new RowStore(build, withStart(START));
  const answers = program.bind(new Answers(build.memory, isRepeatable));
  const search = new KeyTable(program, store).search(keys);
  const answer = program.local('null', 'answer');
  program.block(`if (${search.row} >= 0)`, () => {
    const start = valueAt(store.read(search.row, [START]), { name: START });
    program.line(`${answer} = ${answers}.at(${start.code});`);
  });
  program.block('else', () => {
    const start = program.local(`${answers}.keep([${given.map(({ code }) => code)}], ${answer} = ${ask})`, 'start');
    program.block(`if (${start} >= 0)`, () => search.add(store.append(withStart(start))));
  });
  return answer;
}
