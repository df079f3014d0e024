import type { Cursor } from '../../connectors/database';
import type { Program } from '../../expression/program';
import { display } from '../../expression/values/display';
import type { KeptColumn } from '../record/record-file';
import type { Cells } from '../record/record-writer';
import { fromDatabase } from './from-database';
import type { Input, InputRecord } from './input';

export interface CursorOptions {
  /** The table or instance, for messages. */
  name: string;
  columns: KeptColumn[];
  /** The position of a numeric column that tells the rows apart. */
  key?: number;
  /** Oracle has no empty string. */
  emptyIsNull?: boolean;
  /** Writes the code that gives the cursor. */
  open(program: Program): string;
}

/** Rows from a database, or from a persistent cache. */
export class CursorInput<Rows extends { length: number } = unknown[][]> implements Input {
  readonly place: string;
  readonly columns: KeptColumn[];
  /** The current batch, the current row's place in it, and the number of rows before it. */
  rows: Rows | undefined = undefined;
  index = 0;
  before = 0;

  constructor(protected readonly options: CursorOptions) {
    const { name, columns, key } = options;
    this.columns = columns;
    this.place = key === undefined ? `${name} row` : `${name} where ${columns[key].name} =`;
  }

  get line(): number {
    const { key } = this.options;
    return key === undefined ? this.before + this.index + 1 : Number(this.cell(key));
  }

  protected cell(column: number): unknown {
    return (this.rows as unknown[][] | undefined)?.[this.index]?.[column];
  }

  /** Writes the code for the row at `index` in the batch `rows`. */
  protected row(program: Program, body: (record: InputRecord) => void): void {
    const row = program.local('rows[index]', 'raw');
    const cell = (index: number): string =>
      this.options.emptyIsNull ? `${row}[${index}] === '' ? null : ${row}[${index}]` : `${row}[${index}]`;
    body({
      check() {},
      field: (index, as, site) => fromDatabase(site, cell(index), as),
    });
  }

  protected defineRow(program: Program, body: (record: InputRecord) => void): string {
    return program.define('row', ['rows', 'index'], () => this.row(program, body));
  }

  /** The loop is apart from the row's code, so that V8 compiles that once, and not also to enter it midway. */
  each(rows: Rows, read: (rows: Rows, index: number) => void): void {
    this.rows = rows;
    for (let index = 0; index < rows.length; index++) {
      this.index = index;
      read(rows, index);
    }
    this.before += rows.length;
  }

  cells(): Cells {
    return this.columns.map((_, index) => display(this.cell(index)));
  }

  scan(program: Program, eachBatch: string, body: (record: InputRecord) => void): void {
    const read = this.defineRow(program, body);
    const cursor = program.local(this.options.open(program), 'cursor');
    const rows = program.name('rows');
    program.block(`for (var ${rows}; (${rows} = ${cursor}.next()); )`, () => {
      program.line(`${program.bind(this)}.each(${rows}, ${read});`);
      program.line(eachBatch);
    });
  }
}

export const cursorFrom =
  (open: () => Cursor<unknown>): CursorOptions['open'] =>
  (program) =>
    program.call(open);
