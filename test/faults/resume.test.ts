import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { listRuns } from '../../src/engine/host/run-history';
import { UNSURE } from '../../src/engine/model/error';
import { withState } from '../../src/engine/state/open-state';
import { latestRunOf, saveRun } from '../../src/engine/state/run-store';
import { portside } from '../support/cli';
import { writeFiles } from '../support/scratch';
import { copyMapping, copySession, flow, pairs, project, runHere, shell } from '../support/workflow';
import { BLOWS, launch } from './launch';
import { copyOf } from './survive';
import { enlargedSample, inWarehouse, notesSession, ROWS, save, targetsOf, workflow } from './workspace';

const OUT = 'TgtFiles/out.csv';
const RESUME = { args: ['--resume'] };

describe.skipIf(process.platform === 'win32')('through the command line', { timeout: 300_000 }, () => {
  function withCheckpoints() {
    const root = enlargedSample();
    const boxes = {
      s_stage: { mapping: 'm_stage_customers', sourceConnection: 'TARGET', targetConnection: 'TARGET' },
      s_notes: notesSession({ recovery: 'resume', commitInterval: 1000 }),
    };
    save(root, [workflow('wf', boxes)]);
    return root;
  }

  test('a killed run refuses a changed source or mapping, and then resumes to the result of an unbroken one', async () => {
    const root = withCheckpoints();
    const unbroken = copyOf(root);
    await Promise.all([
      launch(unbroken, 'wf'),
      launch(root, 'wf', { moment: 'warehouse.db COMMIT #4$', blow: BLOWS['every process'] }),
    ]);
    const killed = targetsOf(root);
    expect(killed.tableKeys.length).toBeGreaterThan(1);
    expect(killed.tableKeys.length).toBeLessThan(ROWS);
    expect(listRuns(root)[0].sessions[1].error.message).toContain('its tables keep what it had committed');

    for (const [file, change, cause] of [
      ['SrcFiles/notes.csv', (text) => `${text}1,more\n`, 'The file of SQ_FEED has changed'],
      ['Folders/Samples/mappings/m_notes.yaml', (text) => text.replaceAll('2200', '2100'), 'The mapping or the'],
    ]) {
      const text = readFileSync(join(root, file), 'utf8');
      writeFileSync(join(root, file), change(text));
      const { status, json } = await launch(root, 'wf', RESUME);
      expect([status, json.sessions[1].error.message]).toEqual([1, expect.stringContaining(cause)]);
      expect(targetsOf(root)).toEqual(killed);
      writeFileSync(join(root, file), text);
    }

    const { status, json } = await launch(root, 'wf', RESUME);
    expect([status, json.resumes, json.sessions[0].record]).toEqual([0, 1, '1-1.db']);
    expect(targetsOf(root)).toEqual(targetsOf(unbroken));
    expect(await launch(root, 'wf', RESUME)).toMatchObject({
      status: 2,
      json: { error: { code: 'nothing-to-resume' } },
    });
  });

  test('a file that may have been appended to is not appended to again', async () => {
    const root = enlargedSample();
    save(root, [workflow('wf', { s_notes: notesSession({ recovery: 'resume' }) })]);
    await launch(root, 'wf', { moment: 'UPDATE commit_steps SET #2$', blow: BLOWS.worker });
    const killed = targetsOf(root);

    expect(killed.fileKeys).toHaveLength(ROWS + 1);
    expect((await launch(root, 'wf', RESUME)).json.error?.message).toContain('may have committed rows in run 1');
    expect(targetsOf(root)).toEqual(killed);
    expect(inWarehouse(root, (database) => database.prepare('SELECT count(*) FROM NOTES').pluck().get())).toBe(
      ROWS + 1,
    );
  });
});

describe.skipIf(process.platform === 'win32')('what is not repeated', () => {
  /** Appends two rows, and then fails until the file `go` exists. */
  const appending = (session = {}, first = {}) =>
    project(flow({ ...first, s: copySession(session, { file: 'out.csv', append: true }), last: shell('test -e go') }), {
      objects: copyMapping(),
    });

  test('a session that succeeded just before a kill, when its task still showed as running', async () => {
    const { root, run, read } = appending();
    const summary = await run();
    const tasks = summary.tasks.map((task) => (task.type === 'session' ? { ...task, status: 'running' } : task));
    withState(root, (state) => saveRun(state, { ...summary, status: 'running', tasks }));
    writeFiles(root, { go: '' });

    expect([(await run({ resume: true })).status, read(OUT)]).toEqual(['succeeded', '1\n2\n']);
  });

  test('a session that a resumed run was stopped before reaching', async () => {
    const { root, run, read } = appending();
    await run();
    expect((await run({ resume: true }, AbortSignal.abort({ status: 'stopped' }))).sessions).toEqual([]);
    writeFiles(root, { go: '' });

    expect([(await run({ resume: true })).status, read(OUT)]).toEqual(['succeeded', '1\n2\n']);
  });

  test('a session with checkpoints that appended its rows, and whose success command failed', async () => {
    const { run, read } = appending({ recovery: 'resume', successCommand: { commands: [{ command: 'false' }] } });
    expect((await run()).statuses.s).toBe('failed');

    await expect(run({ resume: true })).rejects.toThrow('may have committed rows');
    expect(read(OUT)).toBe('1\n2\n');
  });

  test('checkpoints that were turned on after the run do not count', async () => {
    const { root, run } = appending({ commitType: 'source' });
    writeFiles(root, { 'SrcFiles/in.csv': '' });
    const summary = await run();
    const sessions = [{ ...summary.sessions[0], status: 'failed' }];
    withState(root, (state) => saveRun(state, { ...summary, sessions, tasks: [] }));
    const file = join(root, 'Folders/F/workflows/wf.yaml');
    writeFileSync(file, readFileSync(file, 'utf8').replace('commitType: source', 'recovery: resume'));

    await expect(run({ resume: true })).rejects.toThrow('kept no checkpoint');
  });

  test('a checkpoint is not passed over by a workspace that has moved', async () => {
    const { root, run } = appending({ recovery: 'resume', preCommand: { commands: [{ command: 'false' }] } });
    expect((await run()).statuses.s).toBe('failed');

    await expect(runHere(copyOf(root), { name: 'wf', resume: true, trust: true })).rejects.toThrow(`at ${root}.`);
  });

  test('a session whose server was lost in its commit', async () => {
    const { root, run } = appending({ preCommand: { commands: [{ command: 'false' }] } });
    const summary = await run();
    summary.sessions[0].error.code = UNSURE;
    withState(root, (state) => saveRun(state, summary));

    await expect(run({ resume: true })).rejects.toThrow('may have committed rows');
  });

  test('a session that handed a parameter to its workflow, which gets it again', async () => {
    const s = copySession({ successAssignments: pairs({ $$Last: '$PMSessionName' }) });
    const { root, run, read } = project(
      flow({ s, last: shell('test -e go && echo $$Last > last') }, { variables: [{ name: '$$Last', type: 'string' }] }),
      { objects: copyMapping() },
    );
    await run();
    writeFiles(root, { go: '' });
    await run({ resume: true });

    expect(read('last')).toBe('s\n');
  });

  test.each([
    [(root) => ({ targetDir: join(root, 'other') }), '--target-dir'],
    [() => ({ connections: { TARGET: 'sqlite:a.db' } }), '--connection TARGET'],
  ])('the rest of a run is not written elsewhere for want of an option (%#)', async (options, named) => {
    const { root, run } = appending();
    await run(options(root));
    writeFiles(root, { go: '' });

    await expect(run({ resume: true })).rejects.toThrow(`run 1 was given ${named}.`);
    expect((await run({ ...options(root), resume: true })).status).toBe('succeeded');
  });

  test('a dry run or a replay is not the run to take up', async () => {
    const { root, run } = appending();
    appendFileSync(join(root, 'SrcFiles/in.csv'), 'x\n');
    await run();
    await run({ dryRun: true });
    expect(portside(['replay', '--run', '1', '--set', 'N=3', '-w', root]).stdout).toContain('Run 3');

    expect(withState(root, (state) => latestRunOf(state, 'F', 'wf')).runId).toBe(1);
  });
});
