import { join } from 'node:path';
import { portside } from '../support/cli';
import { expect, needsBrowser, test } from './fixtures';
import { query } from './pages/data';
import { Designer } from './pages/designer';

needsBrowser();

const fromNothing = test.extend({
  root: async ({ root }, use) => {
    const empty = join(root, '..', 'empty');
    expect(portside(['init', '-w', empty])).toMatchObject({ status: 0 });
    await use(empty);
  },
});

async function run(bench, count) {
  await bench.run();
  await expect(bench.monitor.history).toHaveCount(count);
  await expect(bench.monitor.status).toContainText(/succeeded/i);
}

fromNothing('a type 1 dimension is built from an empty workspace, and run twice', async ({ bench, root, page }) => {
  const designer = new Designer(bench);
  await designer.create('source', 'EMP', 'Flat File');
  await designer.addRow('column', 'EMPNO', 'int');
  await designer.addRow('column', 'JOB');
  await bench.editor.getByLabel('The first row names the columns').check();
  await designer.create('target', 'SCD1');
  await designer.addRow('column', 'EMPKEY', 'bigint');
  await designer.addRow('column', 'EMPNO', 'int');
  await designer.addRow('column', 'JOB');
  await designer.row('EMPKEY').getByLabel('Primary key').click();
  bench.write('SrcFiles/EMP.csv', 'EMPNO,JOB\n1,CLERK\n2,ANALYST\n');

  await designer.create('mapping', 'm_scd1');
  await bench.object('EMP').dragTo(designer.canvas, { targetPosition: { x: 60, y: 100 } });
  await expect(designer.port('SQ_EMP.JOB')).toBeVisible();
  await bench.button('New Lookup').click();
  await designer.pick('SCD1');
  await expect(designer.port('LKP_SCD1.JOB')).toBeVisible();
  await designer.drag(designer.port('SQ_EMP.EMPNO'), designer.title('LKP_SCD1'));
  await bench.button('Add a comparison').click();
  await expect(designer.panel.getByLabel('Lookup column 1')).toHaveValue('EMPNO');
  await bench.expectAccessible();

  await designer.add('Router');
  await designer.link('SQ_EMP', 'RTR_SCD1');
  await designer.link('LKP_SCD1', 'RTR_SCD1');
  await designer.find('RTR_SCD1.JOB3');
  await designer.find('RTR_SCD1');
  await designer.write('Condition of NEWGROUP1', 'ISNULL(EMPKEY)');
  await expect(designer.panel.getByLabel('Sample value')).toHaveText('1');
  await bench.button('Add a group').click();
  await designer.write('Condition of NEWGROUP2', 'NOT ISNULL(EMPKEY) AND DECODE(JOB, JOB3, FALSE, TRUE)');
  await bench.expectAccessible();

  await designer.add('Update Strategy');
  await designer.write('Update Strategy Expression', 'DD_UPDATE');
  await designer.link('RTR_SCD1', 'UPD_SCD1', { 'From the group': 'NEWGROUP2' });
  await designer.add('SCD1 target', 'SCD1_UPD');
  await designer.link('UPD_SCD1', 'SCD1_UPD');
  await designer.add('SCD1 target', 'SCD1_INS');
  await designer.add('Sequence');
  await designer.link('SEQ_SCD1.NEXTVAL', 'SCD1_INS', { How: 'From a port down' });
  await designer.link('RTR_SCD1', 'SCD1_INS');
  await expect(page.getByRole('contentinfo')).toContainText('0 errors');

  await page.keyboard.press('Alt+g');
  await expect(bench.box('s_m_scd1')).toBeVisible();
  await run(bench, 1);
  bench.write('SrcFiles/EMP.csv', 'EMPNO,JOB\n1,MANAGER\n2,ANALYST\n3,\n');
  await run(bench, 2);

  expect(query(root, 'SELECT * FROM SCD1 ORDER BY EMPKEY', '.portside/standins/TARGET.db')).toEqual([
    [1, 1, 'MANAGER'],
    [2, 2, 'ANALYST'],
    [3, 3, null],
  ]);
});

test("Washington's customers are staged by a mapping that is dragged together", async ({ bench, root, page }) => {
  const designer = new Designer(bench);
  const { keyboard } = page;
  bench.write(
    'portside.yaml',
    `format: 1\nconnections:\n${['SOURCE', 'TARGET'].map((name) => `  - {name: ${name}, url: 'sqlite:Data/warehouse.db'}\n`).join('')}`,
  );
  await page.setViewportSize({ width: 1920, height: 1080 });
  await designer.create('mapping', 'm_washington');
  const dropAt = (item, x) => item.dragTo(designer.canvas, { targetPosition: { x, y: 140 } });
  await dropAt(bench.object('CUSTOMER'), 50);
  await expect(bench.box('SQ_CUSTOMER')).toBeVisible();
  await dropAt(bench.button('New Filter'), 450);
  await dropAt(bench.button('New Expression'), 660);
  await dropAt(bench.object('Stg_exp_customer'), 870);
  await expect(bench.box('Stg_exp_customer')).toBeVisible();
  for (const [from, to] of [
    ['SQ_CUSTOMER', 'FIL_WASHINGTON'],
    ['FIL_WASHINGTON', 'EXP_WASHINGTON'],
  ]) {
    await designer.port(`${from}.CUSTOMER_ID`).click();
    await designer.port(`${from}.POSTAL_CODE`).click({ modifiers: ['Shift'] });
    await designer.drag(designer.port(`${from}.CITY`), designer.title(to));
  }

  await designer.title('FIL_WASHINGTON').click();
  await designer.write('Filter Condition', 'CITTY');
  await expect(designer.panel.locator('.cm-lintRange-error')).toHaveText('CITTY');
  await expect(designer.title('FIL_WASHINGTON').getByRole('img')).toHaveAccessibleName('1 error');
  await keyboard.press('ControlOrMeta+a');
  await keyboard.type("CITY = 'WASHINGTON'");
  await expect(designer.title('FIL_WASHINGTON').getByRole('img')).toHaveCount(0);

  await designer.title('EXP_WASHINGTON').click();
  await designer.addRow('port', 'Full_Name', 'string', '60');
  await bench.button('Open the editor for Expression of Full_Name').click();
  await expect(designer.editor('Expression of Full_Name')).toBeFocused();
  await keyboard.type('conc');
  await page.getByRole('option', { name: 'CONCAT(first, second)', exact: true }).click();
  await bench.dialog.getByRole('option', { name: 'FIRST_NAME' }).click();
  await keyboard.type(', ');
  await expect(bench.dialog.locator('.signature b')).toHaveText('second');
  await bench.dialog.getByRole('option', { name: 'LAST_NAME' }).click();
  await expect(bench.dialog.getByLabel('Sample value')).toHaveText('AdaBrandt');
  await bench.expectAccessible();
  await keyboard.press('Escape');
  await bench.expectAccessible();

  await designer.port('EXP_WASHINGTON.CITY').click();
  await keyboard.press('ControlOrMeta+a');
  await designer.drag(designer.port('EXP_WASHINGTON.CITY'), designer.title('Stg_exp_customer'));
  await run(bench, 1);

  expect(query(root, 'SELECT CUSTOMER_ID, Full_Name FROM Stg_exp_customer')).toEqual([
    [1, 'AdaBrandt'],
    [3, 'ChloéMarchand'],
    [5, 'Whitlock'],
    [7, 'GusEllery'],
  ]);
});
