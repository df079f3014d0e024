import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { misfit } from '../connectors/file/file-errors';
import { isWorkbook } from '../connectors/file/layout';

/** By their first four bytes. */
const KINDS: Record<string, string | undefined> = {
  '504b0304': 'a workbook or another ZIP archive',
  d0cf11e0: 'an .xls workbook, or one with a password',
};

function headOf(path: string): string {
  const head = Buffer.alloc(4);
  const descriptor = openSync(path, 'r');
  try {
    return head.toString('hex', 0, readSync(descriptor, head));
  } finally {
    closeSync(descriptor);
  }
}

/** Refuses a workbook that its name would have read as text. */
export function refusePackedFile(path: string): void {
  let kind: string | undefined;
  try {
    if (!isWorkbook(path) && statSync(path, { throwIfNoEntry: false })?.isFile()) kind = KINDS[headOf(path)];
  } catch {
    // The reader says why a file cannot be opened.
  }
  const advice = 'Save it as .xlsx or as CSV. If it is an .xlsx file already, end its name in .xlsx.';
  if (kind) throw misfit(path, undefined, `the file is ${kind}, and not text. ${advice}`);
}
