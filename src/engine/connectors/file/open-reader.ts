import { WorkbookReader } from '../excel/workbook-reader';
import { DelimitedReader } from './delimited-reader';
import type { ReadOptions } from './file-window';
import { FixedReader } from './fixed-reader';
import { isDelimited, isWorkbook } from './layout';
import type { RecordReader } from './record-batch';
import { TotalsGuard } from './totals-guard';

function openRecords(options: ReadOptions): RecordReader {
  if (isWorkbook(options.path)) return new WorkbookReader(options);
  return isDelimited(options.layout) ? new DelimitedReader(options) : new FixedReader(options);
}

export function openReader(options: ReadOptions): RecordReader {
  const mayBeReport = options.onLoss === 'reject' && options.layout.format.header;
  return mayBeReport
    ? new TotalsGuard(openRecords(options), () => openRecords({ ...options, splitter: undefined }))
    : openRecords(options);
}
