import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { openDatabase } from '../../src/engine/connectors/open-database';
import { driverName } from '../../src/engine/connectors/sqlite/driver';
import { Background } from '../../src/engine/host/background';
import { link, socketChannel } from '../../src/engine/host/channel';
import { bootThread, startThread } from '../../src/engine/launch/threads';
import { initWorkspace } from '../../src/engine/workspace/init-workspace';
import { portside } from '../support/cli';
import { scratch } from '../support/scratch';
import { startServing } from '../support/serve';

const DRIVER = createRequire(import.meta.url).resolve(driverName);

const sample = () => initWorkspace(scratch(), { sample: true }).root;

/** Has each thread start an endless statement, and a worker say nothing until one has. */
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

function withStuckThreads(mark = join(scratch(), 'mark')) {
  const preload = join(scratch({ 'stuck.cjs': stuckInSqlite(mark) }), 'stuck.cjs');
  return { ...process.env, NODE_OPTIONS: `--require ${JSON.stringify(preload)}` };
}

test('a refused run ends with its one message, though a thread is inside the SQLite driver', () => {
  const env = withStuckThreads();
  const { status, stderr } = portside(['run', 'wf_none', '-w', sample()], { env, timeout: 30_000 });

  expect([status, stderr]).toEqual([2, expect.stringMatching(/^portside: .*wf_none.*\n$/)]);
});

test('Ctrl+C ends serve, though a thread is inside the SQLite driver', async () => {
  const mark = join(scratch(), 'mark');
  const { url, stop, stderr } = await startServing(sample(), { env: withStuckThreads(mark) });
  const socket = new WebSocket(`${url}socket`, { origin: new URL(url).origin });
  await once(socket, 'open');
  const asked = link(socketChannel(socket), {}, () => {}).sessionsOf({ folder: 'Samples', name: 'm_employee_scd1' });
  const answer = asked.catch(({ code }) => code);
  await expect.poll(() => existsSync(mark), { timeout: 30_000 }).toBe(true);

  expect([await stop(), await answer, stderr()]).toEqual(['SIGINT', 'disconnected', '']);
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
