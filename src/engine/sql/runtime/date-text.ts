import { RowError } from '../../expression/row-error';
import { type DateFormatter, type DateParser, dateFormatter, dateParser } from '../../expression/values/date-format';
import { splitFormat } from '../../expression/values/date-tokens';
import { parseValue } from '../../expression/values/display';
import { quoted } from '../../expression/values/strings';
import type { Timestamp } from '../../expression/values/timestamp';
import { fail, settled } from './stored';

const NAME = /^(MONTH|MON|DAY|DY|AM|PM|A\.M\.|P\.M\.)$/;
const LONGEST_NAME = 9;

/** Oracle's formats are PowerCenter's, but for these. */
const respelled = (format: string): string => format.replace(/RRRR/gi, 'YYYY').replace(/X(?=FF)/gi, '.');

/** Oracle writes a name in the case of its token, and fills it to the longest name's width unless FM is on. */
function oracleWriter(token: string, written: string, compact: boolean): DateFormatter {
  const write = settled(dateFormatter(token));
  if (!NAME.test(token)) return compact ? (value) => write(value).replace(/^0+(?=\d)/, '') : write;
  const width = !compact && (token === 'MONTH' || token === 'DAY') ? LONGEST_NAME : 0;
  const inCase = (name: string): string =>
    /^[a-z]/.test(written) ? name.toLowerCase() : /^.[a-z]/.test(written) ? name : name.toUpperCase();
  return (value) => inCase(write(value)).padEnd(width);
}

export function oracleFormatter(format: string): DateFormatter {
  let compact = false;
  const writers = respelled(format)
    .split(/("[^"]*"|FM|FF\d?)/i)
    .flatMap((part): DateFormatter[] => {
      if (/^FF/i.test(part)) {
        const write = settled(dateFormatter('NS'));
        return [(value) => write(value).slice(0, Number(part[2] ?? 6))];
      }
      if (/^FM$/i.test(part)) {
        compact = !compact;
        return [];
      }
      return settled(splitFormat(part)).map(({ token, text }) =>
        token === 'separator' || token === 'literal' ? () => text : oracleWriter(token, text, compact),
      );
    });
  return (value) => writers.map((write) => write(value)).join('');
}

/** Reads a format to the letter. */
export type StrictParser = (format: string) => DateParser;

const SHORT_YEAR = /(?<!Y)(YY|RR)(?!Y)/i;

export const parserIn =
  (currentYear: number): StrictParser =>
  (format) =>
    settled(dateParser(format, currentYear));

/** PostgreSQL's two-digit years lie between 1970 and 2069. */
export const postgresParser: StrictParser = (format) => {
  const parse = parserIn(2000)(format.replace(SHORT_YEAR, 'YY'));
  if (!SHORT_YEAR.test(format)) return parse;
  return (text) => {
    const value = parse(text);
    return value instanceof RowError || value.date < 2070_00_00 ? value : { ...value, date: value.date - 100_00_00 };
  };
};

/** Oracle also takes four digits for a short year, either length of a month's name, and text that stops before its time. */
export function oracleParser(format: string, strict: StrictParser): DateParser {
  let formats = [respelled(format).replace(/F[MX]/gi, '').replace(/FF\d?/gi, 'NS')];
  const leniencies: [RegExp, string][] = [
    [SHORT_YEAR, 'YYYY'],
    [/MON(?!TH)/i, 'MONTH'],
    [/MONTH|MM/i, 'MON'],
    [/\W*SS.*$/i, ''],
    [/\W*HH.*$/i, ''],
  ];
  if (/RRRR/i.test(format)) leniencies.push([/YYYY/i, 'RR']);
  for (const [from, to] of leniencies)
    formats = [...new Set([...formats, ...formats.map((known) => known.replace(from, to))])];
  const parsers = formats.filter(Boolean).map(strict);
  return (text) => {
    for (const parser of parsers) {
      const value = parser(text);
      if (!(value instanceof RowError)) return value;
    }
    return new RowError('not-a-date', `${quoted(text)} is not a date in the format ${format}.`);
  };
}

const UNSTATED_FORMATS = ['YYYYMMDD HH24:MI:SS.FF', 'DD-MON-RR HH24:MI:SS', 'YYYY-MM-DD-HH24.MI.SS.FF', 'Mon DD YYYY'];

/** Reads text that SQL uses as a date with no format: ISO, a parameter file's spelling, or a database's usual one. */
export function unstatedParser(currentYear: number, strict = parserIn(currentYear)): DateParser {
  const parsers = UNSTATED_FORMATS.map((format) => oracleParser(format, strict));
  return (text) => {
    const usual = parseValue(text, 'date', currentYear) as Timestamp | RowError;
    if (!(usual instanceof RowError)) return usual;
    return parsers.map((parser) => parser(text)).find((value) => !(value instanceof RowError)) ?? usual;
  };
}

export function postgresUnstatedParser(currentYear: number): DateParser {
  const parse = unstatedParser(currentYear, postgresParser);
  return (text) =>
    parse(text.replace(/(?<=^\s*\d\d?\/\d\d?\/)\d\d\b/, (year) => `${Number(year) < 70 ? 20 : 19}${year}`));
}

const DAY_STYLES = [
  '',
  'MM/DD/YY',
  'YY.MM.DD',
  'DD/MM/YY',
  'DD.MM.YY',
  'DD-MM-YY',
  'DD Mon YY',
  'Mon DD, YY',
  '',
  '',
  'MM-DD-YY',
  'YY/MM/DD',
  'YYMMDD',
];

const TIME_STYLES: Record<number, string> = {
  0: 'Mon DD YYYY HH12:MIAM',
  8: 'HH24:MI:SS',
  13: 'DD Mon YYYY HH24:MI:SS:FF3',
  14: 'HH24:MI:SS:FF3',
  20: 'YYYY-MM-DD HH24:MI:SS',
  21: 'YYYY-MM-DD HH24:MI:SS.FF3',
  23: 'YYYY-MM-DD',
  24: 'HH24:MI:SS',
  25: 'YYYY-MM-DD HH24:MI:SS.FF3',
  26: 'YYYY-MM-DD"T"HH24:MI:SS.FF3',
};

/** The format of one of SQL Server's CONVERT styles. */
export function styleFormat(style: number): string {
  const day = DAY_STYLES[style % 100];
  if (day) return style < 100 ? day : day.replace('YY', 'YYYY');
  return TIME_STYLES[style % 100] ?? fail(`CONVERT cannot use the style ${style} on SQLite.`);
}
