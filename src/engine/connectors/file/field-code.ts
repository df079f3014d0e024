import type { Site } from '../../expression/contract';
import { convertKind } from '../../expression/convert';
import type { Program } from '../../expression/program';
import { spanValue } from '../../expression/span-code';
import { isNumeric, type Kind, type Span, type Value } from '../../expression/value';
import { Decimal, POWERS } from '../../expression/values/decimal';
import type { Column } from '../../model/definition';
import { DateReader } from './date-spelling';
import { contentOf, type FileOptions } from './layout';
import { NumberScanner } from './number-scanner';
import { numberParser, placesHeld, separatorsOf } from './number-spelling';

/** Writes the code that turns a field's bytes into a value. */
export class FieldCode {
  readonly dates: DateReader[] = [];

  /** `note` sees each parser's result, which may be a RowError. */
  constructor(
    private readonly program: Program,
    private readonly options: FileOptions,
    private readonly note: (result: unknown) => unknown,
  ) {}

  value(column: Column, span: Span, kind: Kind, site: Site): Value {
    const content = contentOf(column, this.options.layout);
    if (content === 'text') return spanValue(this.program, span);
    const value =
      content === 'date'
        ? this.date(column, span, site)
        : this.number(column, isNumeric(kind) ? kind : 'decimal', span, site);
    return convertKind(site, value, kind);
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

  private number(column: Column, kind: Kind, span: Span, site: Site): Value {
    const { program, options } = this;
    const scanner = program.bind(new NumberScanner(separatorsOf(options).point.charCodeAt(0)));
    const code = program.local('null');
    program.block(`if (${span.start} >= 0)`, () => {
      const units = program.local(`${scanner}.units(${span.buffer}.bytes, ${span.start}, ${span.end})`, 'units');
      const scale = `${scanner}.scale`;
      const places = placesHeld(column, options);
      const scanned = `${units} === ${units}${places === undefined ? '' : ` && ${scale} <= ${places}`}`;
      const [test, result] = {
        integer: [`${scale} === 0 && (${units} | 0) === ${units}`, `${units} | 0`],
        bigint: [`${scale} === 0 && ${scanned}`, units],
        decimal: [scanned, `new ${program.bind(Decimal)}(${units}, ${scale})`],
        double: [scanned, `${scale} === 0 ? ${units} : ${units} / ${program.bind(POWERS)}[${scale}]`],
      }[kind as 'integer' | 'bigint' | 'decimal' | 'double'];
      program.line(`if (${test}) ${code} = ${result};`);
      program.block('else', () => this.parse(code, numberParser(column, kind, options), span, site));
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
