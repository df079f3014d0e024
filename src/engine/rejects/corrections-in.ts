import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { parse } from 'csv-parse/sync';
import { REPLACEMENT } from '../connectors/file/code-page';
import { unreadable } from '../connectors/file/file-errors';
import { isNumeric, kindOf } from '../expression/value';
import { quoted } from '../expression/values/strings';
import { describeError, PortsideError } from '../model/error';
import type { CellValues } from '../model/rejects';
import { sameName } from '../model/repository';
import type { KeptColumn } from '../session/record/record-file';
import { sourcesOf } from '../validation/check-streams';
import type { Cause } from './causes';
import { entryStep } from './choose-rows';
import { TITLES } from './corrections-out';
import { originalValues } from './original-values';
import { codePageOf } from './read/open-file';
import type { Reject, TriageChange } from './reject-store';
import { type DateOrder, datesIn, isRewritten, plainNumber, sameDates } from './spreadsheet-value';
import type { Workbench } from './workbench';

export interface CorrectionOptions {
  codePage?: string;
  dateOrder?: DateOrder;
}

export interface Corrections {
  /** Rejects that changed, and their cells. */
  rejects: number;
  cells: number;
  /** Cells that differ only in the way that a spreadsheet spells them, and were left alone. */
  rewritten: number;
  /** Rejects that were corrected too late. */
  replayed: number;
}

interface Line {
  number: number;
  reject: Reject;
  cause: Cause;
  cell(title: string): string | undefined;
}

/** Takes off the apostrophe that kept a cell from being a formula. */
const unguarded = (text: string): string =>
  text.replace(/^'(?=[\t\r\n]|\s*[=+\-@＝＋－＠])|(?<=;)'(?=[\s"]*[=+\-@＝＋－＠])/g, '');

function readSheet(
  path: string,
  codePage?: string,
): { delimiter: string; titles: string[]; rows: { number: number; cells: string[] }[] } {
  const name = basename(path);
  const decoder = codePageOf(name, codePage).decoder();
  let text: string;
  try {
    text = decoder.write(readFileSync(path)) + (decoder.end() ?? '');
  } catch (error) {
    throw unreadable(path, 'the file of corrections', error);
  }
  if (text.includes(REPLACEMENT))
    throw new PortsideError(
      'code-page',
      `${name} is not ${codePage ?? 'UTF-8'} text. Save it as "CSV UTF-8", or name its code page.`,
    );
  const [, before, after] = new RegExp(`([,;\t|])?[ "]*${TITLES.id}[ "]*([,;\t|])?`, 'i').exec(text) ?? [];
  const delimiter = after ?? before;
  if (!delimiter)
    throw new PortsideError(
      'corrections',
      `${name} has no column "${TITLES.id}". Correct a file that Portside exported, and save it as CSV.`,
    );
  let all: { info: { lines: number }; record: string[] }[];
  try {
    all = parse(text, {
      delimiter,
      info: true,
      // Blanks after the header's delimiters are no data, and then neither are those in the rows.
      ltrim: text.slice(text.search(new RegExp(TITLES.id, 'i'))).startsWith(`${delimiter} `, TITLES.id.length),
      relax_column_count: true,
      relax_quotes: true,
      record_delimiter: ['\r\n', '\n', '\r'],
    }) as never;
  } catch (error) {
    throw new PortsideError('corrections', `${name} cannot be read as CSV: ${describeError(error).message}`);
  }
  const header = all.findIndex(({ record }) => record.some((cell) => sameName(cell.trim(), TITLES.id)));
  const rows = all.slice(header + 1).map(({ info, record }) => ({ number: info.lines, cells: record }));
  return {
    delimiter,
    titles: all[header]?.record.map((title) => title.trim()) ?? [],
    rows: rows.filter(({ cells }) => cells.some((cell) => cell.trim())),
  };
}

/** Takes back a file from `correctionsCsv`. All of it is taken, or none. */
class Sheet {
  readonly result: Corrections = { rejects: 0, cells: 0, rewritten: 0, replayed: 0 };
  readonly lines: Line[];
  private readonly name: string;
  private readonly hasDecimalComma: boolean;
  private readonly dateOrder?: DateOrder;

  constructor(
    private readonly workbench: Workbench,
    path: string,
    { codePage, dateOrder }: CorrectionOptions,
  ) {
    const { delimiter, titles, rows } = readSheet(path, codePage);
    this.name = basename(path);
    this.hasDecimalComma = delimiter === ';';
    const places = new Map(titles.map((title, at) => [title.toUpperCase(), at]));
    const { tag, name } = workbench.set;
    const ids = rows.map(
      ({ cells }) => cells[places.get(TITLES.id.toUpperCase()) as number]?.trim().toUpperCase() ?? '',
    );
    const found = new Map(
      Array.from(workbench.each({ ids: ids.map((id) => Number(id.slice(tag.length + 1)) || 0) }), (each) => [
        `${tag}-${each.reject.id}`,
        each,
      ]),
    );
    const seen = new Set<string>();
    this.lines = rows.map(({ number, cells }, at) => {
      const each = found.get(ids[at]);
      if (!each) throw this.fault(number, `${quoted(ids[at])} is no reject of ${name}, whose ids start with ${tag}-.`);
      if (seen.has(ids[at])) throw this.fault(number, `${ids[at]} comes a second time. Keep one of the two.`);
      if (cells.slice(titles.length).some(Boolean)) throw this.fault(number, 'it has more cells than the header.');
      seen.add(ids[at]);
      const cell = (title: string): string | undefined => {
        const text = cells[places.get(title.toUpperCase()) ?? -1];
        return text && unguarded(text);
      };
      return { number, ...each, cell };
    });
    this.dateOrder = dateOrder ?? this.evidentOrder();
  }

  changeOf(line: Line): TriageChange | undefined {
    const { reject, cause, cell } = line;
    const values = { ...originalValues(reject, cause), ...reject.edits };
    const edits: CellValues = {};
    for (const column of cause.columns) {
      const [was, now] = [values[column.name], cell(column.name)];
      if (now === undefined || now === unguarded(was ?? '')) continue;
      const original = originalValues(reject, cause)[column.name];
      // A file that was exported before an edit must not undo it.
      if (now === unguarded(original ?? '')) continue;
      if ([was, original].some((each) => isRewritten(each, now, this.hasDecimalComma))) this.result.rewritten++;
      else edits[column.name] = now === '' ? null : this.typed(line, column, now);
    }
    const change: TriageChange = {};
    for (const fact of ['owner', 'note'] as const) {
      const text = cell(TITLES[fact])?.trim();
      if (text && text !== reject[fact]) change[fact] = text;
    }
    const status = cell(TITLES.status)?.trim().toLowerCase() || reject.status;
    if (!['open', 'dismissed', 'replayed'].includes(status))
      throw this.fault(line.number, `${quoted(status)} is no status. Write open or dismissed.`);
    const count = Object.keys(edits).filter((name) => edits[name] !== values[name]).length;
    if (reject.status === 'replayed') this.result.replayed += Number(count > 0);
    else {
      if (status === 'dismissed' && reject.status === 'open') change.status = status;
      if (count) change.edits = edits;
      this.result.cells += count;
    }
    if (!Object.keys(change).length) return undefined;
    this.result.rejects++;
    return change;
  }

  private fault(line: number, cause: string, code = 'corrections'): PortsideError {
    return new PortsideError(code, `${this.name} line ${line}: ${cause} Nothing was taken.`);
  }

  /** The order of day and month, where the dates that the spreadsheet has written leave no doubt of it. */
  private evidentOrder(): DateOrder | undefined {
    const orders = new Set<DateOrder | undefined>();
    for (const { reject, cause, cell } of this.lines) {
      for (const [name, was] of Object.entries(originalValues(reject, cause))) {
        const now = cell(name) ?? '';
        if (now === was) continue;
        const same = sameDates(was ?? '', now);
        const [only, other] = same.length ? same : datesIn(now);
        if (only?.order && !other) orders.add(only.order);
      }
    }
    return orders.size === 1 ? [...orders][0] : undefined;
  }

  /** A value that someone entered, in the spelling that a replay reads. */
  private typed({ number, cause }: Line, column: KeptColumn, text: string): string {
    const kind = kindOf(column, true);
    if (/^-?\d[.,]?\d*E\+[1-9]\d$/.test(text))
      throw this.fault(
        number,
        `the spreadsheet has shortened ${column.name} to ${text}. Format the column as text, and enter it again.`,
      );
    if (isNumeric(kind) && this.hasDecimalComma && /^-?[1-9]\d{0,2}\.\d{3}$/.test(text))
      throw this.fault(
        number,
        `${column.name} is ${text}, where the point may or may not mark a thousand. Write it with no point.`,
      );
    if (isNumeric(kind)) return plainNumber(text, this.hasDecimalComma)?.replace('.', this.pointOf(cause)) ?? text;
    const dates = kind === 'date' ? datesIn(text) : [];
    if (!dates.length) return text;
    const isPlain = dates.every(({ day }) => day === dates[0].day);
    const date = isPlain ? dates[0] : dates.find(({ order }) => order === this.dateOrder);
    if (!date)
      throw this.fault(
        number,
        `${column.name} is ${quoted(text)}, which could be day first or month first. Say which.`,
        'date-order',
      );
    if (date.day.length < 'YYYY-MM-DD'.length)
      throw this.fault(number, `${column.name} is ${quoted(text)}. Show the year with four digits.`);
    return date.time ? `${date.day} ${date.time.padEnd('HH:MM:SS'.length, ':00')}` : date.day;
  }

  /** A source file's numbers are read again as that file spells them. */
  private pointOf({ route }: Cause): string {
    const { site } = this.workbench;
    if (!route || typeof site === 'string') return '.';
    const step = entryStep(site, route);
    const source = step.behaviour?.role === 'reader' ? sourcesOf(step, site.analysis.steps)[0].node : undefined;
    return source?.kind === 'source' && source.properties.decimalSeparator === 'comma' ? ',' : '.';
  }
}

export function takeCorrections(workbench: Workbench, path: string, options: CorrectionOptions = {}): Corrections {
  const sheet = new Sheet(workbench, path, options);
  const changes = sheet.lines.flatMap((line): [number, TriageChange][] => {
    const change = sheet.changeOf(line);
    return change ? [[line.reject.id, change]] : [];
  });
  workbench.store.changeAll(changes);
  return sheet.result;
}
