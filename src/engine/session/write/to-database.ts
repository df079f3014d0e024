import type { TableColumn } from '../../connectors/database';
import { apply } from '../../expression/apply';
import type { Site } from '../../expression/contract';
import { Loss, RowError } from '../../expression/row-error';
import { madeText } from '../../expression/span-code';
import { isNumeric, type Value } from '../../expression/value';
import { ISO_SECONDS } from '../../expression/values/date-format';
import { Decimal, DOUBLE_DIGITS, type Whole } from '../../expression/values/decimal';
import { display } from '../../expression/values/display';
import { roundDouble } from '../../expression/values/numbers';
import type { TextBuffer } from '../../expression/values/text-buffer';
import { formatIso, nanosecondOf, type Timestamp } from '../../expression/values/timestamp';
import type { Port } from '../../model/port';

export interface Destination {
  port: Port;
  column: TableColumn;
  /** The table enforces the definition, so a number that is too long for it has no chance. */
  isStrict: boolean;
  emptyIsNull: boolean;
}

const EXACT_LIMIT = 1e15;

/** Gives the function that rounds a number to its column, and puts it in the form in which the column keeps it. */
function numberBinder({ port, column, isStrict }: Destination): (value: Whole | Decimal) => unknown {
  const { precision, scale } = port;
  const isFixed = port.type === 'decimal' && precision > 0;
  const limit = isFixed ? 10 ** (precision - scale) : Number.POSITIVE_INFINITY;
  const isText = column.storage === 'text' || column.storage === 'decimal';
  const holdsBigints = !/REAL|FLOA|DOUB/i.test(column.type);

  const tooLong = (value: unknown, bound: unknown): RowError => {
    const message = `${display(value)} has more than the ${precision - scale} digits that the column holds before the point.`;
    return isStrict
      ? new RowError('too-many-digits', message)
      : new Loss('overflow', message, display(value) as string, bound);
  };

  // The driver binds every number as a double, which only a numeric column turns back into an integer.
  const plain = (value: number): unknown =>
    column.storage === 'number' || !Number.isSafeInteger(value) || port.type === 'double' ? value : BigInt(value);

  function exact(value: Decimal): unknown {
    if (isText) return `${value}`;
    const { units, scale: places } = value;
    if (typeof units === 'number' && Math.abs(units) < EXACT_LIMIT) return plain(value.toNumber());
    const whole = value.round(0);
    if (holdsBigints && whole.compare(value) === 0 && BigInt.asIntN(64, BigInt(whole.units)) === BigInt(whole.units))
      return BigInt(whole.units);
    const nearest = value.toNumber();
    if (
      Decimal.parse(display(nearest) as string)
        ?.rescale(places)
        .compare(value) === 0
    )
      return nearest;
    const message = `${value} has more digits than the column ${column.name} ${column.type} can keep. Declare the column as TEXT, or on a server as DECIMAL.`;
    return new Loss('overflow', message, `${value}`, nearest);
  }

  return (value) => {
    if (typeof value === 'number' && !isText) {
      const rounded = isFixed && !Number.isInteger(value) ? roundDouble(value, scale) : value;
      if (Math.abs(rounded) < limit) return plain(rounded);
      return Number.isFinite(value)
        ? tooLong(value, rounded)
        : new RowError('overflow', `${value} is not a finite number.`);
    }
    const decimal = value instanceof Decimal ? value : Decimal.parse(display(value) as string);
    if (!decimal) return new RowError('overflow', `${value} is not a finite number.`);
    const rounded = isFixed ? decimal.rescale(scale) : decimal;
    const bound = exact(rounded);
    return isFixed && !(bound instanceof RowError) && !rounded.fits(precision - scale)
      ? tooLong(decimal, bound)
      : bound;
  };
}

/** For a server's column, which would round in silence what the definition has more places for. */
function fixedBinder(destination: Destination, places: number): (value: Whole | Decimal) => unknown {
  const { port, column } = destination;
  const bind = numberBinder({ ...destination, column: { ...column, storage: 'decimal' } });
  const limit = port.type === 'decimal' && port.precision > 0 ? 10 ** (port.precision - port.scale) : EXACT_LIMIT;
  const isAsDefined = port.type === 'decimal' && port.precision > 0 && port.scale === places;
  return (value) => {
    if (Number.isInteger(value) && Math.abs(value as number) < limit && places >= 0) return value;
    const bound = bind(value);
    if (isAsDefined || typeof bound !== 'string') return bound;
    // Past 15 digits, a double holds only the noise of its arithmetic.
    const given = Decimal.parse(
      port.type === 'double' ? (display(+Number(bound).toPrecision(15)) as string) : bound,
    ) as Decimal;
    const kept = (Decimal.parse(bound) as Decimal).round(places);
    if (given.round(places).compare(given) === 0) return `${kept}`;
    return new Loss(
      'overflow',
      `${bound} has more places than the column ${column.name} ${column.type} keeps.`,
      bound,
      `${kept}`,
    );
  };
}

/** Writes a short way for the number that a double holds and its column keeps, just as it is. `bind` writes the long one. */
function usualNumber({ program }: Site, value: Value, { port, column }: Destination, bind: () => Value): Value {
  const { precision, scale } = port;
  const isFixed = port.type === 'decimal' && precision > 0;
  const places = Math.min(isFixed ? scale : 0, column.scale ?? scale);
  const takesNumbers = column.storage === 'number' || (column.storage === 'decimal' && column.scale !== undefined);
  if (value.constant || !takesNumbers || places < 0 || places > DOUBLE_DIGITS) return bind();
  const factor = program.bind(10 ** places);
  const limit = program.bind(10 ** Math.min(isFixed ? precision - scale : DOUBLE_DIGITS, DOUBLE_DIGITS - 1 - places));
  const { code } = value;
  const isDecimal = value.kind === 'decimal';
  const result = program.local(isDecimal ? `${code} === null ? null : ${code}.toNumber()` : code);
  const isShort = isDecimal
    ? `${code}.scale <= ${places}`
    : `typeof ${result} === 'number' && Math.round(${result} * ${factor}) / ${factor} === ${result}`;
  program.block(`if (${result} !== null && !(${isShort} && Math.abs(${result}) < ${limit}))`, () =>
    program.line(`${result} = ${bind().code};`),
  );
  return { kind: 'null', code: result };
}

/** Servers differ in whether they round the fraction of a second that they cannot keep, so it is cut here. */
function dateText({ program }: Site, date: Value, { scale, storage }: TableColumn): Value {
  const step = scale === undefined || storage !== 'date' ? 1 : 10 ** (9 - scale);
  const spell = (value: Timestamp): string => formatIso({ date: value.date, time: value.time - (value.time % step) });
  const addDate = (buffer: TextBuffer, value: Timestamp): unknown =>
    nanosecondOf(value) === 0 ? ISO_SECONDS.write(buffer, value) : buffer.addText(spell(value));
  return madeText(program, date, program.call(spell, date.code), (buffer) => program.call(addDate, buffer, date.code));
}

/** Writes the code that makes a port's value ready for its column. */
export function toDatabase(site: Site, value: Value, destination: Destination): Value {
  const { column } = destination;
  if (value.kind === 'date') return dateText(site, value, column);
  if (isNumeric(value.kind)) {
    const bind = column.scale === undefined ? numberBinder(destination) : fixedBinder(destination, column.scale);
    return usualNumber(site, value, destination, () => apply(site, 'null', bind, [value], { fails: true }));
  }
  return value.kind === 'string' && destination.emptyIsNull
    ? { kind: 'string', code: `(${value.code} || null)` }
    : value;
}
