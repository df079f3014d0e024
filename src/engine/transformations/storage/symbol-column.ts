import type { Program } from '../../expression/program';
import type { Span } from '../../expression/value';
import type { TextBuffer } from '../../expression/values/text-buffer';
import { SYMBOL_BYTES, Symbols } from './symbols';

/** The symbol of each row of a cache. They take so little room that they stay near the processor, as pages do not. */
export class SymbolColumn {
  readonly symbols = new Symbols();
  /** One more than each, so that a row that was not filled has none. */
  private rows = new Uint16Array(256);

  /** False if the text has no symbol, and has to be kept in the row's page. */
  add(row: number, source: TextBuffer, start: number, end: number): boolean {
    const symbol = this.symbols.of(source, start, end);
    if (symbol < 0) return false;
    if (row >= this.rows.length) {
      const { rows } = this;
      this.rows = new Uint16Array(row * 2);
      this.rows.set(rows);
    }
    this.rows[row] = symbol + 1;
    return true;
  }

  /** The row -1 is NULL. */
  at(row: number): number {
    return row < 0 ? 0 : row < this.rows.length ? this.rows[row] - 1 : -1;
  }

  /** Writes the code that finds a row's text. `inPage` writes it for a row that has no symbol. */
  span(program: Program, row: string, inPage: () => Span): Span {
    const symbol = program.local(`${program.bind(this)}.at(${row})`, 'symbol');
    const buffer = program.local(program.bind(this.symbols.text), 'buffer');
    const start = program.local(`${symbol} > 0 ? ${symbol} * ${SYMBOL_BYTES} : -1`, 'start');
    const end = program.local(`${start} + ${buffer}.bytes[${start} + ${SYMBOL_BYTES - 1}]`, 'end');
    program.block(`if (${symbol} < 0)`, () => {
      const other = inPage();
      program.line(`${buffer} = ${other.buffer}; ${start} = ${other.start}; ${end} = ${other.end};`);
    });
    return { buffer, start, end, symbol };
  }
}
