import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '../support/scratch';
import { flow, shell } from '../support/workflow';
import { file, oracle, session, workspace } from './support';

const ID = 'ID integer';
const connections = [{ name: 'REAL', url: 'sqlite:real.db' }];
const copy = (source) => ({ sources: { S: source }, targets: { T: oracle(ID) }, links: ['SQ_S -> T'] });
const filtered = {
  ...copy(oracle(ID, { qualifier: { filter: '$$WHERE' } })),
  variables: [{ name: '$$WHERE', type: 'string', precision: 30 }],
};

/** The session `s` loads the table T of a real database, which also has a table S. */
async function madeUp(design, properties = {}, flowProperties = {}) {
  const workflow = flow({ s: session('m1', { targetConnection: 'REAL', ...properties }) }, flowProperties);
  const made = workspace(design, { workflow, settings: { connections } });
  const real = (work) => made.sql(work, 'real.db');
  real((database) => database.exec('CREATE TABLE S (ID INT); INSERT INTO S VALUES (1), (2); CREATE TABLE T (ID INT)'));
  await made.standIn();
  return { ...made, loaded: () => real((database) => database.prepare('SELECT count(*) FROM T').pluck().get()) };
}

const refusal = (words) => ({ code: 'made-up', message: expect.stringContaining(words) });

test.each([
  ['wf.standin.par', {}, {}],
  ['flow.par', {}, { parameterFile: 'flow.par' }],
  ['own.par', { parameterFile: 'own.par' }, {}],
])('the values in %s reach a real database only when the user says so', async (name, own, ofFlow) => {
  const { run, root, read, loaded } = await madeUp(filtered, { sourceConnection: 'REAL', ...own }, ofFlow);
  const path = `ParamFiles/${name}`;

  await expect(run()).rejects.toMatchObject(refusal(join(root, path)));
  expect((await run({ dryRun: true })).status).toBe('succeeded');
  expect(loaded()).toBe(0);

  await run({ paramFile: join(root, path) });
  await run({ params: { $$WHERE: 'ID = 1' } });
  writeFiles(root, { [path]: read(path).replace(/.*\n/, '') });
  await run();
  expect(loaded()).toBe(2 + 1 + 2);
});

test('a made-up file is loaded only from a folder that the user names, or once it is changed', async () => {
  const { run, root, loaded } = await madeUp(copy(file(ID)));

  await expect(run()).rejects.toMatchObject(refusal(join(root, 'SrcFiles/S.csv')));
  await run({ sourceDir: join(root, 'SrcFiles') });
  writeFiles(root, { 'SrcFiles/S.csv': '7\n' });
  await run();
  expect(loaded()).toBe(20 + 1);
});

test("a stand-in's made-up rows are loaded only when the user names its file", async () => {
  const { run, root, loaded } = await madeUp(copy(oracle(ID)));

  await expect(run()).rejects.toMatchObject(refusal('rows in the stand-in DB'));
  await run({ connections: { DB: `sqlite:${join(root, '.portside/standins/DB.db')}` } });
  expect(loaded()).toBe(20);
});

test.skipIf(process.platform === 'win32')(
  'a session whose parameter file is written during the run is checked when it starts',
  async () => {
    const made = workspace(copy(file(ID)), {
      workflow: flow({
        write: shell('cp real.par ParamFiles/late.par'),
        s: session('m1', { targetConnection: '$DBConnection_T', parameterFile: 'late.par' }),
      }),
      settings: { connections },
      files: { 'real.par': '[Global]\n$DBConnection_T=REAL\n' },
    });
    await made.standIn();
    rmSync(join(made.root, 'ParamFiles/late.par'));

    expect((await made.run()).sessions[0].error).toMatchObject(refusal('connection REAL'));
    expect(made.read('real.db')).toBeUndefined();
  },
);
