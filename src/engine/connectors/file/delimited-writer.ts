import { isAscii } from 'node:buffer';
import { apply } from '../../expression/apply';
import { convertKind } from '../../expression/convert';
import { writeDateOnBytes } from '../../expression/on-bytes';
import type { Program } from '../../expression/program';
import { Loss, type RowError } from '../../expression/row-error';
import { hasBytes, spanOperands, withSpan } from '../../expression/span-code';
import type { Value } from '../../expression/value';
import { DOUBLE_DIGITS } from '../../expression/values/decimal';
import type { Numeric } from '../../expression/values/numbers';
import type { Column } from '../../model/definition';
import type { CodePage } from './code-page';
import { dateFormatterOf, WIDEST_DATE } from './date-spelling';
import { DelimitedBuffer } from './delimited-buffer';
import { fieldsOf } from './fields';
import { contentOf, delimitersOf } from './layout';
import { digitsOf, numberFormatter, separatorsOf } from './number-spelling';
import { Quoting } from './quoting';
import type { Sink } from './row-buffer';
import { type RowWriter, rowEndOf, type TargetField, type TargetOptions } from './row-writer';

/** The two ways to write a field. */
interface FieldPlan {
  value: Value;
  /** Code that writes the usual value as bytes, and is false for any other. */
  direct: string | undefined;
  /** Gives the field for any value but NULL. */
  spell: (value: never) => string | RowError;
}

export class DelimitedWriter implements RowWriter {
  private readonly columns: Column[];
  private readonly quoting: Quoting;
  private readonly buffer: DelimitedBuffer;

  constructor(
    private readonly options: TargetOptions,
    codePage: CodePage,
    sink: Sink,
  ) {
    this.columns = fieldsOf(options.layout);
    this.quoting = new Quoting(options, codePage);
    const [first = 0, second = 0] = this.quoting.special;
    this.buffer = new DelimitedBuffer(
      {
        delimiter: delimitersOf(options.layout.format)[0] ?? '',
        rowEnd: rowEndOf(options),
        point: separatorsOf(options).point,
        quote: this.quoting.always,
        special: [first, second],
        quotedFor: this.quoting.quotedFor,
        holds: codePage.isUnicode ? undefined : (character) => codePage.fit(character) === character,
      },
      (bytes) => {
        const asItIs = codePage.family === 'utf8' || (codePage.keepsAscii && isAscii(bytes));
        sink(asItIs ? bytes : codePage.encode(bytes.toString()));
      },
    );
  }

  header(mark: string): void {
    this.buffer.begin();
    for (const [index, { name }] of this.columns.entries()) {
      const field = this.quoting.field(index === 0 ? mark + name : name, false);
      this.buffer.text(field instanceof Loss ? (field.substitute as string) : field);
    }
    this.buffer.end();
  }

  generate(program: Program, fields: (TargetField | undefined)[]): void {
    const buffer = program.bind(this.buffer);
    program.line(`${buffer}.begin();`);
    for (const [index, column] of this.columns.entries()) {
      const field = fields[index];
      if (!field) {
        program.line(`${buffer}.empty();`);
        continue;
      }
      const { value, direct, spell } = this[contentOf(column, this.options.layout)](program, field, column);
      program.block(`if (!(${direct ?? `${value.code} === null && ${buffer}.empty()`}))`, () => {
        const text = program.local(program.call(spell, value.code));
        field.site.settle(text);
        program.line(`${buffer}.text(${text});`);
      });
    }
    program.line(`${buffer}.end();`);
  }

  flush(): void {
    this.buffer.flush();
  }

  private text(program: Program, field: TargetField): FieldPlan {
    const value = convertKind(field.site, field.value, 'string');
    const direct = this.direct(program, value, true);
    return { value, direct, spell: (text: string) => this.quoting.field(text, true) };
  }

  private date(program: Program, { value: date, site }: TargetField, column: Column): FieldPlan {
    const format = dateFormatterOf(column, this.options);
    const value = writeDateOnBytes(site, date, format) ?? apply(site, 'string', format, [date]);
    // The buffer does not look for delimiters where every string is quoted, and a date is not.
    const isPlain = !this.quoting.splits(`0123456789${format(WIDEST_DATE)}`);
    const direct = isPlain ? this.direct(program, value, false) : undefined;
    return { value, direct, spell: (text: string) => this.quoting.field(text, false) };
  }

  private direct(program: Program, value: Value, isString: boolean): string | undefined {
    if (this.quoting.special.length > 2) return undefined;
    const operands = hasBytes(value) ? spanOperands(withSpan(program, value).span).join(', ') : value.code;
    return `${program.bind(this.buffer)}.${hasBytes(value) ? 'span' : 'string'}(${operands}, ${isString})`;
  }

  private number(program: Program, { value }: TargetField, column: Column): FieldPlan {
    const format = numberFormatter(column, this.options);
    const spell = (number: Numeric): string | RowError => {
      const text = format(number);
      return typeof text === 'string' ? this.quoting.field(text, false) : text;
    };
    const { scale, whole } = digitsOf(column, this.options);
    const { point, thousand } = separatorsOf(this.options);
    if ((scale ?? 0) > DOUBLE_DIGITS || thousand || this.quoting.splits(`-0123456789${point}`)) {
      return { value, direct: undefined, spell };
    }
    const buffer = program.bind(this.buffer);
    if (scale === undefined) return { value, direct: `${buffer}.shortest(${value.code})`, spell };
    const digits = Math.max(0, Math.min(whole + scale, DOUBLE_DIGITS + 1));
    return { value, direct: `${buffer}.number(${value.code}, ${scale}, ${digits})`, spell };
  }
}
