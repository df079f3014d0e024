import type { Change, ChangeKind } from './change';
import type { Driver, ServerWriter, SetChanges } from './driver';
import { insertInOrder } from './in-order';
import { updatedColumns } from './row-statements';

const keyNames = ({ columns, keys }: ServerWriter): string[] => keys.map(({ index }) => columns[index].name);

function groupBy<K>(changes: Change[], keyOf: (change: Change) => K): Map<K, Change[]> {
  const groups = new Map<K, Change[]>();
  for (const change of changes) {
    const key = keyOf(change);
    if (!groups.get(key)?.push(change)) groups.set(key, [change]);
  }
  return groups;
}

/** Whether changes to one table's rows, each with a key of its own, do the same in any order. */
function commute(kinds: ChangeKind[]): boolean {
  const changing = kinds.filter(({ operation }) => operation !== 'insert');
  if (!changing.length) return true;
  const { table } = changing[0].writer;
  const key = keyNames(changing[0].writer);
  const updated = changing.flatMap(({ writer, operation }) =>
    operation === 'delete' ? [] : updatedColumns(writer).map((index) => writer.columns[index].name),
  );
  return (
    changing.every(({ writer, operation }) => !writer.override || operation === 'delete') &&
    kinds.every(({ writer }) => keyNames(writer).join('\0') === key.join('\0')) &&
    // An update could free a unique value that an earlier row should have been refused for.
    table.uniqueKeys.every(
      ({ columns, isOnValues }) =>
        (isOnValues && key.every((name) => columns.includes(name))) || !columns.some((name) => updated.includes(name)),
    )
  );
}

/** Whether these kinds of change may be sorted by table and operation. */
export function maySort(kinds: ChangeKind[]): boolean {
  const tables = [...new Set(kinds.map(({ writer }) => writer.table.sql))];
  return (
    kinds.every(({ writer: { table } }) => (tables.length === 1 ? table.isPlain : table.isIndependent)) &&
    tables.every((sql) => commute(kinds.filter(({ writer }) => writer.table.sql === sql)))
  );
}

/** How many changes there are before one that repeats a key. */
export function distinctPrefix(changes: Change[], kinds: ChangeKind[]): number {
  const changing = kinds.filter(({ operation }) => operation !== 'insert');
  const seen = new Map(changing.map(({ writer }) => [writer.table.sql, new Set<Change['key']>()]));
  const repeat = changes.findIndex((change) => {
    const keys = seen.get(change.kind.writer.table.sql);
    return keys && keys.size === keys.add(change.key).size;
  });
  return repeat < 0 ? changes.length : repeat;
}

async function changeAll(sets: SetChanges, changes: Change[]): Promise<void> {
  for (const [{ writer, operation, wantsOld }, group] of groupBy(changes, ({ kind }) => kind)) {
    const old = wantsOld ? await sets.find(writer, group) : undefined;
    const counts = await sets.change(writer, operation === 'delete' ? 'delete' : 'update', group);
    group.forEach((change, index) => {
      change.count = counts[index];
      change.old = old?.[index];
      change.isInserted = false;
    });
  }
}

/**
 * Applies changes with a statement for each kind. Deletes go last, so that none makes room for an earlier row.
 * Gives false, having done nothing, when the database may take two keys that are spelled differently for one.
 */
export async function applyAsSets(driver: Driver, sets: SetChanges, changes: Change[]): Promise<boolean> {
  const tables = [...groupBy(changes, ({ kind }) => kind.writer.table.sql).values()];
  for (const own of tables) {
    const writer = own.find(({ kind }) => kind.operation !== 'insert')?.kind.writer;
    if (writer && !(await sets.areDistinct(writer, own))) return false;
  }
  for (const own of tables) {
    const those = (test: (operation: string, count: number) => boolean): Change[] =>
      own.filter(({ kind, count }) => test(kind.operation, count));
    await changeAll(
      sets,
      those((operation) => operation === 'update' || operation === 'upsert'),
    );
    await insertInOrder(
      driver,
      those((operation, count) => operation === 'insert' || (operation === 'upsert' && !count)),
    );
    await changeAll(
      sets,
      those((operation) => operation === 'delete'),
    );
  }
  return true;
}
