import { isNumberText, placePoint } from './number-text';
import { isDigit } from './strings';

/** A whole number: a number while it is a safe integer, and a bigint beyond. */
export type Whole = number | bigint;

/** `half-up` takes ties away from zero, and `down` is towards zero. */
export type Rounding = 'half-up' | 'down' | 'floor' | 'ceiling';

export const DECIMAL_DIGITS = 28;
export const DOUBLE_DIGITS = 15;

/** The powers of ten that a double holds exactly. */
export const POWERS = Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));

const BIG_POWERS = Array.from({ length: 64 }, (_, exponent) => 10n ** BigInt(exponent));
const BIG_LIMIT = BIG_POWERS[BIG_POWERS.length - 1];
const BIG_HALVES = BIG_POWERS.map((power) => power / 2n);
const MAX_SAFE = Number.MAX_SAFE_INTEGER;
const MAX_SAFE_BIGINT = BigInt(MAX_SAFE);
const MIN_SAFE_BIGINT = -MAX_SAFE_BIGINT;

/** Below the smallest double, a value is 0. */
const MAX_SCALE = 340;

const bigPower = (exponent: number): bigint => BIG_POWERS[exponent] ?? 10n ** BigInt(exponent);
const isSafe = (value: number): boolean => value <= MAX_SAFE && value >= -MAX_SAFE;
const magnitude = (units: Whole): Whole => (typeof units === 'number' ? Math.abs(units) : units < 0n ? -units : units);

const THOUSANDTHS = Array.from({ length: 1000 }, (_, number) => `${number}`.padStart(3, '0'));

/** V8 keeps the text of each number that it spells, which then outlives a collection. */
function digitsOf(size: Whole): string {
  if (typeof size !== 'number' || size < 1000) return `${size}`;
  const thousands = Math.floor(size / 1000);
  return digitsOf(thousands) + THOUSANDTHS[size - thousands * 1000];
}

/** Spelling a bigint takes longer than dividing it. */
function digitCount(units: Whole): number {
  const size = magnitude(units);
  if (typeof size === 'number') {
    let count = 1;
    while (size >= POWERS[count]) count++;
    return count;
  }
  const nearest = Math.round(Math.log10(Number(size)));
  if (nearest >= BIG_POWERS.length) return `${size}`.length;
  return size < BIG_POWERS[nearest] ? nearest : nearest + 1;
}

export const canonicalBigint = (value: bigint): Whole =>
  value <= MAX_SAFE_BIGINT && value >= MIN_SAFE_BIGINT ? Number(value) : value;

export function addWholes(a: Whole, b: Whole): Whole {
  if (typeof a === 'number' && typeof b === 'number' && isSafe(a + b)) return a + b;
  return canonicalBigint(BigInt(a) + BigInt(b));
}

export function multiplyWholes(a: Whole, b: Whole): Whole {
  if (typeof a === 'number' && typeof b === 'number' && isSafe(a * b)) return a * b + 0;
  return canonicalBigint(BigInt(a) * BigInt(b));
}

/** Has the sign of `a`. */
export function remainderOfWholes(a: Whole, b: Whole): Whole {
  return typeof a === 'number' && typeof b === 'number' ? (a % b) + 0 : canonicalBigint(BigInt(a) % BigInt(b));
}

const addZeros = (units: Whole, count: number): Whole =>
  count === 0 ? units : multiplyWholes(units, count <= DOUBLE_DIGITS ? POWERS[count] : bigPower(count));

function dropDigits(units: Whole, count: number, rounding: Rounding): Whole {
  const isNegative = typeof units === 'number' ? units < 0 : units < 0n;
  const isAway = rounding === (isNegative ? 'floor' : 'ceiling');
  if (typeof units === 'number' && count < POWERS.length) {
    const size = Math.abs(units);
    const kept = Math.floor(size / POWERS[count]);
    const rest = size - kept * POWERS[count];
    const result = (rounding === 'half-up' ? rest * 2 >= POWERS[count] : isAway && rest > 0) ? kept + 1 : kept;
    return isNegative ? 0 - result : result;
  }
  const power = bigPower(count);
  const push = rounding === 'half-up' ? (BIG_HALVES[count] ?? power / 2n) : isAway ? power - 1n : 0n;
  return canonicalBigint((isNegative ? BigInt(units) - push : BigInt(units) + push) / power);
}

/** Keeps 28 significant digits. A whole part longer than that keeps a double's 15. */
function limited(units: Whole, scale: number): Decimal {
  if (scale > MAX_SCALE) return limited(dropDigits(units, scale - MAX_SCALE, 'half-up'), MAX_SCALE);
  if (typeof units === 'number' || magnitude(units) < BIG_POWERS[DECIMAL_DIGITS]) return new Decimal(units, scale);
  const digits = digitCount(units);
  const kept = digits - scale > DECIMAL_DIGITS ? DOUBLE_DIGITS : DECIMAL_DIGITS;
  return new Decimal(units, scale).round(scale - (digits - kept));
}

/** For text whose digits do not fit a safe integer, or that has an exponent. */
function parseLong(text: string): Decimal | undefined {
  if (!Number.isFinite(Number(text))) return undefined;
  const [mantissa, exponent = '0'] = text.trim().toLowerCase().split('e');
  const [whole, fraction = ''] = mantissa.split('.');
  const digits = (whole + fraction).replace(/^[+-]?0*/, '');
  const kept = digits.slice(0, DECIMAL_DIGITS + 2);
  const scale = fraction.length - Number(exponent) - (digits.length - kept.length);
  if (kept === '' || scale > 2 * MAX_SCALE) return new Decimal(0, 0);
  const units = canonicalBigint(mantissa[0] === '-' ? -BigInt(kept) : BigInt(kept));
  return scale < 0 ? limited(addZeros(units, -scale), 0) : limited(units, scale);
}

/** An exact decimal number: `units` divided by ten to the power of `scale`, which is never negative. */
export class Decimal {
  static {
    // With a bigint first, V8 never has to change the layout of the values that it holds already.
    new Decimal(BIG_POWERS[DECIMAL_DIGITS], 0);
  }

  constructor(
    readonly units: Whole,
    readonly scale: number,
  ) {}

  /** Undefined when the text is not a number, or is past the largest double. */
  static parse(text: string): Decimal | undefined {
    if (!isNumberText(text)) return undefined;
    let units = 0;
    let scale = 0;
    let isFraction = false;
    let isNegative = false;
    for (let index = 0; index < text.length; index++) {
      const unit = text.charCodeAt(index);
      if (isDigit(unit)) {
        units = units * 10 + (unit - 48);
        if (isFraction) scale++;
      } else if (unit === 46) isFraction = true;
      else if (unit === 45) isNegative = true;
      else if ((unit | 32) === 101) return parseLong(text);
    }
    if (!isSafe(units) || scale > MAX_SCALE) return parseLong(text);
    return new Decimal(isNegative ? 0 - units : units, scale);
  }

  /** A safe integer or a bigint exactly, and any other finite number to 15 significant digits. */
  static fromNumber(value: Whole): Decimal {
    if (typeof value === 'bigint') return new Decimal(canonicalBigint(value), 0);
    if (Number.isSafeInteger(value)) return new Decimal(value + 0, 0);
    const size = Math.abs(value);
    let scale = DOUBLE_DIGITS;
    while (scale > 0 && size * POWERS[scale] >= 1e15) scale--;
    const scaled = size * POWERS[scale];
    const units = Math.round(scaled);
    // The product is off by a sixteenth at most, so only a near tie, or a size out of range, needs the exact digits.
    if (scaled >= 1e14 && scaled < 1e15 && Math.abs(scaled - units) < 0.4) {
      return new Decimal(value < 0 ? -units : units, scale).trim();
    }
    const [mantissa, exponent] = value.toExponential(DOUBLE_DIGITS - 1).split('e');
    const digits = Number(mantissa.replace('.', ''));
    const places = DOUBLE_DIGITS - 1 - Number(exponent);
    return places < 0 ? new Decimal(addZeros(digits, -places), 0) : new Decimal(digits, places).trim();
  }

  /** The units at a scale that is no smaller than this one's. */
  private unitsAt(scale: number): Whole {
    return addZeros(this.units, scale - this.scale);
  }

  add(other: Decimal): Decimal {
    const scale = Math.max(this.scale, other.scale);
    return limited(addWholes(this.unitsAt(scale), other.unitsAt(scale)), scale);
  }

  subtract(other: Decimal): Decimal {
    return this.add(other.negate());
  }

  multiply(other: Decimal): Decimal {
    return limited(multiplyWholes(this.units, other.units), this.scale + other.scale);
  }

  /** The divisor is not zero. */
  divide(other: Decimal): Decimal {
    const { units: a } = this;
    const { units: b } = other;
    const least = Math.max(0, other.scale - this.scale);
    if (typeof a === 'number' && typeof b === 'number') {
      for (let zeros = least; zeros <= least + 4 && isSafe(a * POWERS[zeros]); zeros += 2) {
        const quotient = Math.round((a * POWERS[zeros]) / b);
        if (quotient * b === a * POWERS[zeros]) return limited(quotient + 0, this.scale - other.scale + zeros).trim();
      }
    }
    const zeros = Math.max(least, DECIMAL_DIGITS + 1 + digitCount(b) - digitCount(a));
    const quotient = (BigInt(a) * bigPower(zeros)) / BigInt(b);
    return limited(canonicalBigint(quotient), this.scale - other.scale + zeros).trim();
  }

  /** Has this value's sign. The divisor is not zero. */
  remainder(other: Decimal): Decimal {
    const scale = Math.max(this.scale, other.scale);
    return limited(remainderOfWholes(this.unitsAt(scale), other.unitsAt(scale)), scale);
  }

  negate(): Decimal {
    return this.units === 0 ? this : new Decimal(-this.units, this.scale);
  }

  compare(other: Decimal): number {
    const scale = Math.max(this.scale, other.scale);
    const a = this.unitsAt(scale);
    const b = other.unitsAt(scale);
    return a < b ? -1 : a > b ? 1 : 0;
  }

  /** To at most `scale` places. A negative scale rounds to tens, hundreds and so on. */
  round(scale: number, rounding: Rounding = 'half-up'): Decimal {
    if (scale >= this.scale) return this;
    const places = Math.max(scale, -MAX_SCALE);
    const units = dropDigits(this.units, this.scale - places, rounding);
    return places < 0 ? new Decimal(addZeros(units, -places), 0) : new Decimal(units, places);
  }

  /** To exactly `scale` places. */
  rescale(scale: number): Decimal {
    return scale > this.scale ? new Decimal(this.unitsAt(scale), scale) : this.round(scale);
  }

  /** Without the zeros that end its fraction. */
  trim(): Decimal {
    let { units, scale } = this;
    for (; scale > 0 && typeof units === 'bigint' && units % 10n === 0n; scale--) units = canonicalBigint(units / 10n);
    for (let step = 8; step > 0 && typeof units === 'number'; ) {
      const shorter: number = Math.trunc(units / POWERS[step]);
      if (step <= scale && shorter * POWERS[step] === units) {
        units = shorter;
        scale -= step;
      } else step >>= 1;
    }
    return scale === this.scale ? this : new Decimal(units, scale);
  }

  /** Its whole part has no more digits than this. */
  fits(wholeDigits: number): boolean {
    const digits = wholeDigits + this.scale;
    if (typeof this.units === 'number') return digits >= POWERS.length || Math.abs(this.units) < POWERS[digits];
    const size = magnitude(this.units);
    return digits < BIG_POWERS.length ? size < BIG_POWERS[digits] : size < BIG_LIMIT || digitCount(size) <= digits;
  }

  /** The nearest double. */
  toNumber(): number {
    if (typeof this.units === 'number' && this.scale < POWERS.length) return this.units / POWERS[this.scale];
    return Number(`${this.units}e-${this.scale}`);
  }

  /** Plain notation, with `scale` places. */
  toString(): string {
    const text = placePoint(digitsOf(magnitude(this.units)), this.scale);
    return this.units < 0 ? `-${text}` : text;
  }
}
