import { execFileSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { WAITING, WAITING_FILE } from '../support/waiting-workflow';
import { expect, needsBrowser, test } from './fixtures';

needsBrowser();

const HEADER = 'EMPNO,ENAME,JOB,SAL,DEPTNO\n';

test('one click runs the sample, and shows its inserted, updated and rejected rows and its log', async ({ bench }) => {
  const { monitor } = bench;
  await expect(bench.page.getByLabel('What to run').locator(':checked')).toHaveText('wf_employee_scd1');
  await bench.run();

  await expect(monitor.status).toHaveText('succeeded');
  await expect(monitor.headline).toContainText('1 rejected row');
  await expect(monitor.task('s_m_employee_scd1').getByRole('cell')).toHaveText([
    /./,
    'Succeeded',
    '14',
    '4',
    '3',
    '0',
    '1',
    '–',
    / s$/,
    '',
  ]);
  await expect
    .poll(() => monitor.grid('inserted').cells('EMPKEY', 'EMPNO', 'ENAME', 'JOB', 'SAL', 'DEPTNO'))
    .toEqual([
      ['10', '1010', 'ADEYEMI', 'ENGINEER', '5100.00', '40'],
      ['11', '1011', 'MÜLLER', 'ENGINEER', '4975.25', '40'],
      ['12', '1012', 'SILVA', 'CLERK', '2300.00', '20'],
      ['13', '1013', 'CHEN', 'ANALYST', '4700.00', '10'],
    ]);
  await expect
    .poll(() => monitor.grid('updated').cells('ENAME', 'JOB', 'SAL'))
    .toEqual([
      ['TANAKA', 'MANAGER', '5900.00 → 6250.00'],
      ['MORENO', 'ANALYST → MANAGER', '4800.00 → 5600.00'],
      ['WALSH', 'NULL → CLERK', '2250.00'],
    ]);
  await expect(monitor.grid('updated').region.locator('.changed')).toHaveCount(4);
  await expect
    .poll(() => monitor.grid('rejected').cells('Source', 'Reason', 'EMPNO', 'ENAME'))
    .toEqual([['emp.csv line 15', expect.stringContaining('DD_REJECT by UPD_NEW'), '1014', 'ROSSI']]);
  await bench.expectAccessible();

  await monitor.show('Session log');
  await expect(monitor.grid('log').region).toContainText('s_m_employee_scd1');
  await bench.expectAccessible();
  await bench.page.getByLabel('Search the log').fill('affected: 3');
  await expect
    .poll(() => monitor.grid('log').cells('Severity', 'Message'))
    .toEqual([['INFO', 'Updated rows - Requested: 3 Applied: 3 Rejected: 0 Affected: 3']]);

  await monitor.show('Load summary');
  await bench.expectAccessible();
  await bench.run();
  await expect(monitor.history).toHaveCount(2);
  await expect(monitor.task('s_m_employee_scd1').getByRole('cell')).toContainText([
    'Succeeded',
    '14',
    '0',
    '0',
    '0',
    '1',
  ]);
});

test('the host pages, sorts and filters a grid, and an export follows them', async ({ bench }) => {
  const lines = Array.from({ length: 1000 }, (_, index) => `${2000 + index},N${index},CLERK,${index + 1},10\n`);
  bench.write('SrcFiles/emp.csv', HEADER + lines.join(''));
  await bench.run('wf_employee_scd1');
  await bench.monitor.show('Inserted');
  const grid = bench.monitor.grid('inserted');

  await grid.region.locator('.ag-cell').first().click();
  await bench.page.mouse.wheel(0, 100_000);
  await expect(grid.region).toContainText('N999');

  await grid.sortBy('SAL');
  await grid.sortBy('SAL');
  await grid.filter('ENAME', 'n12');
  await expect(grid.region).toContainText('11 of 1,000 rows');
  const salaries = ['130', '129', '128', '127', '126', '125', '124', '123', '122', '121', '13'].map(
    (whole) => `${whole}.00`,
  );
  await expect.poll(async () => (await grid.cells('SAL')).flat()).toEqual(salaries);
  const exported = (await grid.exportCsv()).trimEnd().split('\r\n');
  expect(exported.map((line) => line.split(',')[4])).toEqual(['SAL', ...salaries]);
});

test('NULL, the empty string and blanks look different, and text stays text', async ({ bench }) => {
  const lines = ['2001,"",,1,10', '2002,"A  ",NULL,1,10', '2003,=1+1,<b>x</b>,1,10', '2004,B,C,lots,10'];
  bench.write('SrcFiles/emp.csv', `${HEADER}${lines.join('\n')}\n`);
  await bench.run('wf_employee_scd1');
  const grid = bench.monitor.grid('inserted');

  await expect
    .poll(() => grid.cells('ENAME', 'JOB'))
    .toEqual([
      ['empty', 'NULL'],
      ['A··', 'NULL'],
      ['=1+1', '<b>x</b>'],
    ]);
  await expect(grid.region.locator('.absent')).toHaveText(['empty', 'NULL']);
  await expect(bench.monitor.grid('rejected').region.locator('.guilty')).toHaveText('lots');

  const csv = `EMPKEY,EMPNO,ENAME,JOB,SAL,DEPTNO\r\n10,2001,"",,1.00,10\r\n11,2002,"A  ",NULL,1.00,10\r\n12,2003,'=1+1,<b>x</b>,1.00,10\r\n`;
  expect(await grid.exportCsv()).toBe(`\uFEFF${csv}`);
  expect(await grid.copy()).toBe(csv.replaceAll(',', '\t'));
  await grid.region.getByText('<b>x</b>').click();
  await bench.page.keyboard.press('ControlOrMeta+c');
  await expect.poll(() => bench.page.evaluate(() => navigator.clipboard.readText())).toBe('<b>x</b>');
});

test('an imported session shows its deleted, unmatched and altered rows', async ({ bench }) => {
  const workflow = 'Folders/Samples/workflows/wf_order_changes.yaml';
  bench.replace(workflow, 'targetConnection: TARGET', 'targetConnection: TARGET\n    onLoss: powercenter');
  bench.write(
    'SrcFiles/order_changes.csv',
    'OPERATION,ORDER_ID,STATUS,AMOUNT\nD,502,,\nU,999,PAID,5\nI,506,AWAITING PAYMENT,7\n',
  );
  await bench.run('wf_order_changes');
  const { monitor } = bench;

  await expect(monitor.headline).toContainText(/1 unmatched row.*1 altered value/);
  await expect.poll(() => monitor.grid('deleted').cells('ORDER_ID', 'AMOUNT')).toEqual([['502', '64.50']]);
  await expect.poll(() => monitor.grid('unmatched').cells('ORDER_ID', 'STATUS')).toEqual([['999', 'PAID']]);
  await monitor.show('Altered');
  await expect
    .poll(() => monitor.grid('altered').cells('Port', 'ORIGINAL', 'BECAME'))
    .toEqual([['STATUS', 'AWAITING PAYMENT', 'AWAITING PAY']]);
  await bench.expectAccessible();
});

test('a session that fails says why, once', async ({ bench, root }) => {
  rmSync(join(root, 'SrcFiles', 'emp.csv'));
  await bench.run('wf_employee_scd1');

  await expect(bench.monitor.status).toHaveText('failed');
  await expect(bench.page.getByRole('region', { name: 'Failures' }).getByRole('paragraph')).toHaveText([/emp\.csv/]);
});

test('Stop ends a run, whose tasks show their status on the canvas meanwhile', async ({ bench }) => {
  bench.write(WAITING_FILE, WAITING);
  await bench.run('wf_wait');
  await expect(bench.monitor.task('wait')).toContainText('Running');
  await bench.open('wf_wait');
  await expect(bench.box('wait').getByRole('img', { name: 'Running' })).toBeVisible();

  await bench.button('Stop').click();

  await expect(bench.box('wait').getByRole('img', { name: 'Stopped' })).toBeVisible();
  await bench.button('Monitor').click();
  await expect(bench.monitor.status).toHaveText('stopped');
  await expect(bench.button('Stop')).toBeDisabled();
});

test('a killed worker shows as a failed run, and the window lives on', async ({ bench, server }) => {
  test.skip(process.platform === 'win32', 'It finds the worker with ps.');
  bench.write(WAITING_FILE, WAITING);
  await bench.run('wf_wait');
  await expect(bench.monitor.status).toHaveText('running');
  const processes = execFileSync('ps', ['-A', '-o', 'ppid=,pid=,args='], { encoding: 'utf8' }).trim().split('\n');
  const [, worker] = processes
    .filter((line) => line.endsWith('worker.cjs'))
    .map((line) => line.trim().split(/\s+/).map(Number))
    .find(([parent]) => parent === server.pid);

  process.kill(worker, 'SIGKILL');

  await expect(bench.monitor.status).toHaveText('failed');
  await expect(bench.monitor.headline).toContainText('The process that ran it');
  await bench.expectAccessible();
  await bench.run('wf_employee_scd1');
  await expect(bench.monitor.status).toHaveText('succeeded');
});

test('a shell command runs only after consent', async ({ bench, root }) => {
  bench.write(
    WAITING_FILE,
    WAITING.replace('timer, seconds: 600', `command, commands: [{command: 'echo yes> ran.txt'}]`),
  );
  await bench.run('wf_wait');
  await expect(bench.dialog).toContainText('consent');
  await expect(bench.dialog).not.toContainText('--trust');
  await bench.expectAccessible();
  await bench.button('Cancel').click();
  expect(existsSync(join(root, 'ran.txt'))).toBe(false);

  await bench.run();
  await bench.button('Allow this run').click();
  await expect(bench.monitor.status).toHaveText('succeeded');
  expect(existsSync(join(root, 'ran.txt'))).toBe(true);

  await bench.run();
  await bench.button('Always allow this workspace').click();
  await expect(bench.monitor.history).toHaveCount(2);
  await bench.run();
  await expect(bench.monitor.history).toHaveCount(3);
});

test('a window that loses its host says so', async ({ bench, server }) => {
  await expect(bench.page.getByText('0 errors')).toBeVisible();
  await server.stop();

  await expect(bench.page.getByRole('alert')).toContainText('lost its connection');
});
