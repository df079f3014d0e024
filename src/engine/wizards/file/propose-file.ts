import { basename, parse } from 'node:path';
import { looseName } from '../../connectors/file/header-names';
import { type FileLayout, isWorkbook } from '../../connectors/file/layout';
import { SAMPLE_ROWS } from '../../connectors/file/survey';
import { saysTotal } from '../../connectors/file/totals-guard';
import { quoted } from '../../expression/values/strings';
import { counted } from '../../model/counted';
import { columnSchema, fileFormatSchema, sourceSchema } from '../../model/definition';
import { PortsideError } from '../../model/error';
import { refusePackedFile } from '../../workspace/refuse-packed-file';
import { portName } from '../names';
import { tableColumnOf } from '../table/table-column';
import { type Studied, TypeChooser } from './choose-types';
import { ColumnProfile } from './column-profile';
import { findHeader } from './find-header';
import { findSyntax } from './find-syntax';
import { readText, type TextRow } from './read-text';
import type { Content, FileProposal, Findings, Reading } from './reading';
import { surveySheet } from './survey-sheet';

const PREVIEW_ROWS = 100;
/** PowerCenter lists file sources under this name, in place of a database's. */
const FILE_DATABASE = 'FlatFile';
const MISSING_VALUE = /^(n\/?a|nan|null|none|#.*|-?inf(inity)?|\\N)$/i;

export interface ProposalOptions {
  /** What the table that is to hold the file says of its columns, by name. */
  contents?: Record<string, Content>;
  /** Look at no more rows than this. */
  rowLimit?: number;
}

const byHeader = <T>(items: Record<string, T> = {}, name: string): T | undefined =>
  Object.entries(items).find(([key]) => key && looseName(key) === looseName(name))?.[1];

function refuseUnknownColumns(file: string, names: string[], { types, dateFormats }: Reading): void {
  const unknown = Object.keys({ ...types, ...dateFormats }).find(
    (key) => key && !names.some((name) => looseName(name) === looseName(key)),
  );
  if (unknown) throw new PortsideError('usage', `${file} has no column ${unknown}. It has ${names.join(', ')}.`);
}

/** Units under the header, or a total at the end, have words where all other rows have numbers and dates. */
function isStray(row: TextRow, columns: Studied[]): boolean {
  const { cells } = row;
  const verdicts = cells.map((cell, index) => {
    const text = cell?.trim();
    return text && !MISSING_VALUE.test(text) ? columns[index].profile.accepts(text) : undefined;
  });
  const misfits = verdicts.filter((verdict) => verdict === false).length;
  const isSparse = cells.filter((cell) => cell?.trim()).length * 2 <= cells.length;
  return misfits > 0 && (saysTotal(cells) || (!verdicts.includes(true) && (misfits > 1 || isSparse)));
}

/** Shows every value to its column's profile, but for those of rows that a run will reject. */
function study(rows: Iterable<TextRow>, columns: Studied[], limit: number) {
  const preview: TextRow[] = [];
  const left = { count: 0, first: undefined as TextRow | undefined };
  const leave = (row: TextRow): void => {
    left.count++;
    if (!left.first || row.line < left.first.line) left.first = row;
  };
  const add = ({ cells, line }: TextRow): void => {
    for (let index = 0; index < cells.length; index++) columns[index].profile.add(cells[index], line);
  };
  /** The first and the last row wait until the others have shown what the columns hold. */
  const ends: TextRow[] = [];
  let rowCount = 0;
  for (const row of rows) {
    if (rowCount++ < PREVIEW_ROWS) preview.push(row);
    if (row.fault) leave(row);
    else if (ends.push(row) > 2) add(ends.splice(1, 1)[0]);
    if (rowCount >= limit) break;
  }
  const strays = ends.filter((row) => rowCount > 3 && isStray(row, columns));
  for (const row of ends) {
    if (strays.includes(row)) leave({ ...row, fault: 'It has words where the other rows have numbers or dates.' });
    else add(row);
  }
  if (ends.length && !strays.includes(ends[0])) {
    for (const [index, { profile }] of columns.entries()) {
      const text = ends[0].cells[index]?.trim();
      if (text) profile.first = { line: ends[0].line, text };
    }
  }
  const total = ends.slice(1).find((row) => saysTotal(row.cells) && !strays.includes(row));
  return { preview, rowCount, left, total, strayFirst: strays.includes(ends[0]) ? ends[0] : undefined };
}

/** Reads a delimited file or a workbook, and proposes the source that describes it. */
export function proposeFile(path: string, reading: Reading = {}, options: ProposalOptions = {}): FileProposal {
  refusePackedFile(path);
  const file = basename(path);
  const name = portName(parse(path).name);
  const blank: FileLayout = {
    name,
    databaseType: 'Flat File',
    format: fileFormatSchema.parse({ codePage: reading.codePage, sheet: reading.sheet }),
    columns: [],
  };
  const sheet = isWorkbook(path) ? surveySheet(path, blank, reading, options.rowLimit) : undefined;
  const syntax = sheet ?? findSyntax(path, blank, reading);
  if (!syntax.rows.length) throw new PortsideError('empty-file', `${file} has no rows, so it shows no columns.`);
  const { header, titleRows, names, doubts: ofHeader } = findHeader(path, syntax, reading);
  const doubts = [...(sheet?.doubts ?? []), ...ofHeader];
  const findings: Findings = { doubts, notes: sheet?.notes ?? [] };
  if (!doubts.length)
    refuseUnknownColumns(
      file,
      names.map(({ table }) => table),
      reading,
    );

  // A run finds the header wherever it is near the top, so a later file may have another title, or none.
  const skipRows =
    header && titleRows < SAMPLE_ROWS && !header.cells.some((cell) => /^\d+$/.test(cell)) ? 0 : titleRows;
  const format = { ...syntax.format, header: Boolean(header), skipRows };
  const isNamed = header && !ofHeader.length;
  const studied = names.map(({ table }): Studied => {
    const content = byHeader(reading.types, table) ?? byHeader(options.contents, table);
    const dateFormat = content && content !== 'date' ? undefined : byHeader(reading.dateFormats, table);
    return { name: table, content, dateFormat, profile: new ColumnProfile(dateFormat ?? reading.dateFormats?.['']) };
  });
  const layout: FileLayout = {
    ...blank,
    format: header && !isNamed ? { ...format, header: false, skipRows: titleRows + 1 } : format,
    columns: names.map(({ source, table }, index) => {
      // A sheet's reader takes a count of days for a date, where it is told that the column has dates.
      const { content, dateFormat } = studied[index];
      const type = sheet && (content === 'date' || dateFormat) ? 'datetime' : 'string';
      return columnSchema.parse({ name: isNamed ? source : table, type, dateFormat });
    }),
  };
  const { preview, rowCount, left, total, strayFirst } = study(
    readText(path, layout),
    studied,
    options.rowLimit ?? Infinity,
  );

  if (
    header &&
    strayFirst &&
    reading.skipRows === undefined &&
    strayFirst.cells.every((cell) => /\p{L}/u.test(cell ?? ''))
  ) {
    doubts.push({
      message: `${file} line ${strayFirst.line}: ${quoted(strayFirst.cells.join(format.delimiters))} may be the header, as may line ${header.line}.`,
      choices: [0, strayFirst.line - header.line].map((down) => ({
        label: `Line ${header.line + down} is the header`,
        reading: { header: true, skipRows: titleRows + down },
      })),
    });
  }
  if (titleRows && reading.skipRows === undefined)
    findings.notes.push(
      `${file}: the ${header ? 'header' : 'data'} is found below ${counted(titleRows, 'row')} of titles.`,
    );
  if (!rowCount) findings.notes.push(`${file} has no rows of data, so its columns are taken for text.`);
  if (sheet && left.first && left.count === rowCount && !doubts.length)
    throw new PortsideError('no-value', `${file} line ${left.first.line}: no row can be read. ${left.first.fault}`);
  if (left.first)
    findings.notes.push(
      `A run will reject ${counted(left.count, 'row')}, from ${file} line ${left.first.line}: ${left.first.fault}`,
    );

  if (total)
    findings.notes.push(
      `${file} line ${total.line} looks like a row of totals, and will be loaded like the others. Remove it if it is one.`,
    );
  const empty = preview.find(({ cells }) => cells.includes(''));
  if (empty)
    findings.notes.push(
      `${file} line ${empty.line}: in a column of text, "" is the empty string. Only a field with no quotes is NULL.`,
    );

  const chooser = new TypeChooser(file, studied, { ...reading, decimal: reading.decimal ?? sheet?.decimal }, findings);
  const columns = studied.map((column, index) =>
    columnSchema.parse({ name: layout.columns[index].name, ...chooser.typeOf(column) }),
  );
  const tableColumns = columns.map((column, index) =>
    tableColumnOf({ ...column, name: names[index].table }, layout.databaseType),
  );
  const { style: decimalSeparator, thousandSeparator } = chooser;
  const source = sourceSchema.parse({
    name,
    database: FILE_DATABASE,
    databaseType: 'Flat File',
    format,
    columns,
    decimalSeparator,
    thousandSeparator,
  });
  return { source, tableColumns, rows: preview, rowCount, titleRows, sheets: sheet?.sheets, ...findings };
}
