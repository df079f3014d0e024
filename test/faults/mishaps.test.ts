import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openSqlite } from '../../src/engine/connectors/sqlite/driver';
import { listRuns } from '../../src/engine/host/run-history';
import { tryLock } from '../../src/engine/state/locks';
import { recordPath } from '../../src/engine/state/run-store';
import { portside } from '../support/cli';
import { isAlive } from '../support/is-alive';
import { scratch } from '../support/scratch';
import { copyMapping, copySession, flow, project } from '../support/workflow';
import { BLOWS, launch } from './launch';
import { checkSurvival, copyOf, rehearse } from './survive';
import { enlargedSample, ROWS, targetsOf, temporaryFiles } from './workspace';

const NAME = 'wf_notes';
const messageOf = ({ json }) => (json.sessions?.[0]?.error ?? json.error)?.message;

describe.skipIf(process.platform === 'win32')('mishaps', { timeout: 600_000 }, () => {
  test('Ctrl+C, a locked database and a read-only target each leave the targets whole', async () => {
    const rehearsal = await rehearse(enlargedSample(), NAME);
    async function survives(breakRun) {
      const root = copyOf(rehearsal.template);
      const broken = await breakRun(root);
      const { done, run } = await checkSurvival(rehearsal, root, broken);
      return [broken.status, run.status, done, messageOf(broken)];
    }
    const interrupt = (moment) => (root) => launch(root, NAME, { moment, blow: BLOWS['Ctrl+C'], waitMs: 500 });
    async function locked(root) {
      const other = openSqlite(join(root, 'Data/warehouse.db'));
      // A reader lets the session write, and holds up only its commit.
      other.exec('BEGIN; SELECT * FROM NOTES');
      return launch(root, NAME).finally(() => other.close());
    }
    const readOnly = (path) => async (root) => {
      chmodSync(join(root, path), 0o555);
      // Root writes whatever the permissions say, until it gives up that right.
      const wrapper = process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override', '--inh-caps=-all'] : [];
      return launch(root, NAME, { wrapper }).finally(() => chmodSync(join(root, path), 0o755));
    };
    const paths = ['Data', 'Data/warehouse.db', 'TgtFiles', 'TgtFiles/notes.out'];
    const failed = (cause) => [1, 'failed', 'nothing', expect.stringMatching(cause)];

    const [early, late, ...others] = await Promise.all(
      [interrupt('INSERT INTO staged_files #1$'), interrupt('renameSync #1$'), locked, ...paths.map(readOnly)].map(
        survives,
      ),
    );
    expect(early.slice(0, 3)).toEqual([1, 'stopped', 'nothing']);
    expect(late[2]).toBe('all');
    expect(others).toEqual([/warehouse.db is locked/, ...paths.map(() => /read-only/)].map(failed));
  });

  test('two copies of the app take turns, even when one is killed', async () => {
    const root = enlargedSample();
    const killed = launch(root, NAME, { moment: 'warehouse.db COMMIT #1$', blow: BLOWS['every process'] });
    const runs = await Promise.all([killed, launch(root, NAME), launch(root, NAME), launch(root, 'wf_file')]);
    const { tableKeys, fileKeys } = targetsOf(root);

    expect(runs.map(({ status }) => status)).toEqual([null, 0, 0, 0]);
    expect([tableKeys.length, new Set(tableKeys).size, fileKeys.length]).toEqual([2, 2, 3].map((n) => n * ROWS + 1));
    expect(listRuns(root).filter(({ status }) => status === 'failed')).toHaveLength(1);
  });

  test('after a kill a database can be previewed, and no row shows as loaded that was not', async () => {
    // Rows beyond SQLite's cache reach the file before the commit, and only its journal can take them back.
    const root = enlargedSample();
    const crash = `const database = new (require(process.argv[1]))(process.argv[2]);
      database.exec("PRAGMA cache_size = 1; BEGIN; UPDATE CUSTOMER SET CITY = 'x'"); process.kill(process.pid, 'SIGKILL')`;
    await launch(root, NAME, { moment: 'DELETE FROM commit_steps #1$', blow: BLOWS.worker });
    const driver = Number(process.versions.napi) >= 10 ? 'better-sqlite3' : 'better-sqlite3-node20';
    spawnSync(process.execPath, ['-e', crash, driver, join(root, 'Data/warehouse.db')]);
    expect(existsSync(join(root, 'Data/warehouse.db-journal'))).toBe(true);

    const preview = portside(['trace', 'm_stage_customers', '--at', 'SQ_CUSTOMER', '-w', root]);
    expect([preview.stderr, preview.stdout]).toEqual(['', expect.stringContaining('WASHINGTON')]);
    const record = openSqlite(recordPath(root, listRuns(root)[0].sessions[0]));
    onTestFinished(() => record.close());
    expect(record.prepare('SELECT count(*) FROM rows').pluck().get()).toBe(0);
  });

  test('records that outgrow their room, at any size, leave the targets whole', async () => {
    const rehearsal = await rehearse(enlargedSample(), NAME);
    await Promise.all(
      [8, 40, 64, 300].map(async (kilobytes) => {
        const root = copyOf(rehearsal.template);
        const broken = await launch(root, NAME, {
          wrapper: ['bash', '-c', `ulimit -f ${kilobytes}; exec "$@"`, 'bash'],
        });

        // Whether the record or the file target is the first to outgrow it depends on when progress is saved.
        expect(messageOf(broken)).toMatch(/(\.portside.*|notes\.out) cannot be (opened|written)/);
        expect((await checkSurvival(rehearsal, root, broken)).done).toBe('nothing');
      }),
    );
  });

  test('a full disk under a table, a file, the record or the state leaves the targets whole', async ({ skip }) => {
    const mount = (path, options) => spawnSync('mount', ['-t', 'tmpfs', '-o', options, 'tmpfs', path]).status === 0;
    const trial = scratch();
    skip(!mount(trial, 'size=4k'), 'mounting a small disk needs root on Linux');
    spawnSync('umount', [trial]);
    const rehearsal = await rehearse(enlargedSample(), NAME);
    const disks = [
      ['Data', 500, /warehouse.db cannot grow, for the disk is full/],
      ['TgtFiles', 100, /notes.out cannot be written: the disk is full/],
      ['.portside/runs', 300, /\.portside.* cannot be written.*room/],
      ['.portside', 100, /\.portside.* cannot be written.*room/],
    ];
    await Promise.all(
      disks.map(async ([folder, kilobytes, cause]) => {
        const root = copyOf(rehearsal.template);
        const [disk, original] = [join(root, folder), join(rehearsal.template, folder)];
        mkdirSync(disk, { recursive: true });
        expect(mount(disk, `size=${kilobytes}k`)).toBe(true);
        onTestFinished(() => void spawnSync('umount', ['--lazy', disk]));
        if (existsSync(original)) cpSync(original, disk, { recursive: true });
        const broken = await launch(root, NAME);
        expect(mount(disk, 'remount,size=50m')).toBe(true);

        expect([broken.status, messageOf(broken)]).toEqual([1, expect.stringMatching(cause)]);
        expect((await checkSurvival(rehearsal, root, broken)).done).toBe('nothing');
      }),
    );
  });
});

test.skipIf(process.platform === 'win32')("Ctrl+C ends a source's command, and what that started", async () => {
  const session = copySession();
  session.instances[0].command = 'trap "" INT; sleep 60 & echo $! > sleeper; wait';
  const { root, read } = project(flow({ s: session }), { objects: copyMapping() });
  async function blow(command) {
    await expect.poll(() => read('sleeper'), { timeout: 30_000 }).toMatch(/\d\n/);
    BLOWS['Ctrl+C'](command);
  }
  const { json } = await launch(root, 'wf', { args: ['--trust'], moment: 'INTO staged_files', waitMs: 0, blow });

  expect(json.status).toBe('stopped');
  await expect.poll(() => isAlive(Number(read('sleeper'))), { timeout: 10_000 }).toBe(false);
  expect(temporaryFiles(root)).toEqual([]);
});

test.each([
  ['BadFiles/OUT.bad', {}],
  ['BadFiles/PMError.log', { config: 'logged' }],
])('a session waits for its turn at %s', async (file, properties) => {
  const { root, run } = project(flow({ s: copySession(properties) }), {
    objects: { ...copyMapping(), 'config/logged': { errorLog: 'file' } },
  });
  const release = tryLock(root, { key: join(root, file), writes: true });
  const running = run();
  await expect.poll(() => JSON.stringify(listRuns(root)), { timeout: 30_000 }).toContain('Waiting for its turn');
  release();

  expect((await running).status).toBe('succeeded');
});
