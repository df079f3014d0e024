// Measures the Rejects view and the session log on a million rejects, and the opening of a large reject file.
// Usage: npm run build && node bench/rejects.mjs [--rows N] [--megabytes N]
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { chromium } from '@playwright/test';
import { createBirpc } from 'birpc';
import { runnerImport } from 'vite';
import { WebSocket } from 'ws';

const CLI = fileURLToPath(new URL('../out/main/cli.js', import.meta.url));
const SET = { runId: 1, session: 0 };
const PAGE = { offset: 0, limit: 200 };
const LIMITS = { page: 300, query: 1500, file: 1000, pause: 100, megabytes: 400 };
const REPEATS = 3;

const { values: options } = parseArgs({
  options: {
    rows: { type: 'string', default: '1000000' },
    megabytes: { type: 'string', default: '500' },
  },
});
const rows = Number(options.rows);
const root = mkdtempSync(join(tmpdir(), 'portside-bench-'));
const portside = (...args) => execFileSync(process.execPath, [CLI, ...args, '-w', root], { stdio: 'ignore' });
const lines = (from, count, line) => Array.from({ length: count }, (_, at) => `${line(from + at)}\n`).join('');
const name = (n) => `NAME${(n * 7919) % 1_000_003}`;

function report(what, value, limit, unit = 'ms') {
  const verdict = limit === undefined ? '' : `${value <= limit ? 'within' : 'OVER'} ${limit}`;
  console.log(`${what.padEnd(52)} ${value.toFixed(0).padStart(6)} ${unit}  ${verdict}`);
  if (value > limit) process.exitCode = 1;
}

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function median(work) {
  const times = [];
  while (times.length < REPEATS) times.push(await timed(work));
  return times.sort((a, b) => a - b)[REPEATS >> 1];
}

/** Each salary is no number, so each line is a reject and a line of the log. */
function makeRejects() {
  portside('init', '--sample');
  const text = lines(0, rows, (n) => `${n},${name(n)},CLERK,${n % 9000}x,${n % 40}`);
  writeFileSync(join(root, 'SrcFiles/emp.csv'), `EMPNO,ENAME,JOB,SAL,DEPTNO\n9999999,GOOD,CLERK,1,10\n${text}`);
  portside('run', 'wf_employee_scd1');
}

async function measureQueries(host) {
  const whole = (find) => async () => {
    const { total } = await find();
    if (!total) throw new Error('A query of the benchmark found nothing.');
  };
  const rejects = (query, page = PAGE) => whole(() => host.rejects(SET, query, page));
  const log = (query) => whole(() => host.log(SET, query, PAGE));
  const rare = name(rows - 1);
  const queries = [
    ['rejects: causes and first page', LIMITS.page, () => host.rejectSet(SET).then(rejects({}))],
    ['rejects: last page', LIMITS.query, rejects({}, { ...PAGE, offset: rows - PAGE.limit })],
    [
      'rejects: filter that keeps one',
      LIMITS.query,
      rejects({ filters: [{ field: { values: 'ENAME' }, contains: rare }] }),
    ],
    [
      'rejects: filter that keeps all',
      LIMITS.query,
      rejects({ filters: [{ field: { values: 'JOB' }, contains: 'clerk' }] }),
    ],
    ['rejects: search of values and reasons', LIMITS.query, rejects({ filters: [{ contains: rare }] })],
    ['rejects: sort by text', LIMITS.query, rejects({ sort: [{ field: { values: 'ENAME' }, descending: false }] })],
    [
      'rejects: sort by number, descending',
      LIMITS.query,
      rejects({ sort: [{ field: { values: 'EMPNO' }, descending: true }] }),
    ],
    ['log: first page', LIMITS.page, log({})],
    ['log: errors only', LIMITS.query, log({ severities: ['ERROR'] })],
    ['log: search for a word', LIMITS.query, log({ contains: rare })],
    ['log: search for a phrase in every line', LIMITS.query, log({ contains: 'is not a number' })],
  ];
  for (const [what, limit, work] of queries) report(what, await median(work), limit);
}

async function measureFile(host) {
  const path = join(root, 'scd1_ins1.bad');
  writeFileSync(path, '');
  for (let n = 0; statSync(path).size < options.megabytes * 2 ** 20; n += 50_000)
    appendFileSync(
      path,
      lines(
        n,
        50_000,
        (n) =>
          `0,D,${n},D,${n},D,${name(n)}, of the accounts,D,SENIOR PAYROLL ADMINISTRATOR,D,${n % 9000}.50,D,${n % 40},D`,
      ),
    );
  const first = await timed(async () => {
    const set = { file: (await host.openRejectFile({ path })).key };
    await host.rejectSet(set);
    if (!(await host.rejects(set, {}, PAGE)).rows.length) throw new Error('The file showed no rows.');
  });
  report(`${options.megabytes} MB reject file: first rows`, first, LIMITS.file);
}

/** The resident memory of the largest renderer, as the system counts it. */
async function rendererMegabytes(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const kilobytes = ({ id }) =>
    process.platform === 'win32'
      ? execFileSync('powershell', ['-Command', `(Get-Process -Id ${id}).WorkingSet64 / 1024`])
      : execFileSync('ps', ['-o', 'rss=', '-p', `${id}`]);
  return (
    Math.max(...processInfo.filter(({ type }) => type === 'renderer').map((each) => Number(`${kilobytes(each)}`))) /
    1024
  );
}

async function measureWindow(url) {
  const { executablePath, args } = (
    await runnerImport(fileURLToPath(new URL('../test/ui/browser.ts', import.meta.url)))
  ).module;
  const browser = await chromium.launch({ executablePath, args });
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    await page.goto(url);
    const show = (tool, cell) =>
      page.evaluate(
        async ([tool, cell]) => {
          const start = performance.now();
          [...document.querySelectorAll('nav button')].find(({ textContent }) => textContent === tool).click();
          do await new Promise(requestAnimationFrame);
          while (!document.querySelector(cell));
          return performance.now() - start;
        },
        [tool, cell],
      );
    await page.locator('.react-flow__node').first().waitFor();
    await sleep(2000);
    report(
      'window: from a click to the first rejects, cold',
      await show('Rejects', '.reject-grid .guilty'),
      LIMITS.page,
    );
    await show('Designer', '.react-flow__node');
    report(
      'window: from a click to the first rejects, again',
      await show('Rejects', '.reject-grid .guilty'),
      LIMITS.page,
    );
    await page.locator('.reject-grid .guilty').first().hover();
    let megabytes = 0;
    // Each step waits for its rows to be drawn.
    for (let step = 0; step < 50; step++) {
      await page.mouse.wheel(0, (rows * 24) / 50);
      await sleep(150);
      await page.waitForFunction(() => !document.querySelector('.reject-grid .ag-full-width-row'));
      megabytes = Math.max(megabytes, await rendererMegabytes(browser));
    }
    report('window: most memory while scrolling through them', megabytes, LIMITS.megabytes, 'MB');
  } finally {
    await browser.close();
  }
}

makeRejects();
const server = spawn(process.execPath, [CLI, 'serve', '--json', '--no-open', '-w', root], {
  stdio: ['ignore', 'pipe', 'inherit'],
});
try {
  const { url } = JSON.parse((await once(createInterface(server.stdout), 'line'))[0]);
  const socket = new WebSocket(`${url.replace(/^http/, 'ws')}socket`, { origin: new URL(url).origin });
  await once(socket, 'open');
  const host = createBirpc(
    { workspaceChanged() {}, runChanged() {} },
    {
      post: (text) => socket.send(text),
      on: (hear) => socket.on('message', (data) => hear(`${data}`)),
      serialize: JSON.stringify,
      deserialize: JSON.parse,
      timeout: -1,
    },
  );

  await measureWindow(url);

  let pause = 0;
  const watch = setInterval(async () => {
    pause = Math.max(await timed(() => host.hasConsent()), pause);
  }, 100);
  await measureQueries(host);
  clearInterval(watch);
  report("the host's longest pause during the queries", pause, LIMITS.pause);
  await measureFile(host);
  socket.close();
} finally {
  server.kill('SIGINT');
  await once(server, 'exit');
  rmSync(root, { recursive: true, force: true });
}
