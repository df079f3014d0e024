import type { Site } from '../../expression/contract';
import { convert } from '../../expression/convert';
import { RowError } from '../../expression/row-error';
import { type Kind, kindOf, type Value } from '../../expression/value';
import { dateParser } from '../../expression/values/date-format';
import { canonicalBigint, Decimal } from '../../expression/values/decimal';
import { display } from '../../expression/values/display';
import { checkBigint, checkInteger, readNumber, wholeOf } from '../../expression/values/numbers';
import { quoted } from '../../expression/values/strings';
import { parseIso } from '../../expression/values/timestamp';
import type { Datatype } from '../../model/port';

/** SQLite holds any type in any column. */
type Stored = string | number | bigint | Uint8Array;

export const asText = (raw: Stored): string =>
  raw instanceof Uint8Array ? new TextDecoder().decode(raw) : (display(raw) as string);

function asNumber(raw: Stored, kind: Kind): unknown {
  if (typeof raw !== 'number' && typeof raw !== 'bigint') return readNumber(asText(raw), kind);
  if (typeof raw === 'number' && !Number.isFinite(raw))
    return new RowError('overflow', `${raw} is not a finite number.`);
  if (kind === 'double') return Number(raw);
  const number = typeof raw === 'bigint' ? canonicalBigint(raw) : raw;
  if (kind === 'decimal') return Decimal.fromNumber(number);
  return kind === 'integer' ? checkInteger(wholeOf(number)) : checkBigint(wholeOf(number));
}

function decoder({ dateFormat, currentYear }: Site, kind: Kind): (raw: Stored) => unknown {
  if (kind === 'string') return asText;
  if (kind === 'binary') return (raw) => (raw instanceof Uint8Array ? raw : new TextEncoder().encode(asText(raw)));
  if (kind !== 'date') return (raw) => asNumber(raw, kind);
  const inSessionFormat = dateParser(dateFormat, currentYear);
  return (raw) => {
    const text = asText(raw);
    let date = parseIso(text);
    if (date instanceof RowError && !(inSessionFormat instanceof RowError)) date = inSessionFormat(text);
    return date instanceof RowError
      ? new RowError(date.code, `${quoted(text)} is not a date written YYYY-MM-DD HH:MM:SS.`)
      : date;
  };
}

/** The test that a stored value needs no decoding. */
const READY: Partial<Record<Kind, (code: string) => string>> = {
  string: (code) => `typeof ${code} === 'string'`,
  double: (code) => `Number.isFinite(${code})`,
  integer: (code) => `typeof ${code} === 'number' && (${code} | 0) === ${code}`,
};

/** Writes the decoding of a stored value, and gives its code. */
export function decoded(site: Site, raw: string, kind: Kind): string {
  const { program } = site;
  const code = program.local(raw);
  program.block(`if (${code} !== null && !(${READY[kind]?.(code) ?? 'false'}))`, () => {
    program.line(`${code} = ${program.call(decoder(site, kind), code)};`);
    site.settle(code);
  });
  return code;
}

/** Writes the conversion, for a port, of a value as a database or users' code gives it. */
export function fromDatabase(site: Site, raw: string, as: Datatype): Value {
  const kind = kindOf(as, site.highPrecision);
  return convert(site, { kind, code: decoded(site, raw, kind) }, as);
}
