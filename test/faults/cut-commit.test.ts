import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { listRuns } from '../../src/engine/host/run-history';
import { PortsideError, UNSURE } from '../../src/engine/model/error';
import { openSet } from '../../src/engine/rejects/reject-set';
import { Transaction } from '../../src/engine/session/transaction';
import { tryLock } from '../../src/engine/state/locks';
import { withState } from '../../src/engine/state/open-state';
import { saveRun } from '../../src/engine/state/run-store';
import { sessionState } from '../../src/engine/state/session-state';
import { scratch, writeFiles } from '../support/scratch';
import { copyMapping, copySession, flow, project } from '../support/workflow';
import { temporaryFiles } from './workspace';

const [OUT, STAGED] = ['TgtFiles/out.csv', 'TgtFiles/.out.csv.a.staged'];

/** A session that has appended once. `die` leaves the state as a kill in that session's commit would. */
async function appended() {
  const made = project(flow({ s: copySession({}, { file: 'out.csv', append: true }) }), { objects: copyMapping() });
  const { root } = made;
  const summary = await made.run();
  function die({ databases = [], done = [], others = [] }) {
    writeFiles(root, Object.fromEntries([STAGED, ...others].map((name) => [name, 'staged\n'])));
    withState(root, (state) => {
      const [first] = summary.sessions;
      const session = sessionState(state, first.record);
      for (const name of [STAGED, ...others]) session.noteStaged(join(root, name));
      const file = { location: join(root, OUT), staged: join(root, STAGED) };
      session.recordIntent([...databases.map((location) => ({ location })), file]);
      for (const location of done) session.markDone({ location });
      saveRun(state, { ...summary, status: 'running', sessions: [{ ...first, status: 'running', loaded: false }] });
    });
  }
  return { ...made, die, message: () => listRuns(root).at(-1).sessions[0].error.message.replaceAll(root, '') };
}

const COMMITTED = { databases: ['a.db'], done: ['a.db'] };

test('once the databases are done, a listing renames the files, and the rejects can be replayed', async () => {
  const { root, die, message, read } = await appended();
  die({ ...COMMITTED, others: ['.spare.staged', 'theirs.txt'] });

  expect(message()).toMatch(/a.db is done; .TgtFiles.out.csv is done\.$/);
  expect([read(OUT), read('theirs.txt'), temporaryFiles(root)]).toEqual(['staged\n', 'staged\n', []]);
  expect(openSet(root, { runId: 1, session: 0 }).refusal).toBeUndefined();
});

test('a session that waited for the killed one appends to what that had committed', async () => {
  const { root, die, run, read } = await appended();
  const release = tryLock(root, { key: join(root, OUT), writes: true });
  const running = run();
  await expect.poll(() => JSON.stringify(listRuns(root)), { timeout: 30_000 }).toContain('Waiting for its turn');
  die(COMMITTED);
  release();
  await running;

  expect(read(OUT)).toBe('staged\n1\n2\n');
});

test('a file that was renamed just before the kill is done', async () => {
  const { root, die, message } = await appended();
  die({});
  renameSync(join(root, STAGED), join(root, OUT));

  expect(message()).toMatch(/out.csv is done\.$/);
});

test('a commit that had changed nothing is dropped', async () => {
  const { root, die, message, read } = await appended();
  die({});

  expect([message(), read(OUT), temporaryFiles(root)]).toEqual([expect.stringMatching(/as they were/), '1\n2\n', []]);
});

test.each([
  ['a database is unsure', { databases: ['a.db', 'b.db'], done: ['a.db'] }, {}, '1\n2\n'],
  ['its target has changed since', COMMITTED, { [OUT]: 'edited\n' }, 'edited\n'],
])('a staged file stays when %s, until the session succeeds', async (_, commit, changes, left) => {
  const { root, die, message, read, run } = await appended();
  die(commit);
  writeFiles(root, changes);
  expect(message()).toMatch(/out.csv is unsure \(its new content is kept in .TgtFiles..out.csv.a.staged until/);

  await run({ dryRun: true });
  await run({ sourceDir: scratch() });
  await run({ targetDir: scratch() });
  expect([read(OUT), read(STAGED)]).toEqual([left, 'staged\n']);
  await run();
  expect([read(OUT), temporaryFiles(root)]).toEqual([`${left}1\n2\n`, []]);
});

test('a server that is lost in its commit leaves the staged files, and the error names them', () => {
  const root = scratch();
  const idle = (...names) => Object.fromEntries(names.map((name) => [name, () => {}]));
  const transaction = new Transaction(idle('noteStaged', 'recordIntent'), idle('sync'), idle('reserve'), {});
  function commit() {
    throw new PortsideError(UNSURE, 'Lost.');
  }
  transaction.addDatabase('server', { ...idle('begin', 'rollback', 'close'), commit }, true);
  const { path, staged } = transaction.file(join(root, 'out.csv'), false);

  expect(() => transaction.commit()).toThrow(`Lost. The rows for ${path} are in ${staged}.`);
  transaction.abandon();
  transaction.close();
  expect([path, staged].map(existsSync)).toEqual([false, true]);
});
