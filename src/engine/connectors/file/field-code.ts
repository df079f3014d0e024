import type { Site } from '../../expression/contract';
import { convertKind } from '../../expression/convert';
import type { Program } from '../../expression/program';
import { spanValue } from '../../expression/span-code';
import { isNumeric, type Kind, type Span, type Value } from '../../expression/value';
import { Decimal, POWERS } from '../../expression/values/decimal';
import type { Column } from '../../model/definition';
import { DateReader } from './date-spelling';
import { contentOf, type FileOptions } from './layout';
import { numberParser, placesHeld, separatorsOf } from './number-spelling';
import type { RecordBatch } from './record-batch';

/** Writes the code that turns a field's bytes into a value. */
export class FieldCode {
  readonly dates: DateReader[] = [];

  /** `index` is code for the current record's place in the batch. `note` sees each parser's result, which may be a RowError. */
  constructor(
    private readonly program: Program,
    private readonly options: FileOptions,
    private readonly batch: RecordBatch,
    private readonly index: string,
    private readonly note: (result: unknown) => unknown,
  ) {}

  /** `first` is code for the place of the record's first number in the batch, and `base` for that of its bounds. */
  value(field: number, column: Column, [first, base]: [string, string], kind: Kind, site: Site): Value {
    const { batch, program } = this;
    const content = contentOf(column, this.options.layout);
    if (content === 'date') return convertKind(site, this.date(column, this.span(field, base), site), kind);
    const self = program.bind(batch);
    const ahead = { index: this.index, end: `(${self}.first + ${self}.count)` };
    if (content === 'text') {
      const at = (later: string): Value => spanValue(program, this.span(field, `${later} * ${batch.stride}`));
      return { ...spanValue(program, this.span(field, base)), ahead: { ...ahead, at } };
    }
    const { point, thousand } = separatorsOf(this.options);
    batch.numbers = {
      fields: [...batch.numbers.fields, field],
      point: point.charCodeAt(0),
      thousand: thousand ? thousand.charCodeAt(0) : -1,
    };
    const asked = isNumeric(kind) ? kind : 'decimal';
    const value = this.number(column, asked, `${first} + ${field}`, () => this.span(field, base), site);
    const at = (later: string): Value => ({
      kind: 'double',
      code: `${program.bind(batch.units)}[${later} * ${batch.stride / 2} + ${field}]`,
    });
    return convertKind(site, { ...value, ahead: { ...ahead, at } }, kind);
  }

  private span(field: number, base: string): Span {
    const { program, batch } = this;
    const bound = (half: number): string => `${program.bind(batch.bounds)}[${base} + ${field * 2 + half}]`;
    return {
      buffer: program.bind(batch),
      start: program.local(bound(0), 'start'),
      end: program.local(bound(1), 'end'),
    };
  }

  private date(column: Column, span: Span, site: Site): Value {
    const reader = new DateReader(column, this.options);
    this.dates.push(reader);
    const { program } = this;
    const { buffer, start, end } = span;
    const code = program.local(`${start} < 0 ? null : ${program.bind(reader)}.read(${buffer}.bytes, ${start}, ${end})`);
    program.block(`if (${code} === undefined)`, () => this.parse(code, reader.parse, span, site));
    return { kind: 'date', code };
  }

  private number(column: Column, kind: Kind, cell: string, text: () => Span, site: Site): Value {
    const { program, options, batch } = this;
    const [units, scale] = [batch.units, batch.scales].map((array) => program.local(`${program.bind(array)}[${cell}]`));
    const places = placesHeld(column, options);
    const isUsual = `${units} === ${units}${places === undefined ? '' : ` && ${scale} <= ${places}`}`;
    const [test, result] = {
      integer: [`${scale} === 0 && (${units} | 0) === ${units}`, `${units} | 0`],
      bigint: [`${scale} === 0 && ${isUsual}`, units],
      decimal: [isUsual, `new ${program.bind(Decimal)}(${units}, ${scale})`],
      double: [isUsual, `${scale} === 0 ? ${units} : ${units} / ${program.bind(POWERS)}[${scale}]`],
    }[kind as 'integer' | 'bigint' | 'decimal' | 'double'];
    const code = program.local('null');
    program.line(`if (${test}) ${code} = ${result};`);
    program.block('else', () => {
      const span = text();
      program.block(`if (${span.start} >= 0)`, () => this.parse(code, numberParser(column, kind, options), span, site));
    });
    return { kind, code };
  }

  private parse(variable: string, parser: (text: string) => unknown, { buffer, start, end }: Span, site: Site): void {
    const parseField = (text: string): unknown => {
      const trimmed = text.trim();
      return trimmed === '' ? null : this.note(parser(trimmed));
    };
    this.program.line(`${variable} = ${this.program.call(parseField, `${buffer}.text(${start}, ${end})`)};`);
    site.settle(variable);
  }
}
