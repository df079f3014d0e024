import { statSync } from 'node:fs';
import type { Site } from '../../expression/contract';
import type { Program } from '../../expression/program';
import { Loss, RowError } from '../../expression/row-error';
import { kindOf, type Value } from '../../expression/value';
import type { StartThread } from '../../launch/threads';
import type { Column } from '../../model/definition';
import type { PortsideError } from '../../model/error';
import type { Datatype } from '../../model/port';
import { ReadAhead } from './ahead/read-ahead';
import { forAllSlots } from './ahead/ring';
import { CodePage } from './code-page';
import type { DateReader } from './date-spelling';
import { FieldCode } from './field-code';
import { fieldsOf } from './fields';
import { misfit, unreadable } from './file-errors';
import type { ReadOptions } from './file-window';
import { type FileOptions, isDelimited, isWorkbook } from './layout';
import { openReader } from './open-reader';
import { type Numbers, RecordBatch, type RecordReader } from './record-batch';
import type { Crossing, Leap, Splitter } from './splitter';

export type { FileLayout, FileOptions } from './layout';

/** Small enough that a chunk, its bounds and its copy as a string stay in the processor's cache. */
const CHUNK_BYTES = 1 << 16;

function eachRow(read: (row: number) => void, { first, count }: RecordBatch): void {
  for (let row = first; row < first + count; row++) read(row);
}

export interface SourceOptions extends FileOptions {
  /** Read in turn. */
  paths: string[];
  /** PowerCenter's MatchQuotesPastEndOfLine. It is always on under `reject`. */
  quotedLineBreaks: boolean;
  chunkBytes?: number;
}

export interface RecordCode {
  /** Settles the record's own fault, if any, such as a wrong number of fields. */
  check(site: Site): void;
  /** Decodes one of `fields` for a port of the given datatype. A string column stays a string, as a span, uncut. */
  field(index: number, as: Datatype, site: Site): Value;
  fileName: Value;
}

/** The files of one source, and the code that reads them. Nothing is opened before that code runs. */
export class FileSource {
  /** The elementary fields. An OCCURS field appears once for each occurrence. */
  readonly fields: Column[];
  path = '';
  /** The current record's place in its batch's arrays, which the generated loop sets. */
  index = 0;
  /** Set before the code runs, for a source that has a `divisiblePath`. */
  splitter?: Splitter;
  private readonly batch: RecordBatch;
  private readonly arrays: Numbers[] = [];
  private readonly codePage: CodePage;
  private reader: RecordReader | undefined;
  private dates: DateReader[] = [];
  private ahead: ReadAhead | undefined;
  private opened = 0;
  private totalBytes = 0;
  private finished = { bytes: 0, emptyRows: 0 };
  /** Of the current file. */
  private tally: { rows: number; refused: number; line: number; first?: PortsideError } = {
    rows: 0,
    refused: 0,
    line: 0,
  };

  constructor(private readonly options: SourceOptions) {
    this.fields = fieldsOf(options.layout);
    this.codePage = new CodePage(options.layout);
    this.batch = new RecordBatch(this.fields.length, forAllSlots(this.arrays));
  }

  /** Writes the loop. `eachBatch` is a statement to run once a batch, and `body` writes one record's code. */
  scan(program: Program, eachBatch: string, body: (record: RecordCode) => void): void {
    const source = program.bind(this);
    const batch = program.bind(this.batch);
    const takesIsoDates = this.options.paths.some(isWorkbook);
    const fieldCode = new FieldCode(
      program,
      { ...this.options, takesIsoDates },
      this.batch,
      `${source}.index`,
      (result) => this.note(result),
    );
    this.dates = fieldCode.dates;
    // A function with no loop is compiled once, and not also for V8 to enter it midway.
    const readRow = program.define('row', ['row'], () => {
      program.line(`${source}.index = row;`);
      const first = program.local(`row * ${this.fields.length}`, 'first');
      const base = program.local(`${first} * 2`, 'base');
      body({
        check: (site) =>
          program.block(`if (${batch}.faults !== undefined)`, () =>
            site.settle(program.local(`${source}.fault()`, 'fault')),
          ),
        field: (index, as, site) =>
          fieldCode.value(index, this.fields[index], [first, base], kindOf(as, site.highPrecision), site),
        fileName: { kind: 'string', code: `${source}.path` },
      });
    });
    program.block(`while (${source}.nextBatch())`, () => {
      program.line(eachBatch);
      program.line(`${program.call(eachRow, readRow, batch)};`);
    });
  }

  /** Its one file, if a line of it can be read without those before. */
  get divisiblePath(): string | undefined {
    const { paths, layout } = this.options;
    const isDivisible = paths.length === 1 && isDelimited(layout) && this.codePage.keepsAscii && !isWorkbook(paths[0]);
    return isDivisible ? paths[0] : undefined;
  }

  get name(): string {
    return this.options.layout.name;
  }

  /** The size of its files, unless one is a workbook, which takes too much memory to be read on another thread. */
  get size(): number | undefined {
    const { paths } = this.options;
    if (paths.some(isWorkbook)) return undefined;
    return paths.reduce((sum, path) => sum + (statSync(path, { throwIfNoEntry: false })?.size ?? 0), 0);
  }

  /** Has another thread read the files, once the code is written. Gives the function that ends that thread. */
  readAhead(startThread: StartThread): () => void {
    const ahead = new ReadAhead(this.readOptions, this.options.paths, this.batch, this.arrays, startThread);
    this.ahead = ahead;
    return () => ahead.end();
  }

  get line(): number {
    return this.batch.lines[this.index];
  }

  /** Rows passed over so far because they hold nothing. */
  get emptyRows(): number {
    return this.finished.emptyRows + (this.reader?.emptyRows ?? 0);
  }

  /** The text of each of the current record's `fields`. */
  values(): (string | null)[] {
    const { batch } = this;
    const base = this.index * batch.stride;
    return this.fields.map((_, field) =>
      batch.text(batch.bounds[base + field * 2], batch.bounds[base + field * 2 + 1]),
    );
  }

  /** The same, with each as its buffer, start and end. */
  spans(): unknown[] {
    const { batch } = this;
    const { bounds, stride } = batch;
    const spans = new Array(this.fields.length * 3);
    for (let at = 0, from = this.index * stride; at < spans.length; ) {
      spans[at++] = batch;
      spans[at++] = bounds[from++];
      spans[at++] = bounds[from++];
    }
    return spans;
  }

  /** The current record's own fault. */
  fault(): RowError | null {
    return this.note(this.batch.faults?.get(this.index - this.batch.first) ?? null);
  }

  /** How much has been read, from 0 to 1. */
  fraction(): number {
    if (!this.reader) return this.opened === this.options.paths.length ? 1 : 0;
    return Math.min(1, (this.finished.bytes + this.reader.position) / (this.totalBytes || 1));
  }

  /** Moves to the next records, and gives false after the last file's last. */
  nextBatch(): boolean {
    for (let reader = this.reader ?? this.open(); reader; reader = this.open()) {
      if (reader.read(this.batch)) {
        if (reader !== this.ahead) this.batch.scanNumbers();
        this.tally.rows += this.batch.count;
        return true;
      }
      this.close();
      for (const dates of this.dates) dates.endFile(this.path);
      const { rows, refused, first } = this.tally;
      // One bad row alone does not show that the file is of another kind.
      if (rows > 1 && refused === rows) throw first;
    }
    return false;
  }

  close(): void {
    if (!this.reader) return;
    this.finished = { bytes: this.finished.bytes + this.reader.position, emptyRows: this.emptyRows };
    this.reader.close();
    this.reader = undefined;
  }

  private open(): RecordReader | undefined {
    const { paths } = this.options;
    if (this.opened === paths.length) return undefined;
    if (this.opened === 0) for (const path of paths) this.totalBytes += this.sizeOf(path);
    this.path = paths[this.opened++];
    this.tally = { rows: 0, refused: 0, line: 0 };
    const { splitter } = this;
    if (this.ahead?.hasStarted()) {
      this.reader = this.ahead;
      return this.reader;
    }
    this.reader = openReader({
      ...this.readOptions,
      path: this.path,
      codePage: this.codePage,
      splitter: splitter && { firstStop: splitter.firstStop, cross: (crossing) => this.cross(splitter, crossing) },
    });
    return this.reader;
  }

  private get readOptions(): Omit<ReadOptions, 'path' | 'codePage'> {
    const { paths: _, quotedLineBreaks, chunkBytes = CHUNK_BYTES, ...options } = this.options;
    return { ...options, quotedLineBreaks: quotedLineBreaks || options.onLoss === 'reject', chunkBytes };
  }

  private cross(splitter: Splitter, crossing: Omit<Crossing, 'isSure'>): Leap {
    const leap = splitter.cross({ ...crossing, isSure: this.dates.every((dates) => dates.isSure) });
    this.tally.rows += leap.records;
    return leap;
  }

  private sizeOf(path: string): number {
    try {
      return statSync(path).size;
    } catch (error) {
      throw unreadable(path, `the file of ${this.options.layout.name}`, error);
    }
  }

  /** Counts the rows that a result refuses. */
  private note<T>(result: T): T {
    if (!(result instanceof RowError) || (result instanceof Loss && this.options.onLoss === 'powercenter'))
      return result;
    const { tally, line } = this;
    if (tally.line !== line) tally.refused++;
    tally.line = line;
    tally.first ??= misfit(this.path, line, `no row of the file can be read. ${result.message}`);
    return result;
  }
}
