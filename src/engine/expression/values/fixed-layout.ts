import type { FormatPiece } from './date-tokens';
import { TextBuffer } from './text-buffer';
import { hourOf, makeTimestamp, minuteOf, nanosecondOf, secondOf, type Timestamp } from './timestamp';
import { fourDigits } from './words';

const [POINT, ZERO] = [46, 48];

const WIDTHS = { YYYY: 4, MM: 2, DD: 2, HH24: 2, MI: 2, SS: 2 };
const FRACTIONS: Partial<Record<FormatPiece['token'], number>> = { MS: 3, US: 6, NS: 9 };

/** Negative unless both are digits. */
function twoDigits(bytes: Uint8Array, at: number): number {
  const tens = bytes[at] - ZERO;
  const ones = bytes[at + 1] - ZERO;
  return tens >>> 0 > 9 || ones >>> 0 > 9 ? -1 : tens * 10 + ones;
}

/** The usual date format, in which each part has its own place. That makes it several times quicker to read and write. */
export class FixedLayout {
  private readonly codes: number[] = [];
  private readonly separators: number[] = [];
  /** A part that the format lacks is at -1. */
  private readonly places = { YYYY: -1, MM: -1, DD: -1, HH24: -1, MI: -1, SS: -1 };
  /** The places of a fraction of a second, which comes last and after a point. Text may have fewer, or none. */
  private fraction = 0;
  /** Made on first use, since the window checks formats and has no Buffer. */
  private scratch: TextBuffer | undefined = undefined;
  private readonly written: number[] = [];

  /** Undefined for any other format. */
  static of(pieces: FormatPiece[]): FixedLayout | undefined {
    const layout = new FixedLayout();
    const { codes, separators, places } = layout;
    layout.fraction =
      (pieces.at(-2)?.token === 'separator' &&
        pieces.at(-2)?.text === '.' &&
        FRACTIONS[pieces[pieces.length - 1].token]) ||
      0;
    for (const { token, text } of layout.fraction ? pieces.slice(0, -2) : pieces) {
      const part = token as keyof typeof places;
      if (token === 'separator')
        separators.push(...text.split('').map((letter) => codes.push(letter.charCodeAt(0)) - 1));
      else if (places[part] !== -1) return undefined;
      else places[part] = codes.push(...Array(WIDTHS[part]).fill(ZERO)) - WIDTHS[part];
    }
    return Math.min(places.YYYY, places.MM, places.DD) < 0 || codes.some((code) => code > 127) ? undefined : layout;
  }

  get length(): number {
    return this.codes.length + (this.fraction && this.fraction + 1);
  }

  /** Undefined for text that is not exactly of this shape, which may still fit the format. */
  read(bytes: Uint8Array, start: number, end: number): Timestamp | undefined {
    const { codes, separators } = this;
    const nanosecond = end - start === codes.length ? 0 : this.readFraction(bytes, start + codes.length, end);
    if (nanosecond < 0) return undefined;
    for (let index = 0; index < separators.length; index++)
      if (bytes[start + separators[index]] !== codes[separators[index]]) return undefined;
    const { YYYY, MM, DD, HH24, MI, SS } = this.places;
    const century = twoDigits(bytes, start + YYYY);
    const year = twoDigits(bytes, start + YYYY + 2);
    if ((century | year) < 0) return undefined;
    return makeTimestamp(
      century * 100 + year,
      twoDigits(bytes, start + MM),
      twoDigits(bytes, start + DD),
      HH24 < 0 ? 0 : twoDigits(bytes, start + HH24),
      MI < 0 ? 0 : twoDigits(bytes, start + MI),
      SS < 0 ? 0 : twoDigits(bytes, start + SS),
      nanosecond,
    );
  }

  readText(text: string): Timestamp | undefined {
    this.scratch ??= new TextBuffer(0);
    const { scratch } = this;
    if (text.length > this.length) return undefined;
    scratch.used = 0;
    scratch.addText(text);
    return this.read(scratch.bytes, 0, scratch.used);
  }

  write(buffer: TextBuffer, value: Timestamp): void {
    const { codes, separators } = this;
    const { YYYY, MM, DD, HH24, MI, SS } = this.places;
    const { date } = value;
    buffer.reserve(codes.length);
    const { bytes, view, used: start } = buffer;
    buffer.used += codes.length;
    for (let index = 0; index < separators.length; index++) bytes[start + separators[index]] = codes[separators[index]];
    const year = (date / 1e4) | 0;
    const day = fourDigits(date - year * 1e4);
    view.setInt32(start + YYYY, fourDigits(year), true);
    view.setInt16(start + MM, day, true);
    view.setInt16(start + DD, day >> 16, true);
    if (HH24 >= 0) view.setInt16(start + HH24, fourDigits(hourOf(value)) >> 16, true);
    if (MI >= 0) view.setInt16(start + MI, fourDigits(minuteOf(value)) >> 16, true);
    if (SS >= 0) view.setInt16(start + SS, fourDigits(secondOf(value)) >> 16, true);
    if (this.fraction === 0) return;
    buffer.addByte(POINT);
    buffer.reserve(9);
    for (let at = buffer.used + 8, rest = nanosecondOf(value) | 0; at >= buffer.used; at--, rest = (rest / 10) | 0)
      buffer.bytes[at] = ZERO + (rest % 10);
    buffer.used += this.fraction;
  }

  writeText(value: Timestamp): string {
    this.scratch ??= new TextBuffer(0);
    const { scratch, written } = this;
    scratch.used = 0;
    this.write(scratch, value);
    for (let index = 0; index < scratch.used; index++) written[index] = scratch.bytes[index];
    return String.fromCharCode.apply(null, written);
  }

  /** Negative unless it is a point and digits. */
  private readFraction(bytes: Uint8Array, point: number, end: number): number {
    if (end - point < 2 || end - point > this.fraction + 1 || bytes[point] !== POINT) return -1;
    let nanosecond = 0;
    for (let at = point + 1; at < point + 10; at++) {
      const digit = at < end ? bytes[at] - ZERO : 0;
      if (digit >>> 0 > 9) return -1;
      nanosecond = nanosecond * 10 + digit;
    }
    return nanosecond;
  }
}
