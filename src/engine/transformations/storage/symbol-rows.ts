import type { Program } from '../../expression/program';
import type { Span } from '../../expression/value';
import type { TextBuffer } from '../../expression/values/text-buffer';
import { SYMBOL_BYTES, Symbols } from './symbols';

/** The symbols of a cache's text, by row. They take so little room that they stay nearer the processor than pages do. */
export class SymbolRows {
  readonly columns: Symbols[] = [];
  /** One more than each symbol, so that a cell that was not filled has none. */
  private cells = new Uint16Array(256);

  /** Gives its position. All are added before any row. */
  addColumn(): number {
    return this.columns.push(new Symbols()) - 1;
  }

  /** False if the text has no symbol, and has to be kept in the row's page. */
  add(row: number, column: number, source: TextBuffer, start: number, end: number): boolean {
    const symbol = this.columns[column].of(source, start, end);
    if (symbol < 0) return false;
    const at = row * this.columns.length + column;
    if (at >= this.cells.length) {
      const { cells } = this;
      this.cells = new Uint16Array(at * 2);
      this.cells.set(cells);
    }
    this.cells[at] = symbol + 1;
    return true;
  }

  at(cell: number): number {
    return cell < this.cells.length ? this.cells[cell] - 1 : -1;
  }

  /** Reads a little of each row, to bring it into the processor's cache. */
  touch(rows: Int32Array, count: number): number {
    const { length } = this.columns;
    let sum = 0;
    for (let at = 0; at < count && length > 0; at++) if (rows[at] >= 0) sum ^= this.at(rows[at] * length);
    return sum;
  }

  /** Writes the code that finds a row's text, which for the row -1 is NULL. `inPage` writes it for text with no symbol. */
  span(program: Program, row: string, column: number, inPage: () => Span): Span {
    const { text, lengths } = this.columns[column];
    const cell = `${row} * ${this.columns.length} + ${column}`;
    const symbol = program.local(`${row} < 0 ? 0 : ${program.bind(this)}.at(${cell})`, 'symbol');
    const buffer = program.local(program.bind(text), 'buffer');
    const start = program.local(`${symbol} > 0 ? ${symbol} * ${SYMBOL_BYTES} : -1`, 'start');
    const end = program.local(`${symbol} > 0 ? ${start} + ${program.bind(lengths)}[${symbol}] : -1`, 'end');
    program.block(`if (${symbol} < 0)`, () => {
      const other = inPage();
      program.line(`${buffer} = ${other.buffer}; ${start} = ${other.start}; ${end} = ${other.end};`);
    });
    return { buffer, start, end, symbol };
  }
}
