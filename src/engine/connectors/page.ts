import type { Batch } from './changes/batch';
import { BatchReader } from './changes/batch-reader';
import type { JsonPage, Page } from './database';
import { unpackJson } from './json-page';

export const packedRowsOf = (page: Page): BatchReader =>
  new BatchReader('json' in page ? unpackJson(page as JsonPage) : (page as Batch));

export function rowsOf(page: Page): unknown[][] {
  if (Array.isArray(page)) return page;
  const reader = packedRowsOf(page);
  return Array.from({ length: reader.length }, (_, index) => reader.row(index));
}
