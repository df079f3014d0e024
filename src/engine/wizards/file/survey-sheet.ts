import { basename } from 'node:path';
import { Sheet } from '../../connectors/excel/sheet';
import type { SheetRow } from '../../connectors/excel/sheet-rows';
import type { FileLayout } from '../../connectors/file/layout';
import { quoted } from '../../expression/values/strings';
import { counted } from '../../model/counted';
import { PortsideError } from '../../model/error';
import { SYNTAX_ROWS, type Syntax, usualWidth } from './find-syntax';
import type { Doubt, Findings, Reading } from './reading';

/** A cover sheet has lines of text, or labels beside their values. */
const NOTES_WIDTH = 2;

export interface SheetSurvey extends Syntax, Findings {
  /** Set where only the workbook's own numbers have a separator, which leaves no doubt of it. */
  decimal?: 'point';
  sheets: string[];
}

const hasTypedFraction = ({ cells, kinds }: SheetRow): boolean =>
  cells.some((cell, index) => kinds[index] === 'text' && /[.,]\d/.test(cell) && !/[\p{L}:]/u.test(cell));

function sample(path: string, name: string, skipRows = 0, rowLimit = 0) {
  const sheet = new Sheet(path, name);
  const rows: SheetRow[] = [];
  let [count, isTyped] = [0, false];
  try {
    for (const row of sheet.rows()) {
      if (row.index < skipRows) continue;
      if (count++ < SYNTAX_ROWS) rows.push(row);
      isTyped ||= hasTypedFraction(row);
      if (count >= SYNTAX_ROWS && (isTyped || count > rowLimit)) break;
    }
  } finally {
    sheet.close();
  }
  const { sheetName, sheets } = sheet.workbook;
  return { name: sheetName, sheets, rows, width: rows.length && usualWidth(rows).width, isTyped };
}

/** What `findSyntax` is to a delimited file. */
export function surveySheet(path: string, { format }: FileLayout, reading: Reading, rowLimit = Infinity): SheetSurvey {
  const file = basename(path);
  const look = (name: string) => sample(path, name, reading.skipRows, rowLimit);
  const first = look(format.sheet);
  const { sheets } = first;
  const later = format.sheet || first.width > NOTES_WIDTH ? [] : sheets.slice(1).map((name) => sample(path, name));
  const filled = [first, ...later].filter(({ width }) => width);
  if (!filled.length)
    throw new PortsideError(
      'empty-file',
      `${file}: the sheet ${quoted(first.name)} has no rows, so it shows no columns.`,
    );
  const [leading] = filled;
  const wider = leading.width <= NOTES_WIDTH ? filled.find(({ width }) => width > leading.width) : undefined;
  const { name, rows, width, isTyped } = wider || leading !== first ? look((wider ?? leading).name) : first;
  const doubts: Doubt[] = [];
  const notes: string[] = [];
  const others = sheets.filter((other) => other !== name).map(quoted);
  if (wider) {
    doubts.push({
      message: `${file}: the sheet ${quoted(leading.name)} comes first, and may be only notes, for ${quoted(name)} has more columns.`,
      choices: [wider, ...filled.filter((each) => each !== wider)].map((each) => ({
        label: `${each.name}, with ${counted(each.width, 'column')}`,
        reading: { sheet: each.name },
      })),
    });
  } else if (others.length && !format.sheet) {
    notes.push(
      `${file}: the sheet ${quoted(name)} is read, since it is the first that has rows. ` +
        `To read ${others.join(' or ')}, choose that sheet (--sheet on the command line).`,
    );
  }
  const sheet = format.sheet || name !== first.name ? name : '';
  return { format: { ...format, sheet }, rows, width, decimal: isTyped ? undefined : 'point', sheets, doubts, notes };
}
