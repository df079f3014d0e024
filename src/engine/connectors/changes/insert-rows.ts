import type { Database, TableInfo } from '../database';
import { kindNumber, type Refusal } from './batch';
import type { ChangeListener } from './change-queue';

/** Inserts rows of Portside's own into a table that exists. A refusal may be heard as late as `flush`, or the commit. */
export function rowInserter(
  database: Database,
  table: string,
  columns: { name: string }[],
  refuse: (refusal: Refusal) => never,
): { insert(row: unknown[]): void; flush(): void } {
  const { id, queue } = database.writer({
    table: database.describe(table) as TableInfo,
    columns: columns.map(({ name }) => ({ name, type: '', storage: 'unknown' })),
    keys: [],
    shown: [],
  });
  const listener: ChangeListener<null> = {
    hear({ refusals }, index) {
      const refusal = refusals.get(index);
      if (refusal) refuse(refusal);
    },
  };
  return {
    insert(row) {
      for (const value of row) queue.packer.value(value);
      queue.add(kindNumber(id, 'insert', false), listener, null, 0);
    },
    flush: () => queue.flush(),
  };
}
