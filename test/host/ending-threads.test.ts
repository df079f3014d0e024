import { once } from 'node:events';
import { createRequire } from 'node:module';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '../../src/engine/connectors/open-database';
import { driverName } from '../../src/engine/connectors/sqlite/driver';
import { Background } from '../../src/engine/host/background';
import { bootThread, startThread } from '../../src/engine/launch/threads';
import { initWorkspace } from '../../src/engine/workspace/init-workspace';
import { portside } from '../support/cli';
import { scratch } from '../support/scratch';

const DRIVER = createRequire(import.meta.url).resolve(driverName);

const sample = () => initWorkspace(scratch(), { sample: true }).root;

/** Has a worker's thread start an endless statement, and the worker say nothing until it has. */
const stuckInSqlite = (mark) => `
  const { existsSync, writeFileSync } = require('node:fs');
  if (!require('node:worker_threads').isMainThread) {
    const Driver = require(${JSON.stringify(DRIVER)});
    new Driver(':memory:')
      .function('mark', () => writeFileSync(${JSON.stringify(mark)}, ''))
      .exec('WITH RECURSIVE n(i) AS (SELECT mark() UNION ALL SELECT i FROM n) SELECT count(*) FROM n');
  } else if (process.send) {
    const send = process.send.bind(process);
    process.send = (...message) => {
      while (!existsSync(${JSON.stringify(mark)}));
      return send(...message);
    };
  }`;

test('a refused run ends with its one message, though a thread is inside the SQLite driver', () => {
  const preload = join(scratch({ 'stuck.cjs': stuckInSqlite(join(scratch(), 'mark')) }), 'stuck.cjs');
  const env = { ...process.env, NODE_OPTIONS: `--require ${JSON.stringify(preload)}` };
  const { status, stderr } = portside(['run', 'wf_none', '-w', sample()], { env, timeout: 30_000 });

  expect([status, stderr]).toEqual([2, expect.stringMatching(/^portside: .*wf_none.*\n$/)]);
});

test("the host's thread answers what it has been asked before it ends", async () => {
  const background = new Background(sample());
  const asked = background.work.obstacles([{ folder: 'Samples', kind: 'workflow', name: 'wf_employee_scd1' }]);
  const { work } = background;
  await Promise.all([background.close(), background.close()]);

  expect(await asked).toEqual([null]);
  expect(work.$closed).toBe(true);
});

test('a stop while a server does not answer ends the thread that was connecting', async () => {
  const server = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  let isConnected = false;
  server.once('connection', (socket) => {
    isConnected = true;
    socket.on('error', () => {}).resume();
  });
  const thread = bootThread();
  const first = new Promise((resolve) => thread.on('message', resolve).on('exit', () => resolve('ended')));
  const location = `postgres://me@127.0.0.1:${server.address().port}/silent`;
  const opening = openDatabase(
    { name: 'DW', location, isServer: true },
    {
      places: { connections: [], trusted: true },
      stopRequested: () => isConnected,
      startThread: (task, ports) => startThread(task, ports, thread),
    },
  );

  await expect(opening).rejects.toMatchObject({ code: 'stopped' });
  expect(await first).toBe('ended');
});
