import type { Program } from '../../expression/program';
import { appendText, spanOperands, spanValue, withSpan } from '../../expression/span-code';
import { type Kind, NULL, type Span, type Value } from '../../expression/value';
import { Decimal } from '../../expression/values/decimal';
import type { Builder, Values } from '../contract';
import { Pages } from './pages';
import { SymbolRows } from './symbol-rows';

const CELLS: Record<Kind, number> = {
  string: 1,
  binary: 1,
  integer: 1,
  double: 1,
  bigint: 1,
  decimal: 2,
  date: 2,
  null: 0,
};

/** No port can have such a name. These are the values that the engine stores beside a row's ports. */
const isInternal = (name: string): boolean => name.startsWith('.');

interface Column {
  shape: Value;
  cell: number;
  /** Its position among the columns that have symbols. */
  short?: number;
}

/** The code of a row's number, of its page, and of its first cell there. */
interface Place {
  row: string;
  page: string;
  at: string;
}

/** The code that writes and reads the rows of a cache. The row -1 is all NULL. */
export class PackedStore {
  readonly pages: Pages;
  readonly symbols = new SymbolRows();
  protected readonly program: Program;
  protected readonly columns = new Map<string, Column>();
  protected readonly stride: number;

  /**
   * `shape` tells the kinds of the values that will be stored. A key that is a port's own value shares its cell.
   * Rows that are sought at random, and keep their numbers, may have their short texts held as symbols.
   */
  constructor(
    { program, memory }: Pick<Builder, 'program' | 'memory'>,
    private readonly shape: Values,
    hasSymbols = false,
  ) {
    this.program = program;
    let stride = 0;
    for (const [name, value] of shape) {
      if (value.constant && isInternal(name)) continue;
      const twin =
        isInternal(name) &&
        [...this.columns.values()].find((each) => each.shape.code === value.code && each.shape.kind === value.kind);
      const short = hasSymbols && !twin && value.kind === 'string' ? this.symbols.addColumn() : undefined;
      this.columns.set(name, twin || { shape: value, cell: stride, short });
      if (!twin) stride += CELLS[value.kind];
    }
    this.stride = stride;
    const texts = [...new Set(this.columns.values())].filter(
      ({ shape: { kind } }) => kind === 'string' || kind === 'binary',
    );
    this.pages = new Pages(
      memory,
      stride,
      texts.map(({ cell }) => cell),
    );
  }

  /** Code for the number of rows. */
  get count(): string {
    return `${this.program.bind(this.pages)}.count`;
  }

  /** Gives the new row's number. A value that is left out is NULL. */
  append(values: Values): string {
    const { program } = this;
    const page = program.local(`${program.bind(this.pages)}.open()`, 'page');
    const row = program.local(`${this.count}++`, 'row');
    this.writeRow(this.place(page, row), values);
    return row;
  }

  protected writeRow(place: Place, values: Values): void {
    const written = new Set<Column>();
    for (const [name, column] of this.columns) {
      if (!written.has(column)) this.write(place, column, values.get(name) ?? NULL);
      written.add(column);
    }
  }

  read(row: string, names: Iterable<string> = this.shape.keys()): Values {
    const { program } = this;
    const find = (): Place =>
      this.place(program.local(`${program.bind(this.pages)}.pageOf(${this.stride ? row : -1})`, 'page'), row);
    const wanted = [...names].map((name) => ({ name, column: this.columns.get(name) }));
    const place = wanted.some(({ column }) => column && column.short === undefined) ? find() : undefined;

    return new Map(
      wanted.map(({ name, column }) => {
        if (!column) return [name, this.shape.get(name) as Value];
        if (column.shape.kind !== 'string') return [name, this.value(place as Place, column)];
        const inPage = (): Span => this.span(place ?? find(), column);
        const span = column.short === undefined ? inPage() : this.symbols.span(program, row, column.short, inPage);
        return [name, { ...spanValue(program, span), maxLength: column.shape.maxLength }];
      }),
    );
  }

  /** Writes a loop over every row, in order. */
  each(build: Builder, body: (values: Values, row: string) => void): void {
    const pages = this.program.bind(this.pages);
    this.freeze();
    build.loop(this.count, (row) => {
      this.program.line(`${pages}.stream(${row}, 0);`);
      body(this.read(row), row);
    });
  }

  freeze(): void {
    const texts = this.symbols.columns.map(({ text }) => text);
    for (const each of [this.pages, ...texts]) this.program.line(`${this.program.bind(each)}.freeze();`);
  }

  discard(): void {
    this.program.line(`${this.program.bind(this.pages)}.discard();`);
  }

  protected place(page: string, row: string): Place {
    return { row, page, at: this.program.local(`(${row} - ${page}.first) * ${this.stride}`, 'at') };
  }

  private write({ row, page, at }: Place, { shape, cell, short }: Column, value: Value): void {
    const { program } = this;
    const { code } = value;
    const set = (offset: number, number: string): void =>
      program.line(`${page}.cells[${at} + ${cell + offset}] = ${number};`);
    const whole = (number: string): string => `${program.bind(this.pages)}.wholeCell(${number})`;
    const addText = (): string => {
      if (short === undefined) return appendText(program, page, value);
      const text = spanOperands(withSpan(program, value).span).join(', ');
      return `${program.bind(this.symbols)}.add(${row}, ${short}, ${text}) ? -1 : ${page}.addSpan(${text})`;
    };
    const { kind } = shape;
    if (kind === 'string' || kind === 'binary') {
      const start = kind === 'string' ? addText() : `${page}.addBytes(${code})`;
      program.line(`${page}.bounds[(${at} + ${cell}) * 2] = ${start};`);
      program.line(`${page}.bounds[(${at} + ${cell}) * 2 + 1] = ${page}.used;`);
    } else if (kind === 'decimal' || kind === 'date') {
      set(0, `${code} === null ? NaN : ${kind === 'date' ? `${code}.date` : whole(`${code}.units`)}`);
      set(1, `${code} === null ? 0 : ${code}.${kind === 'date' ? 'time' : 'scale'}`);
    } else if (kind !== 'null') set(0, kind === 'bigint' ? whole(code) : `${code} ?? NaN`);
  }

  private span({ page, at }: Place, { cell }: Column): Span {
    const [start, end] = ['', ' + 1'].map((half) => this.program.local(`${page}.bounds[(${at} + ${cell}) * 2${half}]`));
    return { buffer: page, start, end };
  }

  private value(place: Place, column: Column): Value {
    const { program } = this;
    const { page, at } = place;
    const { cell } = column;
    const kind = column.shape.kind as Exclude<Kind, 'string'>;
    if (kind === 'null') return { kind, code: 'null' };
    if (kind === 'binary') {
      const { start, end } = this.span(place, column);
      return { kind, code: program.local(`${page}.binary(${start}, ${end})`) };
    }

    const first = program.local(`${page}.cells[${at} + ${cell}]`);
    const second = `${page}.cells[${at} + ${cell + 1}]`;
    const whole = `${program.bind(this.pages)}.whole(${first})`;
    const filled = {
      integer: `${first} | 0`,
      double: first,
      bigint: whole,
      decimal: `new ${program.bind(Decimal)}(${whole}, ${second} | 0)`,
      date: `{ date: ${first} | 0, time: ${second} }`,
    }[kind];
    return { kind, code: program.local(`${first} === ${first} ? ${filled} : null`) };
  }
}
