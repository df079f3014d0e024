import type { FormatPiece } from './date-tokens';
import { TextBuffer } from './text-buffer';
import { hourOf, makeTimestamp, minuteOf, nanosecondOf, secondOf, type Timestamp } from './timestamp';

const ZERO = 48;

const WIDTHS: Partial<Record<FormatPiece['token'], number>> = { YYYY: 4, MM: 2, DD: 2, HH24: 2, MI: 2, SS: 2, US: 6 };

/** Negative unless both are digits. */
function twoDigits(bytes: Uint8Array, at: number): number {
  const tens = bytes[at] - ZERO;
  const ones = bytes[at + 1] - ZERO;
  return tens >>> 0 > 9 || ones >>> 0 > 9 ? -1 : tens * 10 + ones;
}

function put(bytes: Uint8Array, at: number, part: number): void {
  const tens = (part / 10) | 0;
  bytes[at] = ZERO + tens;
  bytes[at + 1] = ZERO + part - tens * 10;
}

/** The usual date format, in which each part has its own place. That makes it several times quicker to read and write. */
export class FixedLayout {
  private readonly codes: number[] = [];
  private readonly separators: number[] = [];
  /** A part that the format lacks is at -1. */
  private readonly places = { YYYY: -1, MM: -1, DD: -1, HH24: -1, MI: -1, SS: -1, US: -1 };
  private readonly scratch = new TextBuffer(0);

  /** Undefined for any other format. */
  static of(pieces: FormatPiece[]): FixedLayout | undefined {
    const layout = new FixedLayout();
    const { codes, separators, places } = layout;
    for (const { token, text } of pieces) {
      const part = token as keyof typeof places;
      if (token === 'separator')
        separators.push(...text.split('').map((letter) => codes.push(letter.charCodeAt(0)) - 1));
      else if (places[part] !== -1) return undefined;
      else places[part] = codes.push(...Array(WIDTHS[token]).fill(ZERO)) - (WIDTHS[token] as number);
    }
    return Math.min(places.YYYY, places.MM, places.DD) < 0 || codes.some((code) => code > 127) ? undefined : layout;
  }

  get length(): number {
    return this.codes.length;
  }

  /** Undefined for text that is not exactly of this shape, which may still fit the format. */
  read(bytes: Uint8Array, start: number, end: number): Timestamp | undefined {
    const { codes, separators } = this;
    if (end - start !== codes.length) return undefined;
    for (let index = 0; index < separators.length; index++)
      if (bytes[start + separators[index]] !== codes[separators[index]]) return undefined;
    const { YYYY, MM, DD, HH24, MI, SS, US } = this.places;
    const century = twoDigits(bytes, start + YYYY);
    const year = twoDigits(bytes, start + YYYY + 2);
    let micro = 0;
    for (let at = US; at >= 0 && at < US + 6; at += 2) {
      const pair = twoDigits(bytes, start + at);
      if (pair < 0) return undefined;
      micro = micro * 100 + pair;
    }
    if ((century | year) < 0) return undefined;
    return makeTimestamp(
      century * 100 + year,
      twoDigits(bytes, start + MM),
      twoDigits(bytes, start + DD),
      HH24 < 0 ? 0 : twoDigits(bytes, start + HH24),
      MI < 0 ? 0 : twoDigits(bytes, start + MI),
      SS < 0 ? 0 : twoDigits(bytes, start + SS),
      micro * 1000,
    );
  }

  readText(text: string): Timestamp | undefined {
    const { scratch } = this;
    if (text.length !== this.length) return undefined;
    scratch.used = 0;
    scratch.addText(text);
    return this.read(scratch.bytes, 0, scratch.used);
  }

  write(buffer: TextBuffer, value: Timestamp): void {
    const { codes, separators } = this;
    const { YYYY, MM, DD, HH24, MI, SS, US } = this.places;
    const { date } = value;
    buffer.reserve(codes.length);
    const { bytes, used: start } = buffer;
    buffer.used += codes.length;
    for (let index = 0; index < separators.length; index++) bytes[start + separators[index]] = codes[separators[index]];
    put(bytes, start + YYYY, (date / 1e6) | 0);
    put(bytes, start + YYYY + 2, ((date / 1e4) | 0) % 100);
    put(bytes, start + MM, ((date / 100) | 0) % 100);
    put(bytes, start + DD, date % 100);
    if (HH24 >= 0) put(bytes, start + HH24, hourOf(value));
    if (MI >= 0) put(bytes, start + MI, minuteOf(value));
    if (SS >= 0) put(bytes, start + SS, secondOf(value));
    if (US < 0) return;
    for (let at = US + 4, micro = (nanosecondOf(value) / 1000) | 0; at >= US; at -= 2, micro = (micro / 100) | 0)
      put(bytes, start + at, micro % 100);
  }

  writeText(value: Timestamp): string {
    const { scratch, codes } = this;
    scratch.used = 0;
    this.write(scratch, value);
    for (let index = 0; index < codes.length; index++) codes[index] = scratch.bytes[index];
    return String.fromCharCode.apply(null, codes);
  }
}
