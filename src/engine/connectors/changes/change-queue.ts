import { TextBuffer } from '../../expression/values/text-buffer';
import { type Batch, type Outcomes, SEEKS_KEY, WANTS_OLD } from './batch';
import { BatchPacker, LARGEST_SCALE, MOST_ROWS } from './batch-packer';
import { BatchReader } from './batch-reader';

/** The first batches are small, so that the database has work as soon as there is any. */
const FIRST_SCALE = 1 / 16;
const GROWTH = 1.5;
/** Each is a reject. With more alive at once, V8 moves them all to its old space. */
const MOST_TURNS = 1024;
const MOST_REFUSALS = 512;
const MOST_WANTING_OLD = 512;
const MOST_ASIDE_BYTES = 1 << 21;
/** One that the database works on, and one that waits for it. */
const BATCHES_AWAY = 2;

/** A batch that the database has answered. */
export interface Answer<Tag> extends Outcomes {
  rows: BatchReader;
  tags: Tag[];
  lines: Float64Array;
}

/** Hears what became of each row, in the order in which the rows were added. */
export interface ChangeListener<Tag> {
  hear(answer: Answer<Tag>, index: number): void;
}

interface Waiting {
  listeners: ChangeListener<unknown>[];
  tags: unknown[];
  /** Each with the number of rows that come before it. */
  turns: { after: number; act(): void }[];
  aside: TextBuffer;
}

function tell(listeners: Waiting['listeners'], answer: Answer<unknown>, from: number, to: number): void {
  for (let index = from; index < to; index++) listeners[index].hear(answer, index);
}

const noneWaiting = (aside = new TextBuffer()): Waiting => ({ listeners: [], tags: [], turns: [], aside });

/**
 * The rows on their way to one database, in the order in which they came, whichever table each is for. They are
 * answered late, with the results that a row at a time would have had.
 */
export class ChangeQueue {
  readonly packer = new BatchPacker();
  private readonly lines = new Float64Array(MOST_ROWS);
  private waiting = noneWaiting();
  private spare: TextBuffer | undefined = undefined;
  private scale = FIRST_SCALE;
  /** Of the waiting rows: their kinds' bits put together, and how many want their old values. */
  private kinds = 0;
  private wantingOld = 0;
  private away: (Waiting & { batch: Batch; lines: Float64Array; outcomes(): Outcomes })[] = [];
  /** It stays on when sending or answering throws, after which no later row counts. */
  private isBusy = false;

  /** `write` starts the work, and gives the function that waits for its end. */
  constructor(
    private readonly write: (batch: Batch) => () => Outcomes,
    private readonly isServer = false,
  ) {
    this.packer.resize(this.scale);
  }

  /** Adds the row whose cells the packer has just been given. `tag` and `line` come back with its answer. */
  add<Tag>(kind: number, listener: ChangeListener<Tag>, tag: Tag, line: number): void {
    const { packer, waiting } = this;
    this.lines[packer.rows] = line;
    waiting.listeners[packer.rows] = listener;
    waiting.tags[packer.rows] = tag;
    this.kinds |= kind;
    this.wantingOld += kind & WANTS_OLD;
    packer.endRow(kind);
    if (packer.isFull) this.pass();
  }

  /** Every row that has been added is answered. */
  get isIdle(): boolean {
    return this.packer.rows === 0 && this.away.length === 0;
  }

  /** Where the next turn may leave text until it comes. */
  get aside(): TextBuffer {
    return this.waiting.aside;
  }

  /** Does something once the rows that have been added so far are answered. */
  inTurn(act: () => void): void {
    const { turns, aside } = this.waiting;
    if (turns.push({ after: this.packer.rows, act }) >= MOST_TURNS || aside.used > MOST_ASIDE_BYTES) this.pass();
  }

  /** Waits until every row has been answered. */
  flush(): void {
    if (this.packer.rows || this.waiting.turns.length) this.send();
    this.tellUntil(0);
  }

  /** For a session that has failed elsewhere: the rows that came before the failure may hold rejects. */
  drain(): void {
    try {
      if (!this.isBusy) this.flush();
    } catch {
      // The session's own failure is the one to report.
    }
  }

  /** Forgets the rows that wait, for they are rolled back. What waited for them is done. */
  clear(): void {
    const turns = [...this.away, this.waiting].flatMap((each) => each.turns);
    this.away = [];
    this.waiting = noneWaiting();
    this.packer.take();
    for (const { act } of turns) act();
  }

  private pass(): void {
    this.scale = Math.min(this.scale * GROWTH, this.bestScale());
    this.send();
    this.tellUntil(BATCHES_AWAY);
    this.packer.resize(this.scale);
  }

  private bestScale(): number {
    // A server waits between batches.
    if (this.isServer) return 1;
    // Rows that are kept take long to hear of, and SQLite has nothing to do after the last of them.
    if (this.wantingOld > MOST_WANTING_OLD) return FIRST_SCALE;
    // Many keys, once sorted, share more of a table's pages. Inserts are quicker while they stay in the processor's cache.
    return this.kinds & SEEKS_KEY ? LARGEST_SCALE : 1 / 2;
  }

  private send(): void {
    this.isBusy = true;
    const lines = this.lines.slice(0, this.packer.rows);
    const batch = this.packer.take();
    const { listeners, tags, turns, aside } = this.waiting;
    this.away.push({ listeners, tags, turns, aside, batch, lines, outcomes: this.write(batch) });
    this.waiting = noneWaiting(this.spare);
    this.spare = undefined;
    this.kinds = this.wantingOld = 0;
  }

  private tellUntil(left: number): void {
    this.isBusy = true;
    while (this.away.length > left) {
      const { listeners, tags, turns, aside, batch, lines, outcomes } = this.away[0];
      // A batch that the database fails on stays, so that `clear` finds what waited for it.
      const { counts, inserted, refusals, old } = outcomes();
      const answer = { counts, inserted, refusals, old, rows: new BatchReader(batch), tags, lines };
      this.away.shift();
      // A large batch with many refusals lives long enough to reach V8's old space, on both threads.
      if (refusals.size > MOST_REFUSALS) this.scale = FIRST_SCALE;
      let index = 0;
      for (const { after, act } of [...turns, { after: tags.length, act() {} }]) {
        tell(listeners, answer, index, after);
        index = after;
        act();
      }
      aside.used = 0;
      this.spare = aside;
    }
    this.isBusy = false;
  }
}
