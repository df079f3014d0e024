import type { Crossing, Leap, Splitter } from '../../connectors/file/splitter';
import type { Group } from '../compile/group';
import { GroupCompiler } from '../compile/group-compiler';
import type { SessionState } from '../job';
import { stepsInUse } from '../load-groups';
import { openContext } from '../open-context';
import { unkeptRecord } from '../record/unkept-record';
import type { LaneData } from './lanes';
import { BUSY, DONE, FREE, type PieceResult, startOf } from './pieces';
import { SharedOutput } from './shared-output';

/** How far ahead of the session it may work, which bounds the output that waits. */
const PIECES_AHEAD = 12;
/** So many useless pieces running, and the file is not of a kind that a lane can help with. */
const MOST_FAILURES = 6;

const refuse = (): never => {
  throw new Error('A lane has no state.');
};
const NO_STATE: SessionState = {
  sequenceValue: refuse,
  reserveSequences: refuse,
  noteStaged: refuse,
  recordIntent: refuse,
  markDone: refuse,
};

/** Takes pieces that the session has not come to, and hands it the output of each in which nothing unusual happened. */
class Lane implements Splitter {
  readonly firstStop: number;
  /** The piece being read. The file's first is read only to learn its layout. */
  private piece = 0;
  private start?: { line: number; events: number; flows: number[][] };
  /** By piece, in a ring, and then by target. */
  private readonly rooms: SharedOutput[][];
  private failures = 0;

  constructor(
    private readonly group: Group,
    private readonly data: LaneData,
  ) {
    this.firstStop = startOf(data.board, 1);
    this.rooms = Array.from({ length: PIECES_AHEAD }, () => group.fileOutputs.map(() => new SharedOutput()));
    group.fileOutputs.forEach((output, index) => {
      output.divert((bytes) => this.start && this.outputs[index].add(bytes));
    });
  }

  cross({ isWhole, line, emptyRows }: Crossing): Leap {
    const { group, start } = this;
    const { board, port } = this.data;

    for (const output of group.fileOutputs) output.settle();
    const altered = group.reporters.flatMap((reporter) => reporter.altered);
    const events = altered.reduce((sum, { count }) => sum + count, group.context.record.mark() + emptyRows);
    const flows = group.reporters.map((reporter) => reporter.flow());
    if (start && isWhole && events === start.events) {
      const outputs = this.outputs.map((output) => output.chunks);
      const added = flows.map((flow, index) => flow.map((count, at) => count - start.flows[index][at]));
      const result: PieceResult = { piece: this.piece, lines: line - start.line, flows: added, outputs };
      port.postMessage(result);
      this.failures = 0;
    } else this.failures++;
    this.release();
    if (this.failures > MOST_FAILURES) throw new Error('The lane is of no use.');
    if (!isWhole) return { lines: 0, records: 0, stop: startOf(board, ++this.piece + 1) };
    this.piece = this.claim();
    for (const output of this.outputs) output.clear();
    this.start = { line, events, flows };
    return { to: startOf(board, this.piece), lines: 0, records: 0, stop: startOf(board, this.piece + 1) };
  }

  private get outputs(): SharedOutput[] {
    return this.rooms[this.piece % PIECES_AHEAD];
  }

  release(): void {
    const { states } = this.data.board;
    if (!this.start) return;
    this.start = undefined;
    Atomics.store(states, this.piece, DONE);
    Atomics.notify(states, this.piece);
  }

  /**
   * The session keeps its share of the pieces, so that it has work while the lanes have theirs. It also writes all the
   * output, so a lane that has got far ahead takes the farthest of that share.
   */
  private claim(): number {
    const { states, cursor, lanes } = this.data.board;
    for (;;) {
      const reached = Atomics.load(cursor, 0);
      if (reached >= states.length) throw new Error('The session has no more pieces.');
      const end = Math.min(states.length, reached + PIECES_AHEAD);
      const takes = (piece: number): boolean => Atomics.compareExchange(states, piece, FREE, BUSY) === FREE;
      for (let piece = reached + 1; piece < end; piece++) if (piece % (lanes + 1) !== 0 && takes(piece)) return piece;
      for (let piece = end - 1; piece > reached + 2; piece--) if (takes(piece)) return piece;
      Atomics.wait(cursor, 0, reached);
    }
  }
}

/** It ends by throwing, which the session does not heed: what a lane leaves undone, the session does. */
export function runLane(data: LaneData): void {
  const services = { state: NO_STATE, stopRequested: () => false, progress() {} };
  const context = { ...openContext(data.job, services, unkeptRecord()), keptRows: 0 };
  const targets = data.targets.flatMap((name) =>
    context.analysis.steps.filter(({ node }) => node.kind === 'target' && node.name === name),
  );
  const compiler = new GroupCompiler(context, stepsInUse(context.analysis, targets));
  const run = compiler.compile();
  const lane = new Lane(compiler.group, data);
  compiler.group.fileSources[0].splitter = lane;
  try {
    run();
  } finally {
    lane.release();
  }
}
