import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openSqlite } from '../../src/engine/connectors/sqlite/driver';
import { listRuns } from '../../src/engine/host/runs';
import { statePath, withState } from '../../src/engine/state/open-state';
import { temporaryFiles } from '../faults/workspace';
import { CLI, portside } from '../support/cli';
import { isAlive } from '../support/is-alive';
import { scratch, writeFiles } from '../support/scratch';
import { commands, copyMapping, copySession, flow, project, shell } from '../support/workflow';

const OUT = 'TgtFiles/out.csv';

function copying({ expression = 'N', session, files, use } = {}) {
  const s = { ...copySession(session), use };
  const made = project(flow({ s }), { objects: copyMapping(expression), files: { [OUT]: 'old\n', ...files } });
  return { ...made, cli: (...args) => portside([...args, '-w', made.root]) };
}

function start(root, ...args) {
  const child = spawn(process.execPath, [CLI, 'run', 'wf', '--json', '--trust', '-w', root, ...args]);
  onTestFinished(() => child.kill('SIGKILL'));
  let stdout = '';
  child.stdout.on('data', (data) => (stdout += data));
  return { child, ended: once(child, 'close').then(([status]) => ({ status, run: stdout && JSON.parse(stdout) })) };
}

const eventually = (read) => expect.poll(read, { timeout: 30_000 });

test('a run, and then its history, log and rejects', () => {
  const { cli, read } = copying({ files: { 'SrcFiles/in.csv': '1\n\x1b[2Jx\n3\n' } });
  const run = cli('run', 'wf');

  expect([run.status, run.stderr, read(OUT)]).toEqual([0, '', '1\n3\n']);
  expect(run.stdout).toMatch(/^Run 1: wf succeeded in [\d.]+ s, with 1 rejected row\.\n/);
  expect(cli('runs', '--json').json).toMatchObject([
    { runId: 1, status: 'succeeded', sessions: [{ name: 's', rowErrors: 1 }] },
  ]);
  expect(cli('rejects', '--json').json).toMatchObject([{ source: 'in.csv line 2', values: { N: '\x1b[2Jx' } }]);
  const log = cli('log', '--session', 'S').stdout;
  expect(log).toMatch(
    /^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d : INFO : \(1 \| DIRECTOR\) : \(IS \| Portside\) : local : TM_6014 : /,
  );
  expect(run.stdout + log + cli('rejects').stdout).not.toContain('\x1b');
  expect(cli('rejects', '--run', '9')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('There is no run 9'),
  });
});

test.each([
  [['run', 'fw'], {}, 'Did you mean wf?'],
  [['run', 'wf'], { expression: 'N +' }, 'wf cannot run. m_copy: EXP.V'],
  [['run', 'wf', '--now', '2023-02-29'], {}, 'is not a date and time'],
  [
    ['run', 'wf', '--connection', 'DW=sqlite:a.db'],
    {},
    '--connection DW: there is no such connection. There are SOURCE, TARGET.',
  ],
  [['run', 'wf', '--source-dir', 'nowhere'], {}, 'nowhere is not a directory'],
  [['run', 'wf', '--param-file', 'none.par'], {}, 'none.par does not exist'],
  [['run', 'wf'], { session: { successCommand: commands('echo') } }, '--trust'],
  [['run', 'wf'], { session: { mapping: 'm_gone' } }, 'm_gone'],
])('%j is refused with one message, and nothing is written', (args, options, message) => {
  const { cli, read, root } = copying(options);
  const { status, stdout, stderr } = cli(...args);

  expect([status, stdout, read(OUT), existsSync(join(root, '.portside'))]).toEqual([2, '', 'old\n', false]);
  expect(stderr).toMatch(/^portside: .*\n$/);
  expect(stderr).toContain(message);
});

test('broken XML names its line, and changes nothing', () => {
  const { cli, root } = copying({ files: { 'broken.xml': '<POWERMART>\n<REPOSITORY>\n</POWERMART>' } });
  const before = readdirSync(root, { recursive: true });

  expect(cli('import', join(root, 'broken.xml'))).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^portside: .*line 3.*\n$/),
  });
  expect(readdirSync(root, { recursive: true })).toEqual(before);
});

test('a missing file fails its session, and the command, even where the workflow succeeds', () => {
  const { cli, read } = copying({ use: { failParentIfFails: false } });
  const { status, stdout } = cli('run', 'wf', '--source-dir', scratch());

  expect([status, read(OUT)]).toEqual([1, 'old\n']);
  expect(stdout).toMatch(/^Run 1: wf succeeded in .*, with 1 failed session\./);
  expect(stdout.match(/in\.csv/g)).toHaveLength(1);
});

test('--connection is relative to the current folder, and a locked database fails the run', () => {
  const { root } = project(flow({ s: copySession({}, {}) }), { objects: copyMapping('N', { table: true }) });
  const cwd = scratch();
  const database = openSqlite(join(cwd, 'a.db'));
  onTestFinished(() => database.close());
  database.exec('CREATE TABLE OUT (V TEXT)');
  const run = () => portside(['run', 'wf', '--json', '-w', root, '--connection', 'target=sqlite:a.db'], { cwd });

  expect(run().status).toBe(0);
  database.exec('BEGIN IMMEDIATE');
  const locked = run();
  expect([locked.status, locked.json.sessions[0].error.message]).toEqual([1, expect.stringMatching(/a\.db.*locked/)]);
  expect(database.prepare('SELECT V FROM OUT').pluck().all()).toEqual(['1', '2']);
});

test('parallel sessions take turns at one table', () => {
  const names = Array.from({ length: 6 }, (_, index) => `s${index}`);
  const boxes = Object.fromEntries(names.map((name) => [name, copySession({}, {})]));
  const { root } = project(flow(boxes, { links: names.map((name) => `Start -> ${name}`) }), {
    objects: copyMapping('N', { table: true }),
  });
  const { status, json } = portside(['run', 'wf', '--json', '-w', root]);

  expect([status, json.sessions.map(({ targets }) => targets[0].inserted)]).toEqual([0, names.map(() => 2)]);
});

test('validate exits with 2 on an error', () => {
  expect(copying().cli('validate')).toMatchObject({ status: 0, stdout: 'No problems.\n' });
  expect(copying({ expression: 'GONE' }).cli('validate', 'wf', '--json')).toMatchObject({
    status: 2,
    json: { problems: [{ severity: 'error', object: 'm_copy' }] },
  });
});

test('state from a newer version is refused untouched', () => {
  const { cli, root } = copying();
  withState(root, (state) => state.pragma('user_version = 999'));
  const before = readFileSync(statePath(root));

  for (const args of [['run', 'wf'], ['runs']]) expect(cli(...args, '--json').json.error.code).toBe('newer-state');
  expect(readFileSync(statePath(root)).equals(before)).toBe(true);
});

describe.skipIf(process.platform === 'win32')('faults', () => {
  test('two runs of one workflow never overlap', async () => {
    const hold = { type: 'event-wait', file: 'go.txt' };
    const { root, read } = project(flow({ a: shell('echo in >> trail'), hold, b: shell('echo out >> trail') }));
    const runs = [start(root), start(root)];
    await eventually(() => JSON.stringify(listRuns(root))).toContain('Waiting for another run of wf');
    writeFiles(root, { 'SrcFiles/go.txt': '' });

    expect((await Promise.all(runs.map(({ ended }) => ended))).map(({ status }) => status)).toEqual([0, 0]);
    expect(read('trail')).toBe('in\nout\nin\nout\n');
  });

  test('what a command leaves running in the background outlives its run', async () => {
    const { root, read } = project(flow({ c: shell('(until test -e go; do sleep 0.05; done; echo late > out) &') }));
    await start(root).ended;
    writeFiles(root, { go: '' });

    await eventually(() => read('out')).toBe('late\n');
  });

  /** A run that is in the middle of a long load, and of a command. */
  async function busyRun() {
    const slow = "MD5(RPAD(TO_CHAR(N), 10000, 'x'))";
    // The shell's parent is its guard, whose parent is the worker.
    const findWorker = "(ps -o ppid= -p $PPID || cut -d' ' -f4 /proc/$PPID/stat) > worker";
    const boxes = { s: copySession(), c: shell(`${findWorker}; sleep 600 & echo $! > sleeper; wait`) };
    const made = project(flow(boxes, { links: ['Start -> s', 'Start -> c'] }), {
      objects: copyMapping(slow),
      files: { [OUT]: 'old\n', 'SrcFiles/in.csv': '1\n'.repeat(2_000_000) },
    });
    const started = start(made.root);
    await eventually(() => readdirSync(join(made.root, 'TgtFiles')).length).toBe(2);
    await eventually(() => made.read('sleeper')).toMatch(/\d\n/);
    return { ...made, ...started, worker: Number(made.read('worker')), sleeper: Number(made.read('sleeper')) };
  }

  function killBoth({ child, worker }) {
    child.kill('SIGSTOP');
    process.kill(worker, 'SIGKILL');
    child.kill('SIGKILL');
  }

  test.each([
    ['Ctrl+C', ({ child }) => child.kill('SIGINT'), 'stopped', 1],
    ['a killed worker', ({ worker }) => process.kill(worker, 'SIGKILL'), 'failed', 1],
    ['a killed host', ({ child }) => child.kill('SIGKILL'), 'failed', null],
    ['a kill of both', killBoth, 'failed', null],
  ])('%s leaves the target as it was, and no process or file', async (_, interrupt, status, exitStatus) => {
    const busy = await busyRun();
    const { root, read } = busy;
    interrupt(busy);

    expect((await busy.ended).status).toBe(exitStatus);
    await eventually(() => [busy.worker, busy.sleeper].some(isAlive)).toBe(false);
    expect(listRuns(root)).toMatchObject([{ status, sessions: [{ status }] }]);
    expect([readdirSync(join(root, 'TgtFiles')), read(OUT)]).toEqual([['out.csv'], 'old\n']);
    expect(temporaryFiles(root)).toEqual([]);
    writeFiles(root, { 'SrcFiles/in.csv': '1\n' });
    expect(portside(['run', 's', '-w', root]).status).toBe(0);
  });
});
