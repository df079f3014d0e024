import type { ChangeQueue } from '../connectors/changes/change-queue';
import { Abort, Loss, type RowError } from '../expression/row-error';
import { display } from '../expression/values/display';
import { TextBuffer } from '../expression/values/text-buffer';
import { PortsideError } from '../model/error';
import type { Alteration, TransformationCounts } from '../model/run';
import type { Tracing } from '../model/transformation';
import { FLAGGED } from '../transformations/update-strategy';
import { type Context, TRANSFORMER } from './context';
import { addKeptRow } from './record/add-cells';
import type { KeptColumn, Stage } from './record/record-file';
import type { Cells, Extent, Shape, SpelledRow } from './record/record-writer';
import { type SpanRow, valuesOf } from './record/span-row';
import type { Provenance } from './trail';

const KEPT_ORIGINALS = 1000;

export const keptColumns = (ports: KeptColumn[]): KeptColumn[] =>
  ports.map(({ name, type, precision, scale }) => ({ name, type, precision, scale }));

/** What kept rows of one sort have in common, besides where they came from. */
type Sort = Pick<Shape, 'outcome' | 'code' | 'port' | 'columns' | 'rowType' | 'logging'>;

export interface Fault {
  error: RowError;
  port?: string;
  rowType: number;
  /** Those of the row's values. */
  columns: KeptColumn[];
  /** It is a notice alone in the log, since a reject file or the error log has its data. */
  isFiled?: boolean;
  /** The reject file's indicators for the values that were cut on the way in. */
  marks?: Map<string, string>;
}

/** A row in a form that can wait. Its line for a reject file, if it has one, lies between its JSON and `filedEnd`. */
export interface Spelled extends SpelledRow, Provenance {
  filedEnd: number;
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
  queue: ChangeQueue | undefined = undefined;
  private readonly scratch = new TextBuffer();
  private readonly shapes: (Shape & { extent: Extent })[] = [];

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
      const { place, line } = this.context.trail.current;
      this.keep(shape, [original, display(error.substitute)], { place, line }, message);
    }
    return error.substitute;
  }

  /** Rejects the current row, whose values are those of `columns`. */
  reject(error: RowError, port: string | undefined, rowType: number, columns: KeptColumn[], values: SpanRow): void {
    if (!this.context.checkpoints?.isRepeating) this.inTurn({ error, port, rowType, columns }, values, true);
  }

  /** Rows that wait to be written came earlier, and so do their rejects. One that may end the session waits for them. */
  protected inTurn(fault: Fault, values: SpanRow, withCells: boolean): void {
    const { transaction, tally, trail } = this.context;
    const { current } = trail;
    const { place, line } = current;
    const cells = withCells ? (current.spans?.() ?? current.cells?.()) : undefined;
    const from = { place, line, columns: withCells ? current.columns : undefined, cells };
    const queue = this.queue ?? transaction.latestQueue;
    if (!queue || tally.errorLimit || fault.error instanceof Abort) transaction.flush();
    if (!queue || queue.isIdle) this.keepReject(fault, this.spellReject(fault, values, from));
    else {
      const spelled = this.spellReject(fault, values, from, queue.aside);
      queue.inTurn(() => this.keepReject(fault, spelled));
    }
  }

  protected spellReject(fault: Fault, values: SpanRow, from: Provenance, text?: TextBuffer): Spelled {
    return this.spell(fault.columns, values, from, text);
  }

  /** Unless it is given a buffer, the result is good until the next call. */
  private spell(columns: KeptColumn[], values: SpanRow, from: Provenance, text = this.scratch): Spelled {
    this.scratch.used = 0;
    const json = addKeptRow(text, values, undefined, from.cells, this.scales(columns));
    return { place: from.place, line: from.line, columns: from.columns, text, json, filedEnd: text.used };
  }

  /** Under high precision a decimal has its port's places, whatever a file or a database gave it. */
  protected scales(columns: KeptColumn[]): KeptColumn[] | undefined {
    return this.context.session.highPrecision ? columns : undefined;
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

  trace(columns: KeptColumn[], row: SpanRow): void {
    const values = valuesOf(row);
    const cells = columns.map(({ name }, index) => `${name}=${JSON.stringify(display(values[index]))}`);
    const { place, line } = this.context.trail.current;
    this.context.record.log(
      TRANSFORMER,
      'TT_11114',
      `${this.name}: input row from ${place} ${line}: ${cells.join(', ')}`,
    );
  }

  protected keepReject({ error, port, rowType, isFiled, columns }: Fault, from: Spelled): void {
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
    this.keepSpelled({ outcome: 'rejected', code, port, columns, rowType, logging }, from, reason);
    if (!isError) return;

    const describe = (): string => `${from.place} ${from.line}, ${this.name}${port ? `.${port}` : ''}: ${message}`;
    tally.firstError ??= { code, message: describe() };
    tally.errors++;
    if (error instanceof Abort) throw new PortsideError(code, describe());
    if (++this.errors !== tally.errorLimit) return;
    const reached = `${this.name} has had ${this.errors === 1 ? '1 row error' : `${this.errors} row errors`}, which is the limit under Stop on errors.`;
    throw new PortsideError('error-threshold', `${reached} The last: ${describe()}`);
  }

  protected keep(sort: Sort, values: SpanRow, from: Provenance, reason?: string): void {
    this.keepSpelled(sort, this.spell(sort.columns, values, from), reason);
  }

  private keepSpelled(sort: Sort, from: Spelled, reason?: string): void {
    const { record, probe } = this.context;
    if (probe) {
      const { outcome, code, port } = sort;
      const cells: Cells = JSON.parse(from.text.text(from.json.start, from.json.cellsEnd) as string);
      const values = Object.fromEntries(sort.columns.map(({ name }, index) => [name, cells[index] ?? null]));
      probe.kept({ instance: this.name, outcome, code, port, reason, values, source: `${from.place} ${from.line}` });
      return;
    }
    record.keepSpelled(this.shapeOf(sort, from), from, reason);
  }

  protected shapeOf(sort: Sort, from: Provenance): Extent {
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
      shape = { ...described, extent: this.context.record.shape(described) };
      this.shapes.push(shape);
    }
    return shape.extent;
  }
}

const ALTERED_COLUMNS: KeptColumn[] = ['ORIGINAL', 'BECAME'].map((name) => ({
  name,
  type: 'string',
  precision: 0,
  scale: 0,
}));
