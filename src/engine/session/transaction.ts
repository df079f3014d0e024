import type { ChangeQueue } from '../connectors/changes/change-queue';
import type { Database } from '../connectors/database';
import { StagedFile } from '../connectors/staged-file';
import { describeError, PARTIAL, PortsideError, UNSURE } from '../model/error';
import type { GraphNode } from '../model/graph';
import type { Session } from '../model/session';
import { isOfType } from '../validation/step';
import type { CommitStep, SessionState } from './job';
import type { SessionRecord } from './record/record-writer';
import type { Sequences } from './sequences';

/** A target, as the transaction sees it. */
export interface Participant {
  /** Hands on all that it holds back, for the transaction is about to end. */
  settle(): void;
  committed(): void;
  /** `byRequest` is a rollback that the session asked for, whose rows become rejects. */
  rolledBack(byRequest: boolean): void;
}

export interface TransactionOptions {
  /** Nothing is kept: a dry run or a test load. */
  isTrial: boolean;
  /** The session asks for commits before its end. */
  commitsEarly: boolean;
  /** Whether what was written since the last commit may be committed. */
  isSound(): boolean;
}

export const commitsEarly = ({ commitType, recovery }: Session, nodes: GraphNode[]): boolean =>
  recovery === 'resume' || commitType === 'source' || nodes.some((node) => isOfType(node, 'transaction-control'));

/** All that a session writes: kept together, or not at all. */
export class Transaction {
  readonly participants: Participant[] = [];
  private readonly queues = new Set<ChangeQueue>();
  /** The one that took its table last, which is of the load order group in progress. */
  latestQueue?: ChangeQueue;
  private readonly databases = new Map<string, { database: Database; writes: boolean }>();
  private readonly files = new Map<string, StagedFile>();
  private mark = 0;
  private hasIntent = false;
  /** Some rows are committed, whatever happens next. */
  isPartlyCommitted = false;
  checkpoints?: { save(isLast: boolean): void };

  constructor(
    private readonly state: SessionState,
    private readonly record: SessionRecord,
    private readonly sequences: Sequences,
    readonly options: TransactionOptions,
  ) {}

  addDatabase(path: string, database: Database, writes: boolean): void {
    this.databases.set(path, { database, writes });
    database.begin(writes);
  }

  database({ location }: { location: string }): Database {
    return this.databases.get(location)?.database as Database;
  }

  /** Instances that name one file share it. */
  file(path: string, append: boolean): StagedFile {
    if (!this.files.has(path)) this.files.set(path, this.scratchFile(path, append));
    return this.files.get(path) as StagedFile;
  }

  /** A staged file that is never published, and that its user removes. */
  scratchFile(path: string, append = false): StagedFile {
    return new StagedFile(path, append, (staged) => this.state.noteStaged(staged));
  }

  /** Gives up a file whose bytes have gone elsewhere. */
  drop(file: StagedFile): void {
    file.discard();
    this.files.delete(file.path);
  }

  /** Where a file can be read as earlier load order groups have left it. */
  readablePath(path: string): string {
    return this.files.get(path)?.staged ?? path;
  }

  addQueue(queue: ChangeQueue): ChangeQueue {
    this.queues.add(queue);
    this.latestQueue = queue;
    return queue;
  }

  flush(): void {
    for (const queue of this.queues) queue.flush();
  }

  drain(): void {
    for (const queue of this.queues) queue.drain();
  }

  /** Marks where an early rollback goes back to: pre SQL and truncation are not among the rows that it takes back. */
  startRows(): void {
    if (this.options.commitsEarly) for (const { database } of this.written()) database.savepoint();
  }

  commitEarly(): void {
    this.settle();
    if (!this.options.isSound()) {
      this.rollbackEarly();
      return;
    }
    if (!this.options.isTrial) {
      this.sequences.reserve();
      this.checkpoints?.save(false);
      this.record.publish();
      for (const { database } of this.written()) {
        database.commit();
        this.isPartlyCommitted = true;
        database.begin(true);
      }
      // A resumed session writes its files again in full.
      for (const file of this.checkpoints ? [] : this.files.values()) file.committedSize = file.size;
      this.isPartlyCommitted = true;
    }
    this.ended((participant) => participant.committed());
    this.startRows();
  }

  /** For rows that a cluster has committed by itself, so that a later failure does not disown them. */
  keepWritten(): void {
    this.settle();
    this.ended((participant) => participant.committed());
  }

  rollbackEarly(): void {
    this.settle();
    for (const { database } of this.written()) database.rollbackToSavepoint();
    this.record.forgetLoaded(this.mark);
    this.ended((participant) => participant.rolledBack(true));
  }

  /** Reserves sequence numbers, syncs the files, records the intent, commits the databases and renames the files. */
  commit(): void {
    this.settle();
    if (!this.options.isTrial) {
      this.sequences.reserve();
      this.checkpoints?.save(true);
      this.publish(this.written(), [...this.files.values()]);
    }
    this.ended((participant) => participant.committed());
  }

  /** After a failure or a stop. What an early commit has promised is kept. */
  abandon(): void {
    for (const { database } of this.databases.values()) database.rollback();
    if (this.hasIntent) return;
    this.record.forgetLoaded(this.mark);
    this.ended((participant) => participant.rolledBack(false));
    if (this.options.isTrial) return;
    this.sequences.reserve();
    const promised = [...this.files.values()].filter((file) => file.committedSize !== undefined);
    for (const file of promised) file.cutTo(file.committedSize as number);
    if (promised.length) this.publish([], promised);
  }

  close(): void {
    for (const { database } of this.databases.values()) database.close();
    // A commit that was cut short leaves its staged files, which hold rows that are nowhere else.
    if (!this.hasIntent) for (const file of this.files.values()) file.discard();
  }

  private publish(databases: { path: string; database: Database }[], files: StagedFile[]): void {
    for (const file of files) file.sync();
    this.record.sync();
    const steps: (CommitStep & { run(): void })[] = [
      ...databases.map(({ path, database }) => ({ location: path, run: () => database.commit() })),
      ...files.map((file) => ({ location: file.path, staged: file.staged, run: () => file.publish() })),
    ];
    const plain = ({ location, staged }: CommitStep): CommitStep => ({ location, staged });
    this.state.recordIntent(steps.map(plain));
    steps.forEach((step, index) => {
      try {
        step.run();
      } catch (error) {
        if (index > 0) throw cutShort(error, steps.slice(0, index), steps.slice(index));
        // A server that was lost in its commit may have the rows, and the files then have to follow.
        this.hasIntent = files.length > 0 && describeError(error).code === UNSURE;
        if (this.hasIntent) throw unsure(error, files);
        this.state.recordIntent([]);
        throw error;
      }
      this.hasIntent = this.isPartlyCommitted = true;
      try {
        this.state.markDone(plain(step));
      } catch {
        // The step then counts as unsure. A state with no room left is no reason to leave the commit half done.
      }
    });
    this.hasIntent = false;
  }

  private settle(): void {
    this.flush();
    for (const participant of this.participants) participant.settle();
  }

  private ended(tell: (participant: Participant) => void): void {
    for (const participant of this.participants) tell(participant);
    this.mark = this.record.mark();
  }

  written(): { path: string; database: Database }[] {
    return [...this.databases].flatMap(([path, { database, writes }]) => (writes ? [{ path, database }] : []));
  }
}

function unsure(error: unknown, files: StagedFile[]): PortsideError {
  const kept = files.map(({ path, staged }) => `The rows for ${path} are in ${staged}.`);
  return new PortsideError(UNSURE, [describeError(error).message, ...kept].join(' '));
}

function cutShort(error: unknown, done: CommitStep[], left: CommitStep[]): PortsideError {
  const list = (steps: CommitStep[]): string =>
    steps
      .map(({ location, staged }) => (staged && steps === left ? `${location} (its rows are in ${staged})` : location))
      .join(', ');
  return new PortsideError(
    PARTIAL,
    `${describeError(error).message} The commit was cut short. Done: ${list(done)}. Not done: ${list(left)}.`,
  );
}
