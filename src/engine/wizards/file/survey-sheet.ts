import { basename } from 'node:path';
import { Sheet } from '../../connectors/excel/sheet';
import type { SheetRow } from '../../connectors/excel/sheet-rows';
import type { FileLayout } from '../../connectors/file/layout';
import { quoted } from '../../expression/values/strings';
import { PortsideError } from '../../model/error';
import { SYNTAX_ROWS, type Syntax, usualWidth } from './find-syntax';
import type { Reading } from './reading';

export interface SheetSurvey extends Syntax {
  /** Set where only the workbook's own numbers have a separator, which leaves no doubt of it. */
  decimal?: 'point';
  notes: string[];
}

const hasTypedFraction = ({ cells, kinds }: SheetRow): boolean =>
  cells.some((cell, index) => kinds[index] === 'text' && /[.,]\d/.test(cell) && !/[\p{L}:]/u.test(cell));

/** What `findSyntax` is to a delimited file. */
export function surveySheet(path: string, { format }: FileLayout, reading: Reading, rowLimit = Infinity): SheetSurvey {
  const sheet = new Sheet(path, format.sheet);
  const rows: SheetRow[] = [];
  let [count, isTyped] = [0, false];
  try {
    for (const row of sheet.rows()) {
      if (row.index < (reading.skipRows ?? 0)) continue;
      if (count++ < SYNTAX_ROWS) rows.push(row);
      isTyped ||= hasTypedFraction(row);
      if (count >= SYNTAX_ROWS && (isTyped || count > rowLimit)) break;
    }
  } finally {
    sheet.close();
  }
  const { sheetName, otherSheets } = sheet.workbook;
  const place = `${basename(path)}: the sheet ${quoted(sheetName)}`;
  const others = otherSheets.length ? ` To read ${otherSheets.map(quoted).join(' or ')}, name it with --sheet.` : '';
  if (!rows.length) throw new PortsideError('empty-file', `${place} has no rows, so it shows no columns.${others}`);
  const notes = others && !format.sheet ? [`${place} is read, since it is the first.${others}`] : [];
  return { format, rows, width: usualWidth(rows).width, decimal: isTyped ? undefined : 'point', notes };
}
