import { availableParallelism } from 'node:os';
import { MessageChannel, type MessagePort, receiveMessageOnPort } from 'node:worker_threads';
import type { Crossing, Leap, Splitter } from '../../connectors/file/splitter';
import { formatIso } from '../../expression/values/timestamp';
import type { Step } from '../../validation/step';
import type { Group } from '../compile/group';
import { READER } from '../context';
import type { SessionJob } from '../job';
import { type Board, BUSY, FREE, KEPT, newBoard, type PieceResult, startOf } from './pieces';

const MOST_LANES = 3;
/** After this, the lane is taken to have died. */
const PATIENCE_MS = 2000;
const ROW_BY_ROW = [
  'source-qualifier',
  'expression',
  'filter',
  'router',
  'update-strategy',
  'union',
  'mapplet-input',
  'mapplet-output',
];

export interface LaneData {
  job: SessionJob;
  targets: string[];
  board: Board;
  port: MessagePort;
}

/** The group makes files of one file, and what it does with a row depends on no other row. */
function isDivisible({
  context,
  steps,
  program,
  fileSources,
  fileOutputs,
  reporters,
  readsOtherFiles,
}: Group): boolean {
  const { session, transaction, job, clock } = context;
  const isPlain = ({ node }: Step): boolean =>
    node.kind === 'transformation'
      ? ROW_BY_ROW.includes(node.properties.type)
      : context.bindings.of(node)?.access === 'file';
  return (
    context.isLarge &&
    !(transaction.options.commitsEarly || session.testLoad || session.keepAllRows || job.replay) &&
    !(program.remembers || program.binds(clock)) &&
    fileSources.length === 1 &&
    !readsOtherFiles &&
    steps.filter(({ node }) => node.kind === 'source').length === 1 &&
    fileOutputs.every((output) => output.hasOneFile) &&
    steps.every(isPlain) &&
    reporters.every(({ tracing }) => tracing !== 'verbose-data')
  );
}

/**
 * Has other threads, the lanes, run the mapping on pieces of a large file that lie ahead. The session takes a piece's
 * output only if it arrives there between two records, and nothing in the piece was rejected, altered or to be kept.
 * It reads any other piece itself. So the result is always that of one thread.
 */
class Lanes implements Splitter {
  readonly firstStop: number;
  private readonly ports: MessagePort[] = [];
  private readonly results = new Map<number, PieceResult>();
  private piece = 0;
  private taken = 0;

  constructor(
    private readonly group: Group,
    private readonly board: Board,
  ) {
    const { job, clock, startThread } = group.context;
    this.firstStop = startOf(board, 1);
    const targets = group.steps.flatMap(({ node }) => (node.kind === 'target' ? node.name : []));
    const copy = { ...job, dryRun: true, now: formatIso(clock.sessionStart) };
    for (let lane = 0; lane < board.lanes; lane++) {
      const { port1, port2 } = new MessageChannel();
      const given: LaneData = { job: copy, targets, board, port: port2 };
      startThread({ bundle: 'session-thread', given }, [port2])
        .on('error', () => {})
        .unref();
      this.ports.push(port1);
    }
  }

  cross({ isWhole, isSure }: Crossing): Leap {
    const { board, group } = this;
    const { tally } = group.context;
    let lines = 0;
    const reader = tally.sources.at(-1)?.reporter as { input: number };
    const [read, taken] = [reader.input, this.taken];
    for (let result = this.next(isWhole && isSure); result; result = this.next(true)) {
      result.flows.forEach((flow, index) => void group.reporters[index].addFlow(flow));
      result.outputs.forEach((chunks, target) => void group.fileOutputs[target].addChunks(chunks));
      lines += result.lines;
      this.taken++;
    }
    const to = this.taken > taken ? startOf(board, this.piece) : undefined;
    return { to, lines, records: reader.input - read, stop: startOf(board, this.piece + 1) };
  }

  close(): void {
    const { states } = this.board;
    this.moveTo(states.length);
    for (const port of this.ports) port.close();
    const text = `Other threads did ${this.taken} of the file's ${states.length + 1} pieces.`;
    if (this.taken) this.group.context.record.log(READER, 'FR_3016', text);
  }

  /** Moves to the next piece, and gives its result if that can stand for it. */
  private next(mayTake: boolean): PieceResult | undefined {
    const { states } = this.board;
    const piece = ++this.piece;
    this.moveTo(piece);
    if (piece >= states.length || Atomics.compareExchange(states, piece, FREE, KEPT) === FREE) return undefined;
    if (mayTake) Atomics.wait(states, piece, BUSY, PATIENCE_MS);
    for (const port of this.ports) {
      for (let received = receiveMessageOnPort(port); received; received = receiveMessageOnPort(port))
        if (received.message.piece >= piece) this.results.set(received.message.piece, received.message);
    }
    const result = this.results.get(piece);
    this.results.delete(piece);
    const isWanted = (chunks: Uint8Array[], target: number): boolean =>
      chunks.length > 0 && this.group.fileOutputs[target].ledger.wantsRows('insert');
    return mayTake && !result?.outputs.some(isWanted) ? result : undefined;
  }

  private moveTo(piece: number): void {
    Atomics.store(this.board.cursor, 0, piece);
    Atomics.notify(this.board.cursor, 0);
  }
}

/** Starts the lanes of a compiled group, if it can have any, and says whether it did. */
export function openLanes(group: Group): boolean {
  if (!isDivisible(group)) return false;
  const [source] = group.fileSources;
  const { divisiblePath: path, size } = source;
  if (!path || !size) return false;
  const count = Math.max(1, Math.min(availableParallelism() - 1, MOST_LANES));
  const lanes = new Lanes(group, newBoard(path, size, count));
  source.splitter = lanes;
  group.cleanUps.push(() => lanes.close());
  return true;
}
