import type { Program } from '../../expression/program';
import { spanOperands } from '../../expression/span-code';
import type { Value } from '../../expression/value';
import { Symbols } from './symbols';

const MOST_BITS = 20;

/** The group of each combination of symbols that has been seen, plus one, at the place that their bits spell. */
class KnownGroups {
  groups = new Int32Array(1);
  /** How many each key has. */
  readonly bits: Int32Array;
  mayWiden = true;

  constructor(keys: number) {
    this.bits = new Int32Array(keys);
  }

  /** Makes room for symbols, and forgets every group. */
  widen(symbols: number[]): void {
    const bits = symbols.map((symbol, key) => Math.max(this.bits[key], 32 - Math.clz32(symbol)));
    const total = bits.reduce((sum, each) => sum + each);
    this.mayWiden = total <= MOST_BITS;
    if (!this.mayWiden) return;
    this.bits.set(bits);
    this.groups = new Int32Array(1 << total);
  }
}

/** A whole number that is not negative is a symbol as it stands. */
function symbolCode(program: Program, { code, span }: Value): string {
  if (span) return span.symbol ?? `${program.bind(new Symbols())}.of(${spanOperands(span).join(', ')})`;
  return `${code} === null ? 0 : ${code} === (${code} & ${2 ** MOST_BITS - 1}) ? (${code} | 0) + 1 : -1`;
}

/**
 * Writes code that goes straight to the group of keys that are small numbers and short texts, which then need not be
 * hashed or compared. `search` writes the search for any other row, and gives the code of its group, or of -1.
 */
export function knownGroup(program: Program, keys: Value[], search: () => string): string {
  const hasSymbols = keys.every(({ kind, span }) => span || kind === 'integer' || kind === 'double');
  if (!hasSymbols || !keys.some(({ span }) => span)) return search();

  const known = program.bind(new KnownGroups(keys.length));
  const symbols = keys.map((key) => program.local(symbolCode(program, key), 'symbol'));
  const bits = keys.map((_, key) => program.local(`${known}.bits[${key}]`, 'bits'));
  const fits = program.local(`(${symbols.map((symbol, key) => `${symbol} >> ${bits[key]}`).join(' | ')}) === 0`);
  const place = program.local(
    symbols.reduce((code, symbol, key) => `(${code} << ${bits[key]} | ${symbol})`),
    'place',
  );
  const group = program.local(`${fits} ? ${known}.groups[${place}] - 1 : -1`, 'group');
  program.block(`if (${group} < 0)`, () => {
    program.line(`${group} = ${search()};`);
    program.line(`if (${fits}) ${known}.groups[${place}] = ${group} + 1;`);
    program.line(`else if (${known}.mayWiden && (${symbols.join(' | ')}) >= 0) ${known}.widen([${symbols}]);`);
  });
  return group;
}
