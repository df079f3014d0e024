import { NULL_CELL, NUMBER_CELL, TEXT_CELL } from '../../connectors/changes/batch';
import type { BatchReader } from '../../connectors/changes/batch-reader';
import type { Cursor, Query, ReadOptions } from '../../connectors/database';
import { POINT } from '../../connectors/file/ascii';
import { NumberScanner } from '../../connectors/file/number-scanner';
import type { Site } from '../../expression/contract';
import { convert } from '../../expression/convert';
import type { Program } from '../../expression/program';
import { spanValue } from '../../expression/span-code';
import { type Ahead, isNumeric, type Kind, kindOf, type Value } from '../../expression/value';
import { ISO_LAYOUT } from '../../expression/values/date-format';
import { Decimal, POWERS } from '../../expression/values/decimal';
import { TextBuffer } from '../../expression/values/text-buffer';
import type { Datatype } from '../../model/port';
import { CursorInput, type CursorOptions, cursorFrom } from './cursor-input';
import { asText, decoded } from './from-database';
import type { Input, InputRecord } from './input';

type ReadBytes = (bytes: Uint8Array, start: number, end: number) => unknown;

/** Reads the usual spelling of a kind, and gives undefined for any other. */
function usualReader(kind: Kind): ReadBytes | undefined {
  if (kind === 'date') return (bytes, start, end) => ISO_LAYOUT.read(bytes, start, end);
  if (kind !== 'decimal' && kind !== 'double') return undefined;
  const scanner = new NumberScanner(POINT);
  return (bytes, start, end) => {
    const units = scanner.units(bytes, start, end);
    if (Number.isNaN(units)) return undefined;
    return kind === 'decimal' ? new Decimal(units, scanner.scale) : units / POWERS[scanner.scale];
  };
}

function field(site: Site, cell: string, as: Datatype, emptyIsNull?: boolean): Value {
  const { program } = site;
  const kind = kindOf(as, site.highPrecision);
  const at = program.local(cell);
  const tag = program.local(`rows.batch.tags[${at}]`, 'tag');
  const start = program.local(`${tag} === ${TEXT_CELL} ? rows.startOf(${at}) : -1`, 'start');
  const end = program.local(`${start} < 0 ? -1 : rows.endOf(${at})`, 'end');
  if (emptyIsNull) program.line(`if (${start} >= 0 && ${start} === ${end}) { ${tag} = ${NULL_CELL}; ${start} = -1; }`);
  if (kind === 'string') {
    const buffer = program.local('rows.text', 'buffer');
    program.block(`if (${start} < 0 && ${tag} !== ${NULL_CELL})`, () => {
      program.line(`(${buffer} = ${program.bind(new TextBuffer())}).used = 0;`);
      program.line(
        `${start} = ${buffer}.addText(${program.call(asText, `rows.cell(${at})`)}); ${end} = ${buffer}.used;`,
      );
    });
    return convert(site, spanValue(program, { buffer, start, end }), as);
  }
  const usual = usualReader(kind);
  const code = program.local(
    usual ? `${start} < 0 ? undefined : ${program.call(usual, 'rows.text.bytes', start, end)}` : 'undefined',
  );
  const stored = `${tag} === ${NUMBER_CELL} ? rows.batch.cells[${at}] : ${tag} === ${NULL_CELL} ? null : rows.cell(${at})`;
  program.block(`if (${code} === undefined)`, () => program.line(`${code} = ${decoded(site, stored, kind)};`));
  return convert(site, { kind, code }, as);
}

/** Rows that come in batches of packed cells, whose text goes on as bytes. */
class PackedInput extends CursorInput<BatchReader> {
  protected override cell(column: number): unknown {
    return this.rows?.cell(this.rows.batch.starts[this.index] + column);
  }

  protected override row(program: Program, body: (record: InputRecord) => void): void {
    const first = program.local('rows.batch.starts[index]', 'first');
    body({
      check() {},
      field: (index, as, site) => ({
        ...field(site, `${first} + ${index}`, as, this.options.emptyIsNull),
        ahead: this.ahead(program, index, kindOf(as, site.highPrecision)),
      }),
    });
  }

  private ahead(program: Program, column: number, kind: Kind): Ahead | undefined {
    if (kind !== 'string' && !isNumeric(kind)) return undefined;
    const self = program.bind(this);
    const at = (index: string): Value => {
      const cell = program.local(`${self}.rows.batch.starts[${index}] + ${column}`);
      if (kind !== 'string') return { kind: 'double', code: `${self}.rows.batch.cells[${cell}]` };
      const start = program.local(
        `${self}.rows.batch.tags[${cell}] === ${TEXT_CELL} ? ${self}.rows.startOf(${cell}) : -1`,
      );
      return spanValue(program, { buffer: `${self}.rows.text`, start, end: `${self}.rows.endOf(${cell})` });
    };
    return { index: `${self}.index`, end: `${self}.rows.length`, at };
  }
}

/** The rows of a query, packed if its database can. It is opened now, unless it is to be read alone. */
export function queryInput(
  query: Query,
  reading: ReadOptions,
  options: Omit<CursorOptions, 'open'>,
  about: <T>(work: () => T) => T,
): Input {
  const packed = query.packed(reading);
  const open = (): Cursor<unknown> => {
    const cursor = about<Cursor<unknown>>(packed ?? (() => query.open(reading)));
    return { next: () => about(() => cursor.next()) };
  };
  const opened = reading.alone ? undefined : open();
  return new (packed ? PackedInput : CursorInput)({ ...options, open: cursorFrom(() => opened ?? open()) });
}
