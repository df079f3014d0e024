import { display } from '../../expression/values/display';

const DAY_MS = 86_400_000;
const LAST_SERIAL = 2_958_466;

/** `unworked` is a formula that no spreadsheet has yet calculated. */
export type CellKind = 'text' | 'number' | 'boolean' | 'unworked';
export type Cell = [text: string, kind: CellKind];

/** A cell as the sheet has it. */
export interface StoredCell {
  reference?: string;
  style?: string;
  type?: string;
  hasFormula: boolean;
  hasValue: boolean;
  text: string;
}

/** What a format makes of a number. A count is that of the digits to which it is filled with zeros. */
export type NumberStyle = 'date' | 'time' | 'duration' | number;

/** What is needed to make sense of a workbook's cells. */
export interface CellTables {
  strings: string[];
  styles: NumberStyle[];
  /** Its days count from 1904. */
  is1904: boolean;
}

/** Excel writes a character that XML cannot hold as `_x000D_`. */
export const unescapeText = (text: string): string =>
  text.includes('_')
    ? text.replace(/_x([0-9A-F]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    : text;

/** A date is a number, and only its format tells it from one. */
export function styleOf(id: number, code: string | undefined): NumberStyle {
  if (code === undefined) {
    if (id === 46) return 'duration';
    if ((id >= 18 && id <= 21) || id === 45 || id === 47) return 'time';
    return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? 'date' : 0;
  }
  if (/^0+$/.test(code)) return code.length;
  if (/\[(h+|m+|s+)\]/i.test(code)) return 'duration';
  const letters = code.replace(/"[^"]*"|[\\_*].|\[[^\]]*\]/g, '');
  return /[dy]|mmm/i.test(letters) ? 'date' : /[hs]/i.test(letters) ? 'time' : 0;
}

/** Excel keeps the milliseconds. */
const isoText = (milliseconds: number): string =>
  new Date(milliseconds)
    .toISOString()
    .replace('T', ' ')
    .replace(/(\.000)?Z$/, '');

/** Excel believes in the 29th of February 1900. */
export function dateText(serial: number, is1904: boolean): string {
  const epoch = is1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, serial < 60 ? 31 : 30);
  const text = isoText(epoch + Math.round(serial * DAY_MS));
  return !is1904 && Math.floor(serial) === 60 ? `1900-02-29${text.slice(10)}` : text;
}

function durationText(days: number): string {
  const milliseconds = Math.round(Math.abs(days) * DAY_MS);
  const hours = `${Math.floor(milliseconds / (DAY_MS / 24))}`.padStart(2, '0');
  return `${days < 0 ? '-' : ''}${hours}${isoText(milliseconds).slice(13)}`;
}

/** A cell's value as it is stored, however its format rounds or adorns it. A date is ISO text. */
export function cellOf(
  { text: stored, type = 'n', style = '0' }: StoredCell,
  { strings, styles, is1904 }: CellTables,
): Cell {
  if (type === 's') {
    const text = strings[Number(stored)];
    if (text === undefined) throw new Error(`it has no string ${stored}`);
    return [text, 'text'];
  }
  if (type === 'b') return [stored === '1' ? 'TRUE' : 'FALSE', 'boolean'];
  if (type === 'd') return [stored.replace('T', ' ').replace(/Z$/, ''), 'text'];
  const number = type === 'n' ? Number(stored) : Number.NaN;
  if (!Number.isFinite(number)) return [unescapeText(stored), 'text'];
  const shown = styles[Number(style)] ?? 0;
  if (typeof shown === 'string' && Math.abs(number) < LAST_SERIAL) {
    if (shown === 'duration' || (shown === 'time' && number < 1)) return [durationText(number), 'text'];
    if (number >= 0) return [dateText(number, is1904), 'text'];
  }
  const text = /^-?\d+$/.test(stored) ? stored : (display(number) as string);
  return [shown && /^\d+$/.test(text) ? text.padStart(Number(shown), '0') : text, 'number'];
}
