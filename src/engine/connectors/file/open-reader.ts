import { WorkbookReader } from '../excel/workbook-reader';
import { DelimitedReader } from './delimited-reader';
import { fieldsOf } from './fields';
import type { ReadOptions } from './file-window';
import { FixedReader } from './fixed-reader';
import { isDelimited, isWorkbook } from './layout';
import type { RecordReader } from './record-batch';
import { TotalsGuard } from './totals-guard';

function openRecords(options: ReadOptions): RecordReader {
  const { path, layout } = options;
  if (!isWorkbook(path) && !isDelimited(layout)) return new FixedReader(options);
  // Each occurrence of an OCCURS field is a column of the file.
  const flat = { ...options, layout: { ...layout, columns: fieldsOf(layout) } };
  return isWorkbook(path) ? new WorkbookReader(flat) : new DelimitedReader(flat);
}

export function openReader(options: ReadOptions): RecordReader {
  const mayBeReport = options.onLoss === 'reject' && options.layout.format.header;
  return mayBeReport
    ? new TotalsGuard(openRecords(options), () => openRecords({ ...options, splitter: undefined }))
    : openRecords(options);
}
