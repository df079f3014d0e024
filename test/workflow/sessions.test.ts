import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { listRuns, recordPath } from '../../src/engine/host/runs';
import { readRecord } from '../../src/engine/session/record/record-reader';
import { carryValues } from '../../src/engine/state/carry-values';
import { tryLock } from '../../src/engine/state/locks';
import { withState } from '../../src/engine/state/open-state';
import { scratch, writeFiles } from '../support/scratch';
import { commands, copyMapping, copySession, flow, pairs, pass, project, shell } from '../support/workflow';

const OUT = 'TgtFiles/out.csv';
const region = copyMapping('$$REGION', {
  variables: [{ name: '$$REGION', type: 'string', precision: 9, initial: 'X' }],
});
const highest = copyMapping('SETVARIABLE($$HIGH, N)', {
  variables: [{ name: '$$HIGH', type: 'integer', aggregation: 'max' }],
});

test('links read the counts of a session', async () => {
  const condition =
    '$s.SrcSuccessRows = 3 AND $s.SrcFailedRows = 1 AND $s.TgtSuccessRows = 2 AND $s.TgtFailedRows = 0 AND $s.TotalTransErrors = 1';
  const { run } = project(flow({ s: copySession(), b: pass() }, { links: ['Start -> s', `s -> b: ${condition}`] }), {
    objects: copyMapping("IIF(N = 2, ERROR('two'), N)"),
    files: { 'SrcFiles/in.csv': '1\n2\nx\n3\n' },
  });

  expect((await run()).statuses.b).toBe('succeeded');
});

describe('parameter files', () => {
  const files = { 'ParamFiles/s.par': '[s]\n$$REGION=N', 'ParamFiles/wf.par': '[Global]\n$$OTHER=1' };
  const withFiles = () =>
    project(
      flow({ s: copySession({ parameterFile: '$PMRootDir/ParamFiles/s.par' }) }, { parameterFile: 'C:\\infa\\wf.par' }),
      { objects: region, files },
    );

  test("the session's file is ignored beside the workflow's, unless that asks to merge them", async () => {
    const { run, read, root } = withFiles();

    expect((await run()).log.find((line) => line.severity === 'WARNING').text).toContain('$PMMergeSessParamFile=TRUE');
    expect(read(OUT)).toBe('X\nX\n');
    writeFiles(root, { 'ParamFiles/wf.par': '\ufeff[Global]\n$PMMergeSessParamFile=TRUE' });
    expect((await run()).parameters).toContainEqual({
      path: ['s'],
      name: '$$REGION',
      value: 'N',
      origin: 's.par line 2',
    });
    expect(read(OUT)).toBe('N\nN\n');
  });

  test('--param-file replaces both, and --param wins over it', async () => {
    const { run, read } = withFiles();
    const paramFile = join(scratch({ 'my.par': '[F.WF:wf]\n$$REGION=E' }), 'my.par');

    await run({ paramFile, trust: false });
    expect(read(OUT)).toBe('E\nE\n');
    await run({ paramFile, params: { region: 'W' } });
    expect(read(OUT)).toBe('W\nW\n');
    await expect(run({ params: { '4711REGION': 'W' } })).rejects.toThrow('single quotes');
  });

  test('a missing one is named where it should be', async () => {
    const { run, root } = project(flow({ a: pass() }, { parameterFile: '/data/control/x.par' }));

    await expect(run()).rejects.toThrow(
      `The parameter file ${join(root, 'ParamFiles', 'x.par')} does not exist. Put it there, give another with --param-file, or make one up with "portside standin wf".`,
    );
  });

  test("an earlier task may write a session's", async () => {
    const write = shell('echo [s]> ParamFiles/new.par', 'echo $$Line>> ParamFiles/new.par');
    const variables = [{ name: '$$Line', type: 'string', initial: '$$REGION=S' }];
    const { run, read } = project(flow({ write, s: copySession({ parameterFile: 'new.par' }) }, { variables }), {
      objects: region,
      files,
    });
    await run();

    expect(read(OUT)).toBe('S\nS\n');
  });

  test("a session parameter may name a built-in directory, and a server's directory gives way to the workspace's", async () => {
    const text = '[Global]\n$PMTargetFileDir=/no/such/place\n$OutputFile1=$PMTargetFileDir/$PMWorkflowName.txt';
    const s = copySession({}, { file: '$OutputFile1' });
    const { run, read } = project(flow({ s }, { parameterFile: 'a.par' }), {
      objects: copyMapping(),
      files: { 'ParamFiles/a.par': text },
    });
    await run();

    expect(read('TgtFiles/wf.txt')).toBe('1\n2\n');
  });
});

describe('mapping variables', () => {
  const start = (run) => run.parameters.find(({ name }) => name === '$$HIGH');

  test('a Max variable does not go down, unless a pre-session assignment starts it lower', async () => {
    const variables = [
      { name: '$$Zero', type: 'integer', initial: '0' },
      { name: '$$Seen', type: 'integer' },
    ];
    const s = copySession({ successAssignments: pairs({ $$Seen: '$$HIGH' }) });
    const { run, root, workspace } = project(flow({ s, show: shell('echo $$Seen') }, { variables }), {
      objects: highest,
      files: { 'SrcFiles/in.csv': '1000\n' },
    });
    const seen = async () => (await run({ skipCommands: true })).log.find(({ text }) => text.includes('echo')).text;
    await seen();
    writeFiles(root, { 'SrcFiles/in.csv': '9\n' });

    expect(await seen()).toBe('show: Skipped the command [echo 1000].');
    const id = { folder: 'F', kind: 'workflow', name: 'wf' };
    const workflow = structuredClone(workspace.get(id));
    workflow.sessions[0].preAssignments = pairs({ $$HIGH: '$$Zero' });
    workspace.save(id, workflow);
    expect(await seen()).toBe('show: Skipped the command [echo 9].');
  });

  test.each([
    ['a success', {}, {}, 'saved value'],
    ['a dry run', {}, { dryRun: true }, 'type default'],
    ['a test load', { testLoad: true }, {}, 'type default'],
    ['a failure', { configOverrides: { stopOnErrors: 1 } }, {}, 'type default'],
  ])('after %s', async (_, session, request, origin) => {
    const s = copySession({ onLoss: 'powercenter', ...session });
    const { run } = project(flow({ s }), { objects: highest, files: { 'SrcFiles/in.csv': '5\nx\n' } });
    await run(request);

    expect(start(await run()).origin).toBe(origin);
  });

  test("a workflow's variable does not set its namesake in a mapping", async () => {
    const { run, read } = project(
      flow({ s: copySession() }, { variables: [{ name: '$$REGION', type: 'string', initial: 'W' }] }),
      { objects: region },
    );
    await run();

    expect(read(OUT)).toBe('X\nX\n');
  });
});

describe('commands around a session', () => {
  const around = (properties, files) => {
    const s = copySession({
      successCommand: commands('echo good> after.txt'),
      failureCommand: commands('echo bad> after.txt'),
      ...properties,
    });
    return project(flow({ s }), {
      objects: { ...copyMapping(), 'task/fetch': shell('echo 7 > SrcFiles/in.csv') },
      files,
    });
  };

  test('a reusable command runs first, and the success command last', async () => {
    const { run, read } = around({ preCommand: { task: 'fetch' } });
    await run();

    expect([read(OUT), read('after.txt').trim()]).toEqual(['7\n', 'good']);
  });

  test.each([
    ['stop', 'failed', undefined, 'bad'],
    ['continue', 'succeeded', '1\n2\n', 'good'],
  ])('a pre-session command fails, and the session is set to %s', async (onPreCommandError, ...expected) => {
    const { run, read } = around({ preCommand: commands('exit 1'), configOverrides: { onPreCommandError } });

    expect([(await run()).status, read(OUT), read('after.txt').trim()]).toEqual(expected);
  });

  test('a success command that fails says that the rows were loaded', async () => {
    const { sessions } = await around({ successCommand: commands('exit 4') }).run();

    expect(sessions[0].error.message).toBe(
      'The rows were loaded, but what follows the session failed. The command [exit 4] ended with status 4.',
    );
  });
});

describe('names', () => {
  const objects = { ...copyMapping(), 'session/s_shared': copySession() };
  const use = { definition: 's_shared', instances: [{ name: 'OUT', file: 'own.csv' }] };

  test("a session runs alone, with its workflow's overrides", async () => {
    const { run, read } = project(flow({ first: pass(), w: flow({ s: { use } }) }), { objects });

    expect((await run({ name: 's_shared' })).statuses).toEqual({ w: 'succeeded', 'w.s': 'succeeded' });
    expect([read('TgtFiles/own.csv'), read(OUT)]).toEqual(['1\n2\n', undefined]);
  });

  test('a name that two workflows use must be given in full', async () => {
    const { run } = project(flow({ s: { use } }), { objects: { ...objects, 'workflow/other': flow({ s: { use } }) } });

    await expect(run({ name: 's' })).rejects.toThrow('s could be F/other/s or F/wf/s. Name it in full.');
    expect((await run({ name: 'other/s' })).status).toBe('succeeded');
  });

  test('a session comes before a mapping of its name, and a bare mapping runs on the stand-in TARGET', async () => {
    const inner = project(flow({ m_copy: copySession() }), { objects });
    const bare = project(flow({}), {
      objects: copyMapping('N', { table: true }),
      files: { 'SrcFiles/IN.csv': '1\n2\n' },
    });

    expect((await inner.run({ name: 'm_copy' })).kind).toBe('session');
    expect(await bare.run({ name: 'm_copy' })).toMatchObject({
      kind: 'mapping',
      standIns: ['TARGET'],
      sessions: [{ targets: [{ inserted: 2 }] }],
    });
  });

  test('an invalid session holds up only the runs that can come to it', async () => {
    const { run, root } = project(flow({ s: copySession({ mapping: 'm_absent' }), last: pass() }));

    await expect(run()).rejects.toMatchObject({ code: 'missing-object' });
    expect(existsSync(join(root, '.portside'))).toBe(false);
    expect((await run({ from: 'last' })).status).toBe('succeeded');
  });
});

test('a session waits for its turn at a file that another run is writing', async () => {
  const { run, root, read } = project(flow({ s: copySession() }), { objects: copyMapping() });
  const release = tryLock(root, { key: join(root, OUT), writes: true });
  const running = run();

  await expect.poll(() => JSON.stringify(listRuns(root)), { timeout: 30_000 }).toContain('Waiting for its turn');
  expect(read(OUT)).toBeUndefined();
  release();
  expect([(await running).status, read(OUT)]).toEqual(['succeeded', '1\n2\n']);
});

test('readers share a lock, and a writer has it alone', () => {
  const root = scratch();
  const lock = (writes) => tryLock(root, { key: 'a.db', writes });
  const readers = [lock(false), lock(false)];

  expect(lock(true)).toBeUndefined();
  for (const release of readers) release();
  const release = lock(true);
  expect([lock(false), lock(true)]).toEqual([undefined, undefined]);
  release();
});

test.skipIf(process.platform === 'win32')('a file has one lock, which only its holder keeps from a sweep', async () => {
  const { run, root } = project(flow({ s: copySession() }), { objects: copyMapping() });
  const link = join(scratch(), 'link');
  symlinkSync(root, link);
  const release = tryLock(root, { key: join(root, 'a.db'), writes: false });
  await run();

  expect(readdirSync(join(root, '.portside/locks'))).toHaveLength(['gate', 'a.db'].length);
  expect(tryLock(link, { key: join(link, 'A.db'), writes: true })).toBeUndefined();
  release();
});

test('kept rows go after the retention period', async () => {
  const { run, root } = project(flow({ s: copySession() }), {
    objects: copyMapping(),
    files: { 'SrcFiles/in.csv': 'x\n1\n' },
    settings: { keepRowsDays: 7 },
  });
  const runs = [await run(), await run()];
  withState(root, (state) => state.exec('UPDATE runs SET start_time = start_time - 8 * 86400000 WHERE id = 1'));
  await run();
  const rejects = ({ sessions }) =>
    readRecord(recordPath(root, sessions[0]), (reader) => [...reader.eachRow({ outcome: 'rejected' })].length);

  expect(runs.map(rejects)).toEqual([0, 1]);
});

test('a mapping that is renamed goes on from its last key', async () => {
  const objects = copyMapping();
  const mapping = objects['mapping/m_copy'];
  mapping.transformations.push({
    name: 'Seq',
    type: 'sequence',
    ports: [{ name: 'NEXTVAL', type: 'bigint', direction: 'output' }],
  });
  mapping.links[2] = 'Seq.NEXTVAL -> OUT.V';
  mapping.links.push('EXP.V -> OUT.W');
  objects['target/OUT'].columns.push({ name: 'W', type: 'string', precision: 9 });
  const { root, run, read } = project(flow({ s: copySession(), t: copySession({ mapping: 'm_new' }) }), {
    objects: { ...objects, 'mapping/m_new': mapping },
  });
  await run({ name: 's' });
  carryValues(root, 'sequences', ['F', 'm_copy'], ['F', 'm_new']);
  await run({ name: 't' });

  expect(read(OUT)).toBe('3,1\n4,2\n');
});

test.each([
  ['[Dev.WF:wf]\n$$A=1', ['a.par line 2: $$A is ignored, because wf is in the folder F. Write [F.WF:wf].']],
  ['[Dev.WF:wf]\n$$A=1\n[F.WF:wf]\n$$A=2', []],
  ['[Dev.WF:other]\n$$A=1', []],
])('the parameter file %j warns of %j', async (text, warnings) => {
  const { run } = project(flow({}, { parameterFile: 'a.par' }), { files: { 'ParamFiles/a.par': text } });

  expect((await run()).log.flatMap(({ severity, text }) => (severity === 'WARNING' ? text : []))).toEqual(warnings);
});
