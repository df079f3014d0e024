import { Loss, RowError } from '../../expression/row-error';
import { type DateFormatter, dateFormatter } from '../../expression/values/date-format';
import { formatIso } from '../../expression/values/timestamp';
import type { TargetNode } from '../../model/graph';
import type { Port } from '../../model/port';
import type { OperationCounts, Outcome, TargetCounts } from '../../model/run';
import { REJECT, ROW_TYPE_NAMES } from '../../transformations/row-type';
import type { Context } from '../context';
import type { KeptColumn } from '../record/record-file';
import { badFilePath } from '../reject-paths';
import { keptColumns, Reporter } from '../reporter';
import type { Origin, Provenance } from '../trail';
import type { Participant } from '../transaction';
import { BadFile } from './bad-file';

/** What a rollback adds to a row's type, in the reject file. */
const ROLLED_BACK = 4;
const ROLLBACK = new RowError('rolled-back', 'Its transaction was rolled back.');

export type Operation = keyof TargetCounts['operations'];

const OUTCOMES: Record<Operation, Outcome> = { insert: 'inserted', update: 'updated', delete: 'deleted' };

/** A row on its way into a target. */
export interface Entry extends Provenance {
  type: number;
  values: unknown[];
  /** The reject file's indicators for the values that were cut on the way in. */
  marks?: Map<string, string>;
}

const noCounts = (): OperationCounts => ({ requested: 0, applied: 0, rejected: 0, affected: 0 });

function openBadFile(context: Context, node: TargetNode, linked: Port[]): BadFile | undefined {
  const { job, config, variables } = context;
  if (config.errorLog !== 'none' || job.dryRun || job.replay) return undefined;
  const format = dateFormatter(config.dateFormat);
  const formatDate: DateFormatter = format instanceof RowError ? formatIso : format;
  const ports = node.ports.filter(
    ({ name }) => !node.definition.columns.some((column) => column.fileName && column.name === name),
  );
  return new BadFile(badFilePath({ ...job, parameters: variables.texts }, node), ports, linked, formatDate);
}

/** Accounts for every row that reaches one target instance. */
export class Ledger extends Reporter implements Participant {
  readonly columns: KeptColumn[];
  readonly operations = { insert: noCounts(), update: noCounts(), delete: noCounts() };
  private unmatched = 0;
  private committedRows = { insert: 0, update: 0, delete: 0 };
  private readonly kept = { insert: 0, update: 0, delete: 0 };
  private uncommitted: { entry: Entry; operation: Operation }[] = [];
  private marks?: Map<string, string>;
  private readonly badFile?: BadFile;
  private readonly filesErrors: boolean;

  constructor(
    context: Context,
    node: TargetNode,
    linked: Port[],
    public location: string,
    /** A rollback that the session asks for is possible. */
    private readonly mayRollBack: boolean,
  ) {
    super(context, node.name, 'writer', context.config.tracing === 'none' ? 'normal' : context.config.tracing);
    this.columns = keptColumns(linked);
    this.badFile = openBadFile(context, node, linked);
    this.filesErrors = context.session.onLoss === 'reject' || node.properties.rejectOverflows;
  }

  override absorb(error: RowError, port: string): unknown {
    if (error instanceof Loss && (error.code === 'truncated' || error.code === 'overflow')) {
      this.marks = new Map(this.marks).set(port, error.code === 'truncated' ? 'T' : 'O');
    }
    return super.absorb(error, port);
  }

  /** A row that was flagged, or that could not be made to fit the target's columns. */
  override reject(error: RowError, port: string | undefined, type: number, _: KeptColumn[], values: unknown[]): void {
    if (this.context.checkpoints?.isRepeating) return;

    const entry = this.entry(type, values, true);
    if (port && error.code === 'overflow') entry.marks = new Map(entry.marks).set(port, 'O');
    // PowerCenter leaves a failed conversion out of the reject file, unless the target says otherwise.
    const isFiled = type === REJECT || this.filesErrors || error.code === 'too-many-digits';
    if (error.code === 'too-many-digits') entry.marks = new Map(entry.marks).set(port as string, 'O');
    const operation = type === REJECT ? undefined : (ROW_TYPE_NAMES[type] as Operation);
    this.inTurn(() => this.refuse(entry, operation, error, port, isFiled), error);
  }

  get origin(): Origin {
    return this.context.trail.current;
  }

  /** The current row's entry would hold nothing but its type, values and origin. */
  get isPlain(): boolean {
    return this.marks === undefined && !this.context.config.logSourceRowData;
  }

  /** Whether loaded rows have to be seen one by one: to keep them, or because a rollback may make rejects of them. */
  wantsRows(operation: Operation): boolean {
    return this.mayRollBack || this.keeps(operation);
  }

  /** The current row, in a form that can wait. */
  entry(type: number, values: unknown[], withCells = this.context.config.logSourceRowData): Entry {
    const { marks } = this;
    const { current } = this.context.trail;
    this.marks = undefined;
    return {
      type,
      values,
      marks,
      place: current.place,
      line: current.line,
      columns: withCells ? current.columns : undefined,
      cells: withCells ? current.cells?.() : undefined,
    };
  }

  refuse(entry: Entry, operation: Operation | undefined, error: RowError, port?: string, isFiled = true): void {
    if (operation) this.operations[operation].rejected++;
    if (isFiled) this.badFile?.add(entry.type + (error === ROLLBACK ? ROLLED_BACK : 0), entry.values, entry.marks);
    this.keepReject({ error, port, rowType: entry.type, isFiled }, this.columns, entry.values, entry);
  }

  count(operation: Operation, affected: number): void {
    const counts = this.operations[operation];
    counts.applied++;
    counts.affected += affected;
  }

  applied(entry: Entry, operation: Operation, affected: number): void {
    this.count(operation, affected);
    if (this.mayRollBack) this.uncommitted.push({ entry, operation });
  }

  inserted(entry: Entry, affected: number): void {
    this.applied(entry, 'insert', affected);
    if (!affected) this.unchanged(entry, 'The table ignored the row.');
    else this.keepLoaded('insert', entry, this.columns, entry.values);
  }

  /** A line of a file, before it is counted. */
  keepLine(type: number, values: unknown[]): void {
    const entry = this.entry(type, values);
    if (this.mayRollBack) this.uncommitted.push({ entry, operation: 'insert' });
    this.keepLoaded('insert', entry, this.columns, values);
  }

  wroteLine(): void {
    this.count('insert', 1);
    this.marks = undefined;
  }

  override flow(): number[] {
    return [...super.flow(), this.operations.insert.applied];
  }

  override addFlow(flow: number[]): void {
    super.addFlow(flow);
    this.operations.insert.applied += flow[3];
    this.operations.insert.affected += flow[3];
  }

  /** Keeps a row that was applied and changed nothing. */
  unchanged(entry: Entry, reason: string): void {
    this.unmatched++;
    this.keep(
      { outcome: 'unmatched', code: 'no-match', columns: this.columns, rowType: entry.type },
      entry.values,
      entry,
      { reason },
    );
  }

  keeps(operation: Operation): boolean {
    return this.kept[operation] < this.context.keptRows;
  }

  keepLoaded(operation: Operation, entry: Entry, columns: KeptColumn[], values: unknown[], old?: unknown[]): void {
    if (!this.keeps(operation)) return;
    this.kept[operation]++;
    this.keep({ outcome: OUTCOMES[operation], columns }, values, entry, { old });
  }

  settle(): void {
    this.badFile?.flush();
  }

  committed(): void {
    const { insert, update, delete: deletion } = this.operations;
    this.committedRows = { insert: insert.affected, update: update.affected, delete: deletion.affected };
    this.uncommitted = [];
  }

  rolledBack(byRequest: boolean): void {
    for (const operation of ['insert', 'update', 'delete'] as const)
      this.operations[operation].affected = this.committedRows[operation];
    for (const { entry, operation } of byRequest ? this.uncommitted : []) {
      this.operations[operation].applied--;
      this.refuse(entry, operation, ROLLBACK);
    }
    this.uncommitted = [];
    this.badFile?.flush();
  }

  counts(): TargetCounts {
    const { name, location, rejected, unmatched } = this;
    const whole = (counts: OperationCounts): OperationCounts => ({
      ...counts,
      requested: counts.applied + counts.rejected,
    });
    const { insert, update, delete: deletion } = this.operations;
    const operations = { insert: whole(insert), update: whole(update), delete: whole(deletion) };
    return {
      name,
      location,
      inserted: insert.affected,
      updated: update.affected,
      deleted: deletion.affected,
      rejected,
      unmatched,
      operations,
    };
  }
}
