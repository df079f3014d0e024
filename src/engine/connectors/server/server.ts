import { PortsideError, UNSURE } from '../../model/error';
import type { Batch, Outcomes, Refusal } from '../changes/batch';
import type { ReadOptions, StatementResult, TableColumn } from '../database';
import type { Service } from '../thread/service';
import { BatchWriter } from './batch-writer';
import { type Driver, ServerError, type ServerTable, type ServerWriter } from './driver';
import { isLoss, refusalOf } from './errors';
import { packed } from './packed';
import { pasted } from './placeholders';
import { Attempts } from './savepoint';

const ROWS_SAVEPOINT = 'portside';

/** What the connector thread does, the same for every driver. */
export class Server implements Service {
  private readonly batches: BatchWriter;
  private readonly streams = new Map<number, AsyncIterator<Batch>>();
  /** Tables that were made outside the transaction, and go if it is rolled back. */
  private created: string[] = [];
  private inTransaction = false;
  /** What spoiled the transaction. All that was asked after it fails for the same cause. */
  private fault?: unknown;
  private cancelling?: Promise<unknown>;

  constructor(
    private readonly driver: Driver,
    private readonly connectAgain: () => Promise<Driver>,
  ) {
    this.batches = new BatchWriter(driver, () => this.requireSound());
  }

  async begin(writes: boolean): Promise<void> {
    await this.use(() => this.driver.begin(writes));
    this.inTransaction = true;
  }

  async commit(): Promise<void> {
    await this.use(() =>
      this.driver.end('COMMIT').catch((error) => {
        if (!isLoss(error)) throw error;
        const message = 'The connection was lost during the commit, which may or may not have been made.';
        throw new PortsideError(UNSURE, `${message} Look at the targets before you run again.`);
      }),
    );
    this.inTransaction = false;
    this.created = [];
  }

  /** It cannot fail: a server rolls back by itself when its connection is lost. */
  async rollback(): Promise<void> {
    await this.cancelling;
    const streams = [...this.streams.values()];
    this.streams.clear();
    await Promise.allSettled(streams.map((stream) => stream.return?.()));
    if (this.inTransaction) await this.driver.end('ROLLBACK').catch(() => {});
    this.inTransaction = false;
    this.fault = undefined;
    for (const table of this.created.splice(0)) await this.dropIfEmpty(table).catch(() => {});
  }

  async savepoint(step: 'set' | 'undo'): Promise<void> {
    const { savepoint, databaseType } = this.driver.dialect;
    if (savepoint) await this.use(() => this.driver.run(savepoint[step](ROWS_SAVEPOINT)));
    else if (step === 'undo')
      throw new PortsideError(
        'unsupported',
        `The session asks for a rollback of some rows, which ${databaseType} cannot do.`,
      );
  }

  async close(): Promise<void> {
    await this.rollback();
    await this.driver.close().catch(() => {});
  }

  cancel(): void {
    this.fault ??= new ServerError('57014', 'The statement was cancelled');
    this.cancelling = Promise.allSettled([this.cancelling, this.driver.cancel()]);
  }

  tables(): Promise<string[]> {
    return this.use(() => this.driver.tables());
  }

  describe(table: string, schema: string): Promise<ServerTable | undefined> {
    return this.use(() => this.driver.describe(table, schema));
  }

  async createTable(table: string, sql: string): Promise<void> {
    if (!this.driver.dialect.definitionsCommit) return void (await this.use(() => this.driver.run(sql)));
    await this.aside((other) => other.run(sql));
    this.created.push(table);
  }

  run(sql: string, values: unknown[]): Promise<StatementResult | Refusal> {
    const { driver } = this;
    return this.use(async () => {
      if (!this.inTransaction || !driver.dialect.errorEndsTransaction) return driver.run(sql, values).catch(refusalOf);
      const attempts = new Attempts(driver, refusalOf);
      const outcome = await attempts.make(() => driver.run(sql, values));
      await attempts.end();
      return outcome.refusal ?? outcome.value;
    });
  }

  columnsOf(sql: string): Promise<TableColumn[]> {
    return this.use(() => this.driver.columnsOf(sql));
  }

  /** A literal lets the server choose its type, where a parameter would have to be of the column's own. */
  async ask(sql: string, values: unknown[]): Promise<unknown[][]> {
    const { driver } = this;
    const { literal } = driver.dialect;
    return (await this.use(() => (literal ? driver.run(pasted(sql, values, literal)) : driver.run(sql, values)))).rows;
  }

  open(id: number, sql: string, { snapshot = false, alone }: ReadOptions): Promise<Batch | undefined> {
    const { driver } = this;
    this.streams.set(id, (alone && driver.streamAlone?.(sql)) || packed(driver.stream(sql, snapshot)));
    return this.fetch(id);
  }

  fetch(id: number): Promise<Batch | undefined> {
    return this.use(async () => {
      const batch = await this.streams.get(id)?.next();
      if (batch?.done) this.streams.delete(id);
      return batch?.value;
    });
  }

  addWriter(writer: ServerWriter): number {
    return this.batches.add(writer);
  }

  write(batch: Batch): Promise<Outcomes> {
    return this.use(() => this.batches.write(batch));
  }

  private requireSound(): void {
    if (this.fault) throw this.fault;
  }

  private async use<T>(work: () => Promise<T>): Promise<T> {
    this.requireSound();
    try {
      return await work();
    } catch (error) {
      if (this.inTransaction) this.fault ??= error;
      throw error;
    }
  }

  /** Works on a connection of its own, so that this one's transaction is not committed. */
  private async aside(work: (other: Driver) => Promise<unknown>): Promise<void> {
    const other = await this.connectAgain();
    await work(other).finally(() => other.close());
  }

  private dropIfEmpty(table: string): Promise<void> {
    return this.aside(async (other) => {
      const { rows } = await other.run(`SELECT COUNT(*) FROM ${table}`);
      if (Number(rows[0][0]) === 0) await other.run(`DROP TABLE ${table}`);
    });
  }
}
