import type { StatementResult } from '../database';
import { type Change, runsOf } from './change';
import { type Driver, ServerError, type Statement } from './driver';
import { rowStatement } from './row-statements';

async function runAll(driver: Driver, statements: Statement[]): Promise<StatementResult[]> {
  if (driver.runAll) return driver.runAll(statements);
  const results: StatementResult[] = [];
  for (const { sql, values } of statements) results.push(await driver.run(sql, values));
  return results;
}

/** A statement for each row. */
async function oneByOne(driver: Driver, changes: Change[], mustInsert = false): Promise<void> {
  const actions = changes.flatMap((change) => {
    const { operation, wantsOld } = change.kind;
    const action = mustInsert ? 'insert' : operation === 'upsert' ? 'update' : operation;
    return (wantsOld && !mustInsert ? (['find', action] as const) : [action]).map((each) => ({ change, action: each }));
  });
  const statements = actions.map(({ change, action }) =>
    rowStatement(driver.dialect, change.kind.writer, action, change.row),
  );
  for (const [index, { rows, changes: count }] of (await runAll(driver, statements)).entries()) {
    const { change, action } = actions[index];
    if (action === 'find') change.old = rows;
    else Object.assign(change, { count, isInserted: action === 'insert' });
  }
}

function refuseNulls(changes: Change[]): void {
  for (const { kind, reader, index } of changes) {
    const missing = reader.firstNull(index, kind.required);
    if (missing === undefined) continue;
    const { name } = kind.writer.columns[missing];
    throw new ServerError('23000', `The column ${name} cannot be NULL`, name);
  }
}

/** Inserts rows that are for the same columns of one table. */
export async function insertAlike(driver: Driver, changes: Change[]): Promise<void> {
  const { writer, required } = changes[0].kind;
  for (const change of changes) {
    change.isInserted = true;
    change.count = 1;
  }
  if (required.length) refuseNulls(changes);
  if (changes.length === 1 || !writer.table.isPlain) await oneByOne(driver, changes, true);
  else if ((await driver.insertRows(writer, changes)) !== changes.length)
    throw new ServerError('21000', 'Rows were ignored');
}

/** Inserts rows in their order, whatever their operation. */
export async function insertInOrder(driver: Driver, changes: Change[]): Promise<void> {
  for (const run of runsOf(changes, (a, b) => a.kind.insertTarget === b.kind.insertTarget))
    await insertAlike(driver, run);
}

/** What follows an upsert has to wait for it, since it may turn out to be an insert. */
const goTogether = ({ kind: a }: Change, { kind: b }: Change): boolean =>
  a.operation !== 'upsert' && (a.operation === 'insert') === (b.operation === 'insert');

/** Applies changes just as they come. */
export async function applyInOrder(driver: Driver, changes: Change[], proceed: () => void): Promise<void> {
  for (const run of runsOf(changes, goTogether)) {
    proceed();
    const last = run[run.length - 1];
    await (last.kind.operation === 'insert' ? insertInOrder(driver, run) : oneByOne(driver, run));
    if (last.kind.operation === 'upsert' && last.count === 0) await insertInOrder(driver, [last]);
  }
}
