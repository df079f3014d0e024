import type { Program } from '../../expression/program';
import { appendText, spanValue } from '../../expression/span-code';
import { type Kind, NULL, type Value } from '../../expression/value';
import { Decimal } from '../../expression/values/decimal';
import type { Builder, Values } from '../contract';
import { Pages } from './pages';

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
}

/** The code of a row's page, and of its first cell there. */
interface Place {
  page: string;
  at: string;
}

/** The code that writes and reads the rows of a cache. The row -1 is all NULL. */
export class PackedStore {
  readonly pages: Pages;
  protected readonly program: Program;
  protected readonly columns = new Map<string, Column>();
  protected readonly stride: number;

  /** `shape` tells the kinds of the values that will be stored. A key that is a port's own value shares its cell. */
  constructor(
    { program, memory }: Pick<Builder, 'program' | 'memory'>,
    private readonly shape: Values,
  ) {
    this.program = program;
    let stride = 0;
    for (const [name, value] of shape) {
      if (value.constant && isInternal(name)) continue;
      const twin =
        isInternal(name) &&
        [...this.columns.values()].find((each) => each.shape.code === value.code && each.shape.kind === value.kind);
      this.columns.set(name, twin || { shape: value, cell: stride });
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
    const page = `${program.bind(this.pages)}.pageOf(${this.stride ? row : -1})`;
    const place = this.place(program.local(page, 'page'), row);
    return new Map(
      [...names].map((name) => {
        const column = this.columns.get(name);
        return [name, column ? this.value(place, column) : (this.shape.get(name) as Value)];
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
    this.program.line(`${this.program.bind(this.pages)}.freeze();`);
  }

  discard(): void {
    this.program.line(`${this.program.bind(this.pages)}.discard();`);
  }

  protected place(page: string, row: string): Place {
    return { page, at: this.program.local(`(${row} - ${page}.first) * ${this.stride}`, 'at') };
  }

  private write({ page, at }: Place, { shape, cell }: Column, value: Value): void {
    const { program } = this;
    const { code } = value;
    const set = (offset: number, number: string): void =>
      program.line(`${page}.cells[${at} + ${cell + offset}] = ${number};`);
    const whole = (number: string): string => `${program.bind(this.pages)}.wholeCell(${number})`;
    const { kind } = shape;
    if (kind === 'string' || kind === 'binary') {
      const start = kind === 'string' ? appendText(program, page, value) : `${page}.addBytes(${code})`;
      program.line(`${page}.bounds[(${at} + ${cell}) * 2] = ${start};`);
      program.line(`${page}.bounds[(${at} + ${cell}) * 2 + 1] = ${page}.used;`);
    } else if (kind === 'decimal' || kind === 'date') {
      set(0, `${code} === null ? NaN : ${kind === 'date' ? `${code}.date` : whole(`${code}.units`)}`);
      set(1, `${code} === null ? 0 : ${code}.${kind === 'date' ? 'time' : 'scale'}`);
    } else if (kind !== 'null') set(0, kind === 'bigint' ? whole(code) : `${code} ?? NaN`);
  }

  private value({ page, at }: Place, { shape: { kind, maxLength }, cell }: Column): Value {
    const { program } = this;
    if (kind === 'null') return { kind, code: 'null' };
    if (kind === 'string' || kind === 'binary') {
      const [start, end] = ['', ' + 1'].map((half) => program.local(`${page}.bounds[(${at} + ${cell}) * 2${half}]`));
      if (kind === 'binary') return { kind, code: program.local(`${page}.binary(${start}, ${end})`) };
      return { ...spanValue(program, { buffer: page, start, end }), maxLength };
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
