import { posix } from 'node:path';
import { quoted } from '../../expression/values/strings';
import { byName } from '../../model/repository';
import { misfit } from '../file/file-errors';
import { type CellTables, type NumberStyle, styleOf, unescapeText } from './cell';
import type { ElementListener, Package, XmlListener } from './package';

/** The shared strings are held in memory. */
const MOST_STRING_MB = 512;

/** A workbook, as far as one of its sheets needs it. */
export interface Workbook extends CellTables {
  sheetName: string;
  sheetPart: string;
  /** The names of those that are not hidden. */
  sheets: string[];
  /** A program wrote it that cannot calculate. Some of those save 0 as each formula's value. */
  awaitsCalculation: boolean;
}

/** Gathers the text of a string, without the guides to its pronunciation. */
export function stringListener(add: (text: string) => void): XmlListener {
  let isGuide = false;
  const guiding = (is: boolean) => (): void => {
    isGuide = is;
  };
  return { rPh: { open: guiding(true), close: guiding(false) }, t: { text: (text) => isGuide || add(text) } };
}

function elements(file: Package, part: string | undefined, ...names: string[]): Record<string, string>[] {
  const found: Record<string, string>[] = [];
  const keep = (tag: string): ElementListener => ({ open: (attributes) => found.push({ ...attributes, tag }) });
  if (part) file.parse(part, Object.fromEntries(names.map((tag) => [tag, keep(tag)])));
  return found;
}

/** The parts that a part refers to. */
function relations(file: Package, part: string): { id: string; kind: string; part: string }[] {
  const { dir, base } = posix.parse(part);
  return elements(file, posix.join(dir, '_rels', `${base}.rels`), 'Relationship').map(({ Id, Type, Target }) => ({
    id: Id,
    kind: posix.basename(Type),
    part: posix.resolve('/', dir, Target).slice(1),
  }));
}

function readStyles(file: Package, part: string | undefined): NumberStyle[] {
  const all = elements(file, part, 'numFmt', 'cellXfs', 'xf');
  const start = all.findIndex(({ tag }) => tag === 'cellXfs');
  const codes = new Map(
    all.slice(0, start).flatMap(({ numFmtId, formatCode }) => (formatCode ? [[numFmtId, formatCode]] : [])),
  );
  return all
    .slice(start + 1)
    .filter(({ tag }) => tag === 'xf')
    .map(({ numFmtId }) => styleOf(Number(numFmtId), codes.get(numFmtId)));
}

function readStrings(file: Package, part: string | undefined): string[] {
  const strings: string[] = [];
  if (!part) return strings;
  if ((file.sizeOf(part) ?? 0) > MOST_STRING_MB * 2 ** 20)
    throw misfit(
      file.path,
      undefined,
      `the workbook has more than ${MOST_STRING_MB} MB of text. Save the sheet as CSV.`,
    );
  let gathered = '';
  const close = (): void => {
    strings.push(unescapeText(gathered));
    gathered = '';
  };
  const add = (text: string): void => {
    gathered += text;
  };
  file.parse(part, { ...stringListener(add), si: { close } });
  return strings;
}

export function readWorkbook(file: Package, sheetName: string): Workbook {
  const main = relations(file, '').find(({ kind }) => kind === 'officeDocument')?.part ?? 'xl/workbook.xml';
  const related = relations(file, main);
  const partOf = (kind: string): string | undefined => related.find((each) => each.kind === kind)?.part;
  const found = elements(file, main, 'sheet', 'workbookPr', 'calcPr');
  const sheets = found.flatMap((each) => {
    const id = Object.entries(each).find(([key]) => key.endsWith(':id'))?.[1];
    const part = related.find((relation) => relation.id === id && relation.kind === 'worksheet')?.part;
    return part ? [{ name: each.name, part, isShown: (each.state ?? 'visible') === 'visible' }] : [];
  });
  const sheet = sheetName ? byName(sheets, sheetName) : sheets.find(({ isShown }) => isShown);
  if (!sheet) {
    const names = sheets.map(({ name }) => quoted(name)).join(', ') || 'none';
    throw misfit(
      file.path,
      undefined,
      `the workbook has no sheet ${sheetName ? quoted(sheetName) : 'that is shown'}. It has ${names}.`,
    );
  }
  const says = (flag: string): boolean => found.some((each) => each[flag] === '1' || each[flag] === 'true');
  return {
    sheetName: sheet.name,
    sheetPart: sheet.part,
    sheets: sheets.filter(({ isShown }) => isShown).map(({ name }) => name),
    strings: readStrings(file, partOf('sharedStrings')),
    styles: readStyles(file, partOf('styles')),
    is1904: says('date1904'),
    awaitsCalculation: says('fullCalcOnLoad'),
  };
}
