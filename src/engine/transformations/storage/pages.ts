import type { Whole } from '../../expression/values/decimal';
import { TextBuffer } from '../../expression/values/text-buffer';
import { PortsideError } from '../../model/error';
import type { Memory, SpillFile } from './memory';

const PAGE_SHIFT = 12;
export const PAGE_ROWS = 1 << PAGE_SHIFT;
const CELL_BYTES = 8;
const ROWS_BEFORE_PAGE = 16;
const LEAST_WASTE_BYTES = 1 << 15;
const MOST_FIRST_BYTES = 1 << 19;
/** A buffer doubles as it grows, and a place in it has to fit 31 bits. */
const MOST_TEXT_BYTES = 1e9;
/** No number that stands for itself in a whole cell is this high. */
const FIRST_BIG = 2 ** 53;

/** Consecutive rows. A cell is a number, with NaN for NULL, or the start and end of text in the page's own buffer. */
export class Page extends TextBuffer {
  readonly cells: Float64Array;
  readonly bounds: Int32Array;
  readonly cellBytes: Uint8Array;
  /** Where rows are written over: how many it has, and the size at which its dead text is dropped. */
  rows = 0;
  mostText = LEAST_WASTE_BYTES;

  constructor(
    public first: number,
    cells: number,
    textBytes: number,
  ) {
    super(Math.min(textBytes, MOST_TEXT_BYTES));
    this.cells = new Float64Array(cells);
    this.bounds = new Int32Array(this.cells.buffer);
    this.cellBytes = new Uint8Array(this.cells.buffer);
  }

  get size(): number {
    return this.cellBytes.length + this.bytes.length;
  }

  protected override grow(size: number): void {
    if (this.used + size > MOST_TEXT_BYTES)
      throw new PortsideError('limit', `${PAGE_ROWS} rows of a cache hold more than 1 GB of text.`);
    super.grow(size);
  }
}

/** Rows, packed so that the garbage collector has nothing to walk. Past the budget they go to disk. */
export class Pages {
  count = 0;
  /** The rows before this one are on disk. */
  spilled = 0;
  /** Set whenever a row is read. */
  wasRead = false;
  /** Decides which of the rows in memory go to disk, and in what order. */
  onSpill = (): void => this.spillOldest();
  private pages: (Page | undefined)[] = [];
  private readonly onDisk: { position: number; textBytes: number }[] = [];
  private readonly bigs: bigint[] = [];
  private readonly freeBigs: number[] = [];
  /** The row -1. With every bit set, a number is NaN and a start is negative. */
  private readonly nulls: Page;
  private current: Page;
  private held = 0;
  private loaded?: Page;
  /** What was last read back from disk, and how many rows running have been asked of its page. */
  private latest?: { page: Page; rows: number; asked: number };

  constructor(
    private readonly memory: Memory,
    private readonly stride: number,
    private readonly textCells: number[],
  ) {
    this.nulls = new Page(-1, stride, 0);
    this.nulls.bounds.fill(-1);
    this.current = this.nulls;
  }

  /** The page that takes the row numbered `count`. */
  open(): Page {
    return (this.count & (PAGE_ROWS - 1)) === 0 ? this.turn() : this.current;
  }

  /** The page that takes a row which may be there already. Text is only ever added, so spans that were read stay good. */
  rewrite(row: number): Page {
    let page = this.pages[row >> PAGE_SHIFT];
    if (page === undefined || page.used > page.mostText) page = this.renew(row >> PAGE_SHIFT);
    page.rows = Math.max(page.rows, row - page.first + 1);
    return page;
  }

  pageOf(row: number): Page {
    this.wasRead = true;
    return row < 0 ? this.nulls : (this.pages[row >> PAGE_SHIFT] ?? this.fromDisk(row));
  }

  /** Reads a little of each row that is in memory, and of its text, to bring them into the processor's cache. */
  touch(rows: Int32Array, count: number): number {
    const { pages, stride, textCells } = this;
    const last = stride * 2 - 1;
    let sum = 0;
    // The shorter a loop, the more of its reads the processor waits for at once.
    for (let at = 0; at < count && stride > 0; at++) {
      const row = rows[at];
      const bounds = row < 0 ? undefined : pages[row >> PAGE_SHIFT]?.bounds;
      const place = Math.imul(row & (PAGE_ROWS - 1), stride * 2);
      if (bounds !== undefined) sum ^= bounds[place] ^ bounds[(place + last) | 0];
    }
    // Text that has symbols is not in the pages.
    if (!pages.at(-1)?.used) return sum;
    for (let at = 0; at < count; at++) {
      const row = rows[at];
      const page = row < 0 ? undefined : pages[row >> PAGE_SHIFT];
      const place = ((row & (PAGE_ROWS - 1)) * stride + textCells[0]) * 2;
      if (page !== undefined) sum ^= page.bytes[Math.max(0, page.bounds[place])];
    }
    return sum;
  }

  /** The rare integer that a double cannot hold stands apart, and its cell says where. */
  wholeCell(value: Whole | null): number {
    if (typeof value !== 'bigint') return value ?? Number.NaN;
    const index = this.freeBigs.pop() ?? this.bigs.length;
    this.bigs[index] = value;
    return FIRST_BIG + index * 2;
  }

  /** For a whole cell that is about to be written over. */
  forget(cell: number): void {
    if (cell >= FIRST_BIG) this.freeBigs.push((cell - FIRST_BIG) / 2);
  }

  whole(cell: number): Whole | null {
    return cell < FIRST_BIG ? cell : cell >= FIRST_BIG ? this.bigs[(cell - FIRST_BIG) / 2] : null;
  }

  /** Writes the rows in memory to disk, and renumbers them by the order given. They fill whole pages. */
  spill(order: Int32Array): void {
    for (let first = 0; first < order.length; first += PAGE_ROWS)
      this.putAway(this.gather(order.subarray(first, first + PAGE_ROWS)));
    this.pages.fill(undefined);
    this.spilled = this.count;
    this.hold(-this.held);
  }

  /** For rows that are read in order: brings in the row's page, and lets go of the one before. */
  stream(row: number, from: number): void {
    if ((row & (PAGE_ROWS - 1)) !== 0 || row >= this.spilled) return;
    const index = row >> PAGE_SHIFT;
    this.pages[index] = this.loadPage(index);
    if (row > from) this.pages[index - 1] = undefined;
  }

  /** Nothing more will be added. */
  freeze(): void {
    this.current.freeze();
  }

  discard(): void {
    this.pages = [];
    this.hold(-this.held);
  }

  /** A small cache is not made to pay for a large one. */
  private get isOverBudget(): boolean {
    const { used, limit } = this.memory;
    return this.spilled < this.count && used > limit && this.held * 8 > limit;
  }

  private hold(bytes: number): void {
    this.held += bytes;
    this.memory.used += bytes;
  }

  /** No more than must go, since a search reads from disk for each row that it finds there. */
  private spillOldest(): void {
    for (; this.isOverBudget; this.spilled += PAGE_ROWS) {
      const page = this.pageOf(this.spilled);
      this.putAway(page);
      this.pages[this.spilled >> PAGE_SHIFT] = undefined;
      this.hold(-page.size);
    }
  }

  private putAway({ cellBytes, bytes, used }: Page): void {
    this.onDisk.push({ position: this.file.append(cellBytes), textBytes: used });
    this.file.append(bytes.subarray(0, used));
  }

  private turn(): Page {
    const { current } = this;
    current.freeze();
    this.hold(current.size);
    if (this.isOverBudget) this.onSpill();
    this.current = new Page(this.count, PAGE_ROWS * this.stride, Math.ceil(current.used * 1.1));
    this.pages.push(this.current);
    return this.current;
  }

  /** A new page starts with the room that the one before it has come to need. */
  private renew(index: number): Page {
    const first = index << PAGE_SHIFT;
    const { rows = 0 } = this.pages[index] ?? {};
    const before = (this.pages[index] ?? this.pages[index - 1])?.used ?? 0;
    const page = this.gather(
      Int32Array.from({ length: rows }, (_, at) => first + at),
      first,
      rows ? before : Math.min(before, MOST_FIRST_BYTES),
    );
    page.rows = rows;
    page.mostText = (rows ? page.used : page.bytes.length) * 2 + page.cells.byteLength / 4 + LEAST_WASTE_BYTES;
    this.pages[index] = page;
    return page;
  }

  private gather(rows: Int32Array, first = 0, textBytes = this.current.used): Page {
    const { stride, textCells } = this;
    const page = new Page(first, PAGE_ROWS * stride, textBytes);
    rows.forEach((row, index) => {
      const source = this.pageOf(row);
      const [from, to] = [(row - source.first) * stride * 2, index * stride * 2];
      for (let half = 0; half < stride * 2; half++) page.bounds[to + half] = source.bounds[from + half];
      for (const cell of textCells) {
        page.bounds[to + cell * 2] = page.addSpan(
          source,
          source.bounds[from + cell * 2],
          source.bounds[from + cell * 2 + 1],
        );
        page.bounds[to + cell * 2 + 1] = page.used;
      }
    });
    return page;
  }

  /** A row is asked for twice, for its key and for its values. Rows that are asked for in order come a page at a time. */
  private fromDisk(row: number): Page {
    const { latest } = this;
    if (latest && row >= latest.page.first && row < latest.page.first + latest.rows) return latest.page;
    const index = row >> PAGE_SHIFT;
    const asked = latest && latest.page.first >> PAGE_SHIFT === index ? latest.asked + 1 : 1;
    this.latest =
      asked > ROWS_BEFORE_PAGE
        ? { page: this.loadPage(index), rows: PAGE_ROWS, asked }
        : { page: this.loadRow(row), rows: 1, asked };
    return this.latest.page;
  }

  private loadPage(index: number): Page {
    const { position, textBytes } = this.onDisk[index];
    const page = new Page(index << PAGE_SHIFT, PAGE_ROWS * this.stride, textBytes);
    this.file.read(page.cellBytes, position);
    this.file.read(page.bytes.subarray(0, textBytes), position + PAGE_ROWS * this.stride * CELL_BYTES);
    page.used = textBytes;
    page.freeze();
    return page;
  }

  /**
   * Brings in one row, whose text lies together since it was added at one time. Its cells take the place of the last
   * such row's, and its text goes after that row's, which may still be in use.
   */
  private loadRow(row: number): Page {
    const { stride, textCells, file } = this;
    const { position } = this.onDisk[row >> PAGE_SHIFT];
    if (!this.loaded || this.loaded.used > LEAST_WASTE_BYTES)
      this.loaded = new Page(row, stride, LEAST_WASTE_BYTES * 2);
    const page = this.loaded;
    const { bounds } = page;
    page.first = row;
    file.read(page.cellBytes, position + (row & (PAGE_ROWS - 1)) * stride * CELL_BYTES);
    let [start, end] = [-1, -1];
    for (const cell of textCells) {
      if (bounds[cell * 2] < 0) continue;
      if (start < 0) start = bounds[cell * 2];
      end = bounds[cell * 2 + 1];
      bounds[cell * 2] += page.used - start;
      bounds[cell * 2 + 1] += page.used - start;
    }
    page.reserve(end - start);
    if (end > start)
      file.read(
        page.bytes.subarray(page.used, page.used + end - start),
        position + PAGE_ROWS * stride * CELL_BYTES + start,
      );
    page.used += end - start;
    return page;
  }

  private get file(): SpillFile {
    return this.memory.spillFile();
  }
}
