import type { ChangeQueue } from '../connectors/changes/change-queue';
import { Abort, Loss, type RowError } from '../expression/row-error';
import { atScale, display } from '../expression/values/display';
import { PortsideError } from '../model/error';
import type { Alteration, Outcome, TransformationCounts } from '../model/run';
import type { Tracing } from '../model/transformation';
import { FLAGGED } from '../transformations/update-strategy';
import { type Context, TRANSFORMER } from './context';
import type { KeptColumn, Stage } from './record/record-file';
import type { RowDetails, Shape } from './record/record-writer';
import type { Provenance } from './trail';

const KEPT_ORIGINALS = 1000;

export const keptColumns = (ports: KeptColumn[]): KeptColumn[] =>
  ports.map(({ name, type, precision, scale }) => ({ name, type, precision, scale }));

export interface Fault {
  error: RowError;
  port?: string;
  rowType: number;
  /** It is a notice alone in the log, since a reject file or the error log has its data. */
  isFiled?: boolean;
}

/** Counts one instance's rows, and keeps those that it rejects or alters. Compiled code calls it. */
export class Reporter implements TransformationCounts {
  input = 0;
  output = 0;
  filtered = 0;
  rejected = 0;
  /** The rejects that count towards Stop on errors. */
  errors = 0;
  readonly altered: Alteration[] = [];
  /** A table's own. */
  queue?: ChangeQueue;
  private readonly shapes: (Shape & { id: number })[] = [];

  constructor(
    protected readonly context: Context,
    readonly name: string,
    readonly stage: Stage,
    readonly tracing: Tracing,
  ) {}

  /** Under `onLoss: powercenter`: gives a Loss's substitute, and any other error as it is. */
  absorb(error: RowError, port: string): unknown {
    if (!(error instanceof Loss)) return error;
    const { code, message, original } = error;
    let alteration = this.altered.find((each) => each.port === port && each.code === code);
    if (!alteration) {
      alteration = { instance: this.name, port, code, count: 0 };
      this.altered.push(alteration);
    }
    if (++alteration.count <= KEPT_ORIGINALS) {
      const shape = { outcome: 'altered', code, port: port || undefined, columns: ALTERED_COLUMNS } as const;
      this.keep(shape, [original, display(error.substitute)], this.context.trail.capture(false), { reason: message });
    }
    return error.substitute;
  }

  /** Rejects the current row, whose values are those of `columns`. */
  reject(error: RowError, port: string | undefined, rowType: number, columns: KeptColumn[], values: unknown[]): void {
    if (this.context.checkpoints?.isRepeating) return;
    const from = this.context.trail.capture(true);
    this.inTurn(() => this.keepReject({ error, port, rowType }, columns, values, from), error);
  }

  /** Rows that wait to be written came earlier, and so do their rejects. One that may end the session waits for them. */
  inTurn(keep: () => void, error?: RowError): void {
    const { transaction, tally } = this.context;
    const queue = this.queue ?? transaction.latestQueue;
    if (queue && !tally.errorLimit && !(error instanceof Abort)) queue.inTurn(keep);
    else {
      transaction.flush();
      keep();
    }
  }

  /** Its counts of the rows that passed with no event. */
  flow(): number[] {
    return [this.input, this.output, this.filtered];
  }

  addFlow([input, output, filtered]: number[]): void {
    this.input += input;
    this.output += output;
    this.filtered += filtered;
  }

  trace(columns: KeptColumn[], values: unknown[]): void {
    const cells = columns.map(({ name }, index) => `${name}=${JSON.stringify(display(values[index]))}`);
    const { place, line } = this.context.trail.current;
    this.context.record.log(
      TRANSFORMER,
      'TT_11114',
      `${this.name}: input row from ${place} ${line}: ${cells.join(', ')}`,
    );
  }

  /** Under high precision a decimal has its port's places, whatever a file or a database gave it. */
  private shown(values: unknown[], columns: KeptColumn[]): unknown[] {
    if (!this.context.session.highPrecision) return values;
    return values.map((value, index) => (columns[index] ? atScale(value, columns[index]) : value));
  }

  protected keepReject(
    { error, port, rowType, isFiled }: Fault,
    columns: KeptColumn[],
    values: unknown[],
    from: Provenance,
  ): void {
    const { config, tally } = this.context;
    const { code, message } = error;
    const isError = code !== FLAGGED && code !== 'rolled-back';
    const hasData = this.tracing === 'verbose-data' || (this.tracing !== 'terse' && !isFiled);
    const isLogged = this.tracing === 'verbose-data' || (config.errorLog === 'none' && (isError || !isFiled));
    const logging = !isLogged ? undefined : hasData ? 'data' : 'notice';
    this.rejected++;
    // A record that was split wrongly has more in it than its columns show.
    const isMissplit =
      error instanceof Loss && this.stage === 'reader' && (code === 'field-count' || code === 'delimiter');
    const reason = isMissplit ? `${message} The record is: ${error.original}` : message;
    this.keep({ outcome: 'rejected', code, port, columns, rowType, logging }, values, from, { reason });
    if (!isError) return;

    const describe = (): string => `${from.place} ${from.line}, ${this.name}${port ? `.${port}` : ''}: ${message}`;
    tally.firstError ??= { code, message: describe() };
    tally.errors++;
    if (error instanceof Abort) throw new PortsideError(code, describe());
    if (++this.errors !== tally.errorLimit) return;
    const reached = `${this.name} has had ${this.errors === 1 ? '1 row error' : `${this.errors} row errors`}, which is the limit under Stop on errors.`;
    throw new PortsideError('error-threshold', `${reached} The last: ${describe()}`);
  }

  protected keep(
    sort: Pick<Shape, 'code' | 'port' | 'columns' | 'rowType' | 'logging'> & { outcome: Outcome },
    values: unknown[],
    from: Provenance,
    details: Pick<RowDetails, 'reason' | 'old'>,
  ): void {
    const { record, probe } = this.context;
    const cells = this.shown(values, sort.columns);
    if (probe) {
      const { outcome, code, port } = sort;
      const named = Object.fromEntries(sort.columns.map(({ name }, index) => [name, display(cells[index])]));
      const source = `${from.place} ${from.line}`;
      probe.kept({ instance: this.name, outcome, code, port, reason: details.reason, values: named, source });
      return;
    }
    let shape = this.shapes.findLast(
      (each) =>
        each.columns === sort.columns &&
        each.outcome === sort.outcome &&
        each.code === sort.code &&
        each.port === sort.port &&
        each.rowType === sort.rowType &&
        each.place === from.place &&
        each.sourceColumns === from.columns,
    );
    if (!shape) {
      const described = {
        ...sort,
        instance: this.name,
        stage: this.stage,
        place: from.place,
        sourceColumns: from.columns,
      };
      shape = { ...described, id: record.shape(described) };
      this.shapes.push(shape);
    }
    record.keep(shape.id, cells, {
      reason: details.reason,
      old: details.old && this.shown(details.old, sort.columns),
      line: from.line,
      sourceCells: from.cells,
    });
  }
}

const ALTERED_COLUMNS: KeptColumn[] = ['ORIGINAL', 'BECAME'].map((name) => ({
  name,
  type: 'string',
  precision: 0,
  scale: 0,
}));
