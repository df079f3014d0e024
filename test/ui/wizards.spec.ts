import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { workbook } from '../support/workbook';
import { expect, needsBrowser, test } from './fixtures';
import { query } from './pages/data';

needsBrowser();

const CUSTOMERS = `Customers, as of today

Customer No;Name;Zip;Balance;Since
1;Ada;02110;1.234,50;01/02/2024
2;Bo;60601;7,25;03/04/2024
`;

const PARTS = {
  About: [['Stock by month']],
  Jan: [
    ['ID', 'QTY'],
    [9, 9],
  ],
  Feb: [
    ['ID', 'QTY'],
    [1, 5],
    [2, 'n/a'],
    [3, 7],
  ],
  Mar: [],
};

test('a dropped file becomes a type 2 dimension, once its dates are settled, and is run', async ({
  bench,
  page,
  root,
}) => {
  const { dialog } = bench;
  await bench.button('Designer').waitFor();
  await bench.drop('customers.csv', CUSTOMERS);
  await expect(dialog.getByLabel('Delimiter')).toHaveValue(';');
  await expect(dialog.getByLabel('Title rows')).toHaveValue('2');
  await expect(dialog.getByLabel('Type of Zip')).toHaveValue('text');
  await expect(dialog.getByLabel('Findings')).toContainText('line 4, Since: "01/02/2024" may be');
  await expect(bench.button('Create')).toBeDisabled();
  await dialog.getByLabel('Make').selectOption('scd2');
  await bench.expectAccessible();

  await bench.button('DD/MM/YYYY').click();
  await dialog.getByRole('group', { name: 'Key' }).getByLabel('Customer_No').check();
  await bench.button('Create').click();
  await expect(dialog).toContainText(join('SrcFiles', 'customers.csv'));
  await bench.button('Run it now').click();

  await expect(page.getByRole('main')).toContainText('succeeded');
  expect(query(root, 'select Customer_No, Zip, Balance, Since, IS_CURRENT from CUSTOMERS')).toEqual([
    [1, '02110', 1234.5, '2024-02-01 00:00:00', 1],
    [2, '60601', 7.25, '2024-04-03 00:00:00', 1],
  ]);
});

test("a workbook's sheet becomes a source, which the load wizard then loads, and Undo takes the load back", async ({
  bench,
  page,
  root,
}) => {
  const { dialog } = bench;
  await bench.button('Designer').waitFor();
  await bench.drop('parts.xlsx', workbook(PARTS));
  await expect(dialog.getByLabel('Findings')).toContainText('"About" comes first');
  await dialog.getByLabel('Sheet').selectOption('Mar');
  await expect(dialog.getByRole('alert')).toContainText('"Mar" has no rows');
  await dialog.getByLabel('Sheet').selectOption('Feb');
  await expect(dialog.getByLabel('Findings')).toContainText('"n/a" is not a number');
  await dialog.getByLabel('Type of QTY').selectOption('number');
  await expect(dialog.getByLabel('Findings')).toBeHidden();
  await bench.button('Create').click();
  await expect(page.getByRole('tab', { name: 'parts', selected: true })).toBeVisible();

  await bench.command('Type 1 dimension wizard');
  await dialog.getByRole('group', { name: 'Key' }).getByLabel('ID').check();
  await bench.expectAccessible();
  await bench.button('Create').click();
  await bench.button('Run it now').click();
  await expect(page.getByRole('main')).toContainText('1 rejected row');
  await expect(page.getByRole('main')).toContainText('succeeded');
  expect(query(root, 'select ID, QTY from DIM_parts')).toEqual([
    [1, 5],
    [3, 7],
  ]);

  await page.keyboard.press('ControlOrMeta+z');
  await expect(page.getByLabel('What to run')).not.toContainText('wf_DIM_parts');
});

test('definitions come from a pasted statement and from a table, and one is made into a table', async ({
  bench,
  page,
  root,
}) => {
  const { dialog } = bench;
  await bench.command('Import definitions from CREATE TABLE');
  await dialog
    .getByLabel('CREATE TABLE statements')
    .fill('CREATE TABLE hr.DEPT (NO NUMBER(2) PRIMARY KEY, NAME VARCHAR2(14 BYTE)) PCTFREE 10');
  await expect(dialog.getByLabel('Database type')).toHaveValue('Oracle');
  await dialog.getByLabel('Import as').selectOption('target');
  await bench.expectAccessible();
  await bench.button('Import').click();

  await bench.button('Generate SQL').click();
  await dialog.getByLabel('Connection').selectOption('');
  await expect(dialog.getByLabel('Statement')).toHaveValue(
    'CREATE TABLE DEPT (\n  NO NUMBER(2) NOT NULL,\n  NAME VARCHAR2(14),\n  PRIMARY KEY (NO)\n)',
  );
  await dialog.getByLabel('Connection').selectOption('TARGET');
  await bench.expectAccessible();
  await bench.button('Create the table').click();
  await expect(page.getByRole('region', { name: 'DEPT' })).toContainText('0 rows');

  await bench.button('Import its definition').click();
  await expect(dialog.getByLabel('DEPT')).toBeChecked();
  await bench.expectAccessible();
  await bench.button('Import 1 table').click();
  await expect(dialog).toBeHidden();
  expect(readFileSync(join(root, 'Folders/Samples/sources/TARGET.DEPT.yaml'), 'utf8')).toContain(
    '{ name: NAME, type: varchar, precision: 14 }',
  );
});
