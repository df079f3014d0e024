import { closeSync, existsSync, openSync, readSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Cursor, Database } from '../connectors/database';
import { RowError } from '../expression/row-error';
import { display } from '../expression/values/display';
import type { Timestamp } from '../expression/values/timestamp';
import { columnSchema } from '../model/definition';
import { digest, startDigest } from '../model/digest';
import { PortsideError } from '../model/error';
import { STATE_DIRECTORY } from '../workspace/places';
import { type Context, DIRECTOR } from './context';

const TABLE = 'portside_checkpoints';
const COLUMNS = [
  { name: 'session_key', type: 'varchar', precision: 64, primaryKey: true },
  { name: 'marker', type: 'text' },
];

/** What a database holds of a session, in the same transaction as the rows that it counts. */
interface Marker {
  /** The run that the session was first started in. */
  origin: number;
  /** The writes that are committed on this database. Null when the session has finished. */
  writes: number | null;
  start: Timestamp;
  /** The first number of each sequence. */
  sequences: Record<string, string>;
  /** Digests of the mapping and of each source, by a name for messages. */
  witnesses: Record<string, string>;
}

const digestOf = (value: unknown): string => digest(JSON.stringify(value));

/**
 * Resume from last checkpoint. A resumed session starts again from its first row, with the same clock, sequence
 * numbers and lookup caches, and holds back the writes that were committed. So whatever its transformations remember
 * is as it would have been in an unbroken run.
 */
export class Checkpoints {
  readonly key: string;
  /** Holds the lookup caches as they were before the session changed their tables. */
  readonly directory: string;
  private readonly databases = new Map<Database, { writes: number; committed: number }>();
  private readonly witnesses: Record<string, string> = {};
  private rows = 0;
  /** The databases that have not yet come to their checkpoints. */
  private behind = 0;

  constructor(
    private readonly context: Context,
    private readonly interval: number,
  ) {
    const { plan, workflow, taskPath, places } = context.job;
    this.key = digestOf([places.root, plan.folder, workflow, taskPath].join('/').toUpperCase());
    this.directory = join(places.root, STATE_DIRECTORY, 'checkpoints', this.key);
  }

  /** The rows now passing were dealt with by the run that is being resumed. */
  get isRepeating(): boolean {
    return this.behind > 0;
  }

  open(databases: Database[]): void {
    const { job, record, clock, sequences, variables } = this.context;
    let isResumed = false;
    for (const database of databases) {
      const found = this.read(database);
      const marker = found?.origin === job.resumes ? found : undefined;
      const committed = marker ? (marker.writes ?? Number.POSITIVE_INFINITY) : 0;
      this.databases.set(database, { writes: 0, committed });
      if (committed > 0) this.behind++;
      if (found?.writes && !marker) {
        const text = `Run ${found.origin} left a checkpoint, and its rows stay. This run starts from the first row, since it was not asked to resume.`;
        record.log(DIRECTOR, 'TM_6714', text, 'WARNING');
      }
      if (!marker) continue;
      isResumed = true;
      clock.sessionStart = marker.start;
      Object.assign(this.witnesses, marker.witnesses);
      Object.assign(sequences.starts, marker.sequences);
      record.log(
        DIRECTOR,
        'TM_6714',
        `Resuming run ${marker.origin}, of which ${marker.writes ?? 'all'} writes were committed.`,
      );
    }
    if (!isResumed) this.clear();
    sequences.owner = this.key;
    this.witness('The mapping or the session', digestOf(job.plan));
    this.witness(
      'The value of a parameter',
      digestOf(job.plan.graph.variables.map(({ name }) => variables.texts[name.toUpperCase()])),
    );
  }

  /** Counts a row or a statement for a database, and tells whether it has still to be written. */
  admits(database: Database): boolean {
    const count = this.databases.get(database) as { writes: number; committed: number };
    if (++count.writes === count.committed) this.behind--;
    return count.writes > count.committed;
  }

  rowWritten(): void {
    if (++this.rows % this.interval === 0) this.context.transaction.commitEarly();
  }

  witnessFiles(instance: string, paths: string[]): void {
    const hash = startDigest();
    const chunk = Buffer.alloc(1 << 20);
    for (const path of paths.filter((each) => existsSync(each))) {
      const descriptor = openSync(path, 'r');
      for (let size = readSync(descriptor, chunk); size > 0; size = readSync(descriptor, chunk))
        hash.update(chunk.subarray(0, size));
      closeSync(descriptor);
    }
    this.witness(`The file of ${instance}`, hash.digest('hex'));
  }

  witnessRows(instance: string, cursor: Cursor): void {
    const hash = startDigest();
    for (let rows = cursor.next(); rows; rows = cursor.next())
      for (const row of rows) hash.update(JSON.stringify(row.map(display)));
    this.witness(`What ${instance} reads`, hash.digest('hex'));
  }

  /** Writes the markers, for the commit that follows. */
  save(isLast: boolean): void {
    const { job, clock, sequences } = this.context;
    for (const [database, { writes, committed }] of this.databases) {
      const marker: Marker = {
        origin: job.resumes ?? job.runId,
        writes: isLast ? null : Math.max(writes, committed),
        start: clock.sessionStart,
        sequences: sequences.starts,
        witnesses: this.witnesses,
      };
      this.run(database, `DELETE FROM ${TABLE} WHERE session_key = ?1`, [this.key]);
      this.run(database, `INSERT INTO ${TABLE} VALUES (?1, ?2)`, [this.key, JSON.stringify(marker)]);
    }
  }

  clear(): void {
    rmSync(this.directory, { recursive: true, force: true });
  }

  private witness(name: string, digest: string): void {
    this.witnesses[name] ??= digest;
    if (this.witnesses[name] === digest) return;
    throw new PortsideError(
      'checkpoint-changed',
      `${name} has changed since run ${this.context.job.resumes}, so that run cannot be resumed. Undo the change, or take its rows out of the targets and run from the start.`,
    );
  }

  private read(database: Database): Marker | undefined {
    if (!database.describe(TABLE))
      database.createTable(
        TABLE,
        COLUMNS.map((column) => columnSchema.parse(column)),
        '',
      );
    const [row] = this.run(database, `SELECT marker FROM ${TABLE} WHERE session_key = ?1`, [this.key]);
    return row && JSON.parse(row[0] as string);
  }

  private run(database: Database, sql: string, values: string[]): unknown[][] {
    const result = database.run(sql, values);
    if (result instanceof RowError)
      throw new PortsideError('checkpoint', `The table ${TABLE} cannot be used: ${result.message}.`);
    return result.rows;
  }
}
