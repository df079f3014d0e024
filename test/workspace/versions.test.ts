import { cpSync, readdirSync, readFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { openSqlite } from '../../src/engine/connectors/sqlite/driver';
import { withState } from '../../src/engine/state/open-state';
import { portside } from '../support/cli';
import { scratch, writeFiles } from '../support/scratch';

/** Portside 0.1 wrote this, in another folder. It is never written again: a later format adds a fixture beside it. */
const FIXTURE = fileURLToPath(new URL('../fixtures/workspace-0.1', import.meta.url));

function opened() {
  const root = scratch();
  cpSync(FIXTURE, root, { recursive: true });
  // Git ignores the state under its real name.
  renameSync(join(root, 'state'), join(root, '.portside'));
  function sql(file, use) {
    const database = openSqlite(join(root, file));
    try {
      return use(database);
    } finally {
      database.close();
    }
  }
  return { root, sql, cli: (...args) => portside([...args, '--json', '-w', root]).json };
}

test('a workspace from 0.1 opens whole', () => {
  const { cli } = opened();

  expect(cli('validate').problems.filter(({ severity }) => severity === 'error')).toEqual([]);
  expect(cli('runs')).toMatchObject([{ runId: 1, status: 'succeeded', sessions: [{ sources: [{ read: 14 }] }] }]);
  expect(JSON.stringify(cli('log'))).toContain('Session run completed successfully.');
  expect(cli('rejects', '--outcome', 'updated')[0]).toMatchObject({ values: { SAL: '6250' }, old: { SAL: '5900' } });
  expect(cli('rejects')).toMatchObject([
    { values: { SAL: '-2300.00' }, edits: { SAL: '2300' }, owner: 'Payroll', note: 'Salary confirmed.' },
  ]);
}, 120_000);

test('it replays its reject, and runs on from its sequence and its variable', () => {
  const { root, cli, sql } = opened();
  cli('replay');
  writeFiles(root, { 'SrcFiles/emp.csv': 'EMPNO,ENAME,JOB,SAL,DEPTNO\n7,NOVAK,CLERK,2000.00,10\n' });

  expect(cli('run', 'wf_employee_scd1')).toMatchObject({
    status: 'succeeded',
    runId: 3,
    sessions: [{ variables: { $$LastEmployee: '1014' } }],
  });
  // The first run spent 14 on the row that it rejected.
  const added = 'SELECT EMPKEY, ENAME, SAL FROM SCD1 WHERE EMPKEY > 13 ORDER BY 1';
  expect(sql('Data/warehouse.db', (database) => database.prepare(added).raw().all())).toEqual([
    [15, 'ROSSI', 2300],
    [16, 'NOVAK', 2000],
  ]);
}, 120_000);

const newer = (file) => (place) => place.sql(file, (database) => database.pragma('user_version = 999'));

test.each([
  ['workspace', ({ root }) => writeFiles(root, { 'portside.yaml': 'format: 999\n' }), ['run', 'wf_employee_scd1']],
  ['state', newer('.portside/state.db'), ['run', 'wf_employee_scd1']],
  ['record', newer('.portside/runs/1-1.db'), ['rejects']],
  ['triage', newer('.portside/runs/1-1.db.triage'), ['rejects', '--dismiss']],
])('a newer %s is refused untouched', (_, makeNewer, args) => {
  const place = opened();
  const contents = () =>
    readdirSync(place.root, { recursive: true })
      .filter((name) => statSync(join(place.root, name)).isFile())
      .map((name) => [name, readFileSync(join(place.root, name), 'base64')]);
  withState(place.root, () => {});
  makeNewer(place);
  const before = contents();

  expect(place.cli(...args).error?.message).toMatch(/newer Portside|Update Portside/);
  expect(contents()).toEqual(before);
});
