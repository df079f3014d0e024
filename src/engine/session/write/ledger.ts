import { Loss, RowError } from '../../expression/row-error';
import { type DateFormatter, dateFormatter } from '../../expression/values/date-format';
import type { TextBuffer } from '../../expression/values/text-buffer';
import { formatIso } from '../../expression/values/timestamp';
import type { TargetNode } from '../../model/graph';
import type { Port } from '../../model/port';
import type { OperationCounts, Outcome, TargetCounts } from '../../model/run';
import { REJECT, ROW_TYPE_NAMES } from '../../transformations/row-type';
import type { Context } from '../context';
import type { KeptColumn } from '../record/record-file';
import type { Extent } from '../record/record-writer';
import { type SpanRow, valuesOf } from '../record/span-row';
import { badFilePath } from '../reject-paths';
import { type Fault, keptColumns, Reporter, type Spelled } from '../reporter';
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
  values: SpanRow;
  /** The reject file's indicators for the values that were cut on the way in. */
  marks?: Map<string, string>;
}

const noCounts = (): OperationCounts => ({ requested: 0, applied: 0, rejected: 0, affected: 0 });

/** How many loaded rows of one operation have been kept, and the shape of the last. */
interface Kept {
  count: number;
  place: string | undefined;
  shape: Extent | undefined;
}

const noneKept = (): Kept => ({ count: 0, place: undefined, shape: undefined });

function openBadFile(context: Context, node: TargetNode, linked: Port[]): BadFile | undefined {
  const { job, config, variables } = context;
  if (config.errorLog !== 'none' || job.dryRun || job.replay) return undefined;
  const format = dateFormatter(config.dateFormat);
  const formatDate: DateFormatter = format instanceof RowError ? formatIso : format;
  const isFileName = ({ name }: Port): boolean =>
    node.definition.columns.some((column) => column.fileName && column.name === name);
  const fields = node.ports.map((port) => ({ port, isLinked: linked.includes(port), isFiled: !isFileName(port) }));
  return new BadFile(badFilePath({ ...job, parameters: variables.texts }, node), fields, formatDate);
}

/** Accounts for every row that reaches one target instance. */
export class Ledger extends Reporter implements Participant {
  readonly columns: KeptColumn[];
  readonly operations = { insert: noCounts(), update: noCounts(), delete: noCounts() };
  private unmatched = 0;
  private committedRows = { insert: 0, update: 0, delete: 0 };
  private readonly kept = { insert: noneKept(), update: noneKept(), delete: noneKept() };
  private uncommitted: { entry: Entry; operation: Operation }[] = [];
  private marks: Map<string, string> | undefined = undefined;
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
  override reject(error: RowError, port: string | undefined, rowType: number, _: KeptColumn[], values: SpanRow): void {
    if (this.context.checkpoints?.isRepeating) return;

    let marks = this.takeMarks();
    if (port && (error.code === 'overflow' || error.code === 'too-many-digits')) marks = new Map(marks).set(port, 'O');
    // PowerCenter leaves a failed conversion out of the reject file, unless the target says otherwise.
    const isFiled = rowType === REJECT || this.filesErrors || error.code === 'too-many-digits';
    this.inTurn({ error, port, rowType, isFiled, columns: this.columns, marks }, values, true);
  }

  /** The current row is of a type that the session's options do not let through. */
  turnAway(error: RowError, rowType: number, values: SpanRow): void {
    const fault = { error, port: undefined, rowType, isFiled: true, columns: this.columns, marks: this.takeMarks() };
    this.inTurn(fault, values, this.context.config.logSourceRowData);
  }

  protected override spellReject(fault: Fault, values: SpanRow, from: Provenance, text?: TextBuffer): Spelled {
    const spelled = super.spellReject(fault, values, from, text);
    const indicator = fault.rowType + (fault.error === ROLLBACK ? ROLLED_BACK : 0);
    if (fault.isFiled) this.badFile?.spell(spelled.text, indicator, values, fault.marks);
    spelled.filedEnd = spelled.text.used;
    return spelled;
  }

  protected override keepReject(fault: Fault, spelled: Spelled, operation = ROW_TYPE_NAMES[fault.rowType]): void {
    if (fault.rowType !== REJECT) this.operations[operation as Operation].rejected++;
    this.badFile?.add(spelled.text, spelled.json.end, spelled.filedEnd);
    super.keepReject(fault, spelled);
  }

  private takeMarks(): Map<string, string> | undefined {
    const { marks } = this;
    this.marks = undefined;
    return marks;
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

  /** The current row. */
  entry(type: number, values: SpanRow): Entry {
    const { current } = this.context.trail;
    const withCells = this.context.config.logSourceRowData;
    return {
      type,
      values,
      marks: this.takeMarks(),
      place: current.place,
      line: current.line,
      columns: withCells ? current.columns : undefined,
      cells: withCells ? current.cells?.() : undefined,
    };
  }

  refuse(entry: Entry, operation: Operation, error: RowError, port?: string): void {
    const { type: rowType, values, marks } = entry;
    const fault = { error, port, rowType, isFiled: true, columns: this.columns, marks };
    this.keepReject(fault, this.spellReject(fault, values, entry), operation);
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
  keepLine(type: number, values: SpanRow): void {
    const entry = this.entry(type, this.mayRollBack ? valuesOf(values) : values);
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
      reason,
    );
  }

  get keptRows(): number {
    return this.context.keptRows;
  }

  keeps(operation: Operation): boolean {
    return this.kept[operation].count < this.context.keptRows;
  }

  /** The rows of one operation and one place all have the same columns. */
  keepLoaded(operation: Operation, entry: Entry, columns: KeptColumn[], values: SpanRow, old?: unknown[]): void {
    const kept = this.kept[operation];
    if (kept.count >= this.context.keptRows) return;
    if (!kept.shape || kept.place !== entry.place)
      kept.shape = this.shapeOf({ outcome: OUTCOMES[operation], columns }, entry);
    kept.place = entry.place;
    kept.count++;
    const details = { old, line: entry.line, sourceCells: entry.cells, scales: this.scales(columns) };
    this.context.record.keep(kept.shape, values, details);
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
