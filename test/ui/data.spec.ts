import { expect, needsBrowser, test } from './fixtures';
import { cell, query } from './pages/data';

needsBrowser();

async function ask(page, sql) {
  await page.getByRole('textbox', { name: 'Query' }).press('ControlOrMeta+a');
  await page.keyboard.insertText(sql);
  await page.keyboard.press('ControlOrMeta+Enter');
}

test('tables and files are browsed, and a query can be stopped and cannot write', async ({ bench, page, root }) => {
  const main = page.getByRole('main');
  await bench.button('Data').click();
  await page.getByRole('option', { name: 'SCD1', exact: true }).click();
  await expect(cell(page, 0, 2)).toHaveText('OKAFOR');
  await main.getByRole('columnheader', { name: 'SAL' }).getByText('SAL').click();
  await expect(cell(page, 0, 4)).toHaveText(`${query(root, 'select min(SAL) from SCD1')[0][0]}`);
  await bench.expectAccessible();

  await ask(page, 'delete from SCD1');
  await expect(main.getByRole('alert')).toContainText('not a SELECT');
  expect(query(root, 'select count(*) from SCD1')).toEqual([[9]]);
  await ask(page, 'with recursive n(i) as (select 1 union all select i + 1 from n) select max(i) from n');
  await bench.button('Stop reading').click();
  await expect(main.getByRole('alert')).toHaveText('It was stopped.');
  await ask(page, 'with recursive n(i) as (select 1 union all select i + 1 from n limit 20001) select i from n');
  await expect(main).toContainText('the first 20,000 rows');
  await bench.button('Read all rows').click();
  await expect(main).toContainText('20,001 rows');

  bench.write('SrcFiles/ragged.csv', 'ID;NAME\n1;Al\n2\n3;Cy\n');
  await page.getByLabel('Connection or directory').selectOption({ label: 'Source files' });
  await page.getByRole('option', { name: 'ragged.csv' }).click();
  await expect(cell(page, 0, 2)).toHaveText('Al');
  await expect(cell(page, 1, 3)).toContainText('The row has 1 field');
});

test("a stand-in's rows are made up, edited, pasted and undone", async ({ bench, page, root }) => {
  const { dialog } = bench;
  const stored = () => query(root, 'select * from ORDERS', '.portside/standins/TARGET.db');
  await bench.command('Connections');
  await bench.button('Test').click();
  await expect(dialog).toContainText('Connected to SQLite');
  await bench.expectAccessible();
  await dialog.getByLabel('URL').fill('');
  await bench.button('Save').click();

  await bench.button('Data').click();
  await bench.button('Make up rows').click();
  await dialog.getByLabel('For').selectOption('Samples/wf_employee_scd1');
  await bench.button('Make them').click();
  await expect(dialog).toContainText('TARGET.SCD1');
  await bench.button('Close').click();
  await expect(page.getByRole('option', { name: 'SCD1', exact: true })).toBeVisible();

  await bench.open('ORDERS target');
  await bench.button('Generate SQL').click();
  await bench.button('Create the table').click();
  await bench.button('Edit rows').click();
  await bench.button('Paste rows').click();
  await dialog.getByLabel('Rows', { exact: true }).fill('amount\torder id\n12,5\t1\n\t1\n');
  await bench.button('Add 2 rows').click();
  await bench.button('Save rows').click();
  await expect(page.getByRole('main').getByRole('alert')).toContainText('Row 2: UNIQUE');
  await bench.expectAccessible();

  await cell(page, 1, 0).dblclick();
  await page.keyboard.type('2\n');
  await cell(page, 1, 1).dblclick();
  await page.keyboard.type('""\n');
  await bench.button('Save rows').click();
  await expect(cell(page, 1, 1)).toHaveText('empty');
  expect(stored()).toEqual([
    [1, null, 12.5],
    [2, '', null],
  ]);
  await page.keyboard.press('ControlOrMeta+z');
  await expect.poll(stored).toEqual([]);
});

test('no part of a password that is typed or pasted into a URL is shown or saved', async ({ bench }) => {
  await bench.command('Connections');
  await bench.button('Add a connection').click();
  const url = bench.dialog.getByLabel('URL');
  for (const [typed, left] of [
    ['odbc:DSN=dw;PWD=hunter2', 'odbc:DSN=dw'],
    ['mysql://etl:a@b@127.0.0.1/dw', 'mysql://etl@127.0.0.1/dw'],
  ]) {
    await url.clear();
    await url.pressSequentially(typed);
    await url.blur();
    await expect(url).toHaveValue(left);
  }

  await bench.dialog.getByLabel('URL').fill('postgres://etl:hunter2@127.0.0.1/dw');
  await expect(bench.dialog.getByLabel('URL')).toHaveValue('postgres://etl@127.0.0.1/dw');
  await bench.button('Save').click();

  const settings = () => bench.file('portside.yaml');
  await expect.poll(settings).toContain('postgres://etl@127.0.0.1/dw');
  expect(settings()).not.toContain('hunter2');
});
