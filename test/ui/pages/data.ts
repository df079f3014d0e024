import { join } from 'node:path';
import { openSqlite } from '../../../src/engine/connectors/sqlite/driver';
import { withState } from '../../../src/engine/state/open-state';
import { savedVariables, saveVariables } from '../../../src/engine/state/saved-variables';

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

/** Saves a value as a run would, and gives the function that reads the values of that owner, or of another. */
export function seedVariable(root, path, name, value) {
  withState(root, (state) => saveVariables(state, ['Samples', ...path], [{ name, value }]));
  return (owner = path) => withState(root, (state) => savedVariables(state, ['Samples', ...owner]));
}
