import { join } from 'node:path';
import { openSqlite } from '../../../src/engine/connectors/sqlite/driver';

export function query(root, sql, file = 'Data/warehouse.db') {
  const database = openSqlite(join(root, file));
  try {
    return database.prepare(sql).raw().all();
  } finally {
    database.close();
  }
}

export const cell = (page, row, column) =>
  page.getByRole('main').locator(`[row-index="${row}"] [col-id="${column}"]`).filter({ visible: true });
