import { readFileSync } from 'node:fs';
import { expect, needsBrowser, test } from './fixtures';
import { query } from './pages/data';

needsBrowser();

const employees = ({ root }) => query(root, 'select EMPNO, ENAME, SAL from SCD1 where EMPNO >= 1014 order by EMPNO');

const causes = (page) => page.getByRole('listbox', { name: 'Causes' }).getByRole('option');

async function menu(bench, button, item) {
  await bench.page.getByRole('button', { name: button }).click();
  await bench.page.getByRole('menuitem', { name: item }).click();
}

async function replay(bench, count) {
  await bench.dialog.getByRole('button', { name: `Replay ${count}` }).click();
  await expect(bench.dialog).toContainText(`${count} replayed, in run`);
  await bench.button('Close').click();
}

test('run, inspect, fix and replay, ending with the right table', async ({ bench, page }) => {
  bench.replace('SrcFiles/emp.csv', '1014,', '1015,KIM,CLERK,"21,50",30\n1016,OSEI,CLERK,n/a,30\n1014,');
  await bench.run('wf_employee_scd1');
  await bench.button('Fix rejects').click();
  await expect(causes(page)).toHaveText([
    /^2A value is not a numberSQ_EMP.SAL/,
    /^1The mapping flagged it as a reject/,
  ]);
  await expect(page.locator('.ag-cell.guilty')).toHaveText(['21,50', 'n/a']);

  await page.getByRole('searchbox').fill('osei');
  await expect(page.locator('.ag-cell.guilty')).toHaveText(['n/a']);
  await menu(bench, 'Change 1', 'Dismiss');
  await page.getByRole('searchbox').fill('');
  await page.getByLabel('Status').selectOption('Open');
  await expect(page.locator('.ag-cell.guilty')).toHaveText(['21,50']);
  await menu(bench, 'Change 1', 'Correct a column');
  await bench.dialog.getByRole('textbox').fill('2150');
  await bench.button('Correct').click();
  await expect(page.locator('.ag-cell.changed')).toHaveText('21,50 → 2150');

  await causes(page).last().click();
  const detail = page.getByRole('region', { name: 'The reject' });
  await expect(detail).toContainText('emp.csv line 17');
  await expect(detail).toContainText('IIF(SAL > 0, DD_INSERT, DD_REJECT)');
  await page.locator('.ag-cell.guilty').dblclick();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.type('2300\n');
  await expect(page.locator('.ag-cell.changed')).toHaveText('-2300.00 → 2300');
  await detail.getByLabel('Owner').fill('Payroll');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('gridcell', { name: 'Payroll' })).toBeVisible();
  await bench.expectAccessible();

  await bench.button('Replay all open…').click();
  await expect(bench.dialog).toContainText('2 rejects would be replayed');
  await expect(bench.dialog.getByRole('region', { name: 'SCD1_INS inserted' })).toContainText('ROSSI');
  expect(employees(bench)).toEqual([]);
  await replay(bench, '2 rejects');

  expect(employees(bench)).toEqual([
    [1014, 'ROSSI', 2300],
    [1015, 'KIM', 2150],
  ]);
  await expect(page.getByText('0 open of 3 rejects')).toBeVisible();
  await expect(bench.button('Replay all open…')).toBeDisabled();
});

const FROM_A_SERVER = [
  '0,D,901,D,2001,D,Smith, Jr.,D,CLERK,D,1800.00,D,10,D',
  '0,D,902,D,2002,D,Two\r\nlines,D,CLERK,D,1900.00,D,10,D',
  '3,D,903,D,2003,D,FLAGGED,D,CLERK,D,0.00,D,10,D',
  '7,D,904,D,2004,D,LOADED,D,CLERK,D,2100.00,D,10,D',
  '0,D,905,D,2005,D,CUT',
].join('\r\n');

test('a reject file that Portside did not write is read, and replayed', async ({ bench, page }) => {
  await bench.button('Rejects').click();
  await expect(page.getByText('No run here has rejected a row')).toBeVisible();
  await bench.drop('scd1_ins1.bad', FROM_A_SERVER);

  await expect(page.getByLabel('Target', { exact: true })).toHaveValue(/SCD1_INS$/);
  await expect(page.getByRole('columnheader', { name: 'ENAME' })).toBeVisible();
  await expect(page.getByRole('gridcell', { name: 'Smith, Jr.' })).toBeVisible();
  await causes(page).filter({ hasText: 'cannot be read' }).click();
  await expect(page.getByRole('gridcell', { name: 'Line 6 breaks off after 2 of 6 columns.' })).toBeVisible();

  await bench.button('Replay all open…').click();
  await expect(bench.dialog).toContainText('2 rejects would be replayed');
  await expect(bench.dialog.getByRole('listitem')).toContainText([
    'does not say whether',
    'committed',
    'cannot be read',
  ]);
  await bench.dialog.getByRole('combobox').selectOption('Insert them');
  await replay(bench, '3 rejects');

  expect(employees(bench)).toEqual([
    [2001, 'Smith, Jr.', 1800],
    [2002, 'Two\r\nlines', 1900],
    [2003, 'FLAGGED', 0],
  ]);
});

test('rejects go to the business, come back corrected, and leave as SQL', async ({ bench, page }) => {
  const saved = async (act) => {
    const [download] = await Promise.all([page.waitForEvent('download'), act()]);
    return readFileSync(await download.path(), 'utf8');
  };
  await bench.button('Rejects').waitFor();
  await bench.drop('scd1_ins1.bad', FROM_A_SERVER.split('\r\n')[0]);
  const csv = await saved(() => menu(bench, 'More', 'Export the open rejects'));

  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), menu(bench, 'More', 'Take corrections back')]);
  await chooser.setFiles({
    name: 'back.csv',
    mimeType: 'text/csv',
    buffer: Buffer.from(csv.replace('1800.00', '1800').replace('CLERK', 'ANALYST')),
  });
  await expect(bench.dialog).toContainText('1 reject changed, in 1 cell.');
  await bench.button('Close').click();

  await menu(bench, 'Change 1', 'Export for a server');
  expect(await saved(() => bench.button('Save').click())).toContain(
    "VALUES (901, 2001, 'Smith, Jr.', 'ANALYST', 1800.00, 10);",
  );
});
