import { BatchReader } from './changes/batch-reader';
import type { Page } from './database';

export function rowsOf(page: Page): unknown[][] {
  if (Array.isArray(page)) return page;
  if ('rowsJson' in page) return JSON.parse(page.rowsJson);
  if ('kinds' in page) {
    const reader = new BatchReader(page);
    return Array.from(page.kinds, (_, index) => reader.row(index));
  }
  const columns: unknown[][] = page.json.map((text) => JSON.parse(text));
  const rows = new Array<unknown[]>(columns[0].length);
  for (let row = 0; row < rows.length; row++) {
    const cells = new Array(columns.length);
    for (let column = 0; column < columns.length; column++) cells[column] = columns[column][row];
    rows[row] = cells;
  }
  return rows;
}
