import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, needsBrowser, test } from './fixtures';
import { seedVariable } from './pages/data';
import { Designer } from './pages/designer';

needsBrowser();

const saved = (root, path) => expect.poll(() => readFileSync(join(root, 'Folders/Samples', path), 'utf8'));
const WORKFLOW = 'workflows/wf_stage_customers.yaml';
const STAGE = 'mappings/m_stage_customers.yaml';

test('boxes are moved, added, linked, copied and deleted from the keyboard, and each step is undone', async ({
  bench,
  root,
  page,
}) => {
  const designer = new Designer(bench);
  const { keyboard } = page;
  const place = () => bench.box('SQ_CUSTOMER').evaluate(({ style }) => style.transform);
  await bench.open('m_stage_customers');
  await bench.select('SQ_CUSTOMER');
  const first = await place();
  await keyboard.press('ArrowDown');
  await expect.poll(place).not.toBe(first);
  const second = await place();
  await designer.title('SQ_CUSTOMER').hover();
  await page.mouse.down();
  await page.mouse.move(500, 130, { steps: 3 });
  await page.mouse.up();
  await expect.poll(place).not.toBe(second);
  await keyboard.press('ControlOrMeta+z');
  await expect.poll(place).toBe(second);

  await keyboard.press('a');
  await designer.pick('Sorter');
  await expect(bench.box('SRT_STAGE_CUSTOMERS')).toBeVisible();
  await bench.select('SQ_CUSTOMER');
  await keyboard.press('l');
  await expect(bench.dialog.getByRole('listitem')).toHaveCount(6);
  await bench.expectAccessible();
  await bench.dialog.getByRole('button', { name: 'Link' }).press('Enter');
  await saved(root, STAGE).toContain('SQ_CUSTOMER.CITY -> SRT_STAGE_CUSTOMERS.CITY');
  await bench.select('SRT_STAGE_CUSTOMERS');
  await expect(designer.panel).toContainText('mark at least one port as a sort key');
  await keyboard.press('ControlOrMeta+c');
  await keyboard.press('ControlOrMeta+v');
  await expect(designer.port('SRT_STAGE_CUSTOMERS1.CITY')).toBeVisible();
  await keyboard.press('Delete');
  await expect(bench.box('SRT_STAGE_CUSTOMERS1')).toHaveCount(0);
  await keyboard.press('ControlOrMeta+z');
  await saved(root, STAGE).toContain('SRT_STAGE_CUSTOMERS1');

  await page.reload();
  await expect.poll(place).toBe(second);
});

test('a refused link says why, and a rename is followed downstream and into the session', async ({
  bench,
  root,
  page,
}) => {
  const designer = new Designer(bench);
  const assignment = 'preAssignments: [{ variable: $$NewParameter, value: $$Other }]';
  bench.replace(`Folders/Samples/${WORKFLOW}`, 'sourceConnection', `${assignment}\n    sourceConnection`);
  await page.setViewportSize({ width: 1920, height: 1080 });
  await bench.open('m_stage_customers');
  await designer.drag(designer.port('EXP_FULL_NAME.CITY'), designer.title('FIL_WASHINGTON'));
  await expect(designer.message).toContainText('would make a loop');

  await designer.port('SQ_CUSTOMER.CITY').click();
  await designer.row('CITY').getByText('CITY').dblclick();
  await page.keyboard.type('TOWN\n');
  await bench.button('Carry it downstream').click();
  await saved(root, STAGE).toContain("TOWN = 'WASHINGTON'");
  await designer.find('Stg_exp_customer.CITY');
  await page.keyboard.press('Delete');
  await saved(root, STAGE).not.toContain('Stg_exp_customer.CITY');
  await designer.rename('STAGED');
  await saved(root, WORKFLOW).toContain('{ name: STAGED, truncate: true }');

  await designer.show('Properties');
  await bench.button('Generate Update Override').click();
  await bench.button('Validate Update Override').click();
  await expect(designer.panel.getByRole('status')).toContainText('TARGET takes it');
  await designer.write('Pre SQL', 'DELETE FROM NOWHERE');
  await bench.button('Validate Pre SQL').click();
  await expect(designer.panel).toContainText('no such table: NOWHERE');
  await bench.expectAccessible();

  await bench.button('Properties of m_stage_customers').click();
  const values = seedVariable(root, ['wf_stage_customers', 'session', 's_m_stage_customers'], '$$NewParameter', 'Oslo');
  await designer.addRow('parameter', 'Town');
  await saved(root, STAGE).toContain('name: $$Town');
  await saved(root, WORKFLOW).toContain('variable: $$Town');
  await expect.poll(values).toEqual({ $$TOWN: 'Oslo' });
  await bench.expectAccessible();
  await page.keyboard.press('ControlOrMeta+z');
  await expect.poll(values).toEqual({ $$NEWPARAMETER: 'Oslo' });
});

test("a mapplet and a reusable transformation are made and used, and their users' links follow a port", async ({
  bench,
  root,
  page,
}) => {
  const designer = new Designer(bench);
  await designer.create('transformation', 'CT_TIDY', 'custom');
  await designer.addRow('port', 'WORD');
  await designer.show('Properties');
  await bench.button('Create the file from the ports').click();
  await expect(bench.editor).toContainText('WORD: string | null');
  await designer.create('mapplet', 'mplt_tidy');
  await designer.add('Input');
  await designer.addRow('port', 'CITY');
  await designer.add('CT_TIDY');
  await designer.link('IN_TIDY', 'CT_TIDY', { How: 'By position' });
  await designer.add('Output');
  await designer.link('CT_TIDY', 'OUT_TIDY');
  await saved(root, 'mapplets/mplt_tidy.yaml').toContain('group: OUT_TIDY, field: WORD');

  await bench.open('CT_TIDY');
  await designer.show('Ports');
  await designer.row('WORD').getByText('WORD').dblclick();
  await page.keyboard.type('TERM\n');
  await saved(root, 'mapplets/mplt_tidy.yaml').toContain('CT_TIDY.TERM -> OUT_TIDY.WORD');
  await bench.expectAccessible();

  await designer.create('function', 'TIDY');
  await designer.addRow('argument', 'WORD');
  await designer.write('Expression', 'UPPER(WORDS)');
  await expect(bench.editor).toContainText('There is no port WORDS');
});

test("a grid's first row takes the keys, however late the grid shows its columns", async ({ bench, root, page }) => {
  await page.evaluate(() => {
    const { remove } = DOMTokenList.prototype;
    DOMTokenList.prototype.remove = function (...names) {
      if (names.includes('ag-delay-render')) setTimeout(() => remove.apply(this, names), 1000);
      else remove.apply(this, names);
    };
  });
  const designer = new Designer(bench);
  await designer.create('function', 'TIDY');
  await designer.addRow('argument', 'WORD');
  await saved(root, 'functions/TIDY.yaml').toContain('WORD');
});

test('a Joiner, a Union and a Normalizer are set up in their own pages, and one is made reusable', async ({
  bench,
  root,
  page,
}) => {
  const designer = new Designer(bench);
  const { panel } = designer;
  await bench.open('m_stage_customers');
  await designer.add('EMP source');
  await designer.add('Joiner');
  await designer.link('SQ_EMP.EMPNO', 'JNR_STAGE_CUSTOMERS');
  await designer.link('SQ_CUSTOMER.CUSTOMER_ID', 'JNR_STAGE_CUSTOMERS');
  await designer.find('JNR_STAGE_CUSTOMERS');
  await bench.button('Add a comparison').click();
  await saved(root, STAGE).toContain('condition: CUSTOMER_ID = EMPNO');

  await designer.add('Union');
  await designer.link('JNR_STAGE_CUSTOMERS', 'UN_STAGE_CUSTOMERS');
  await designer.find('UN_STAGE_CUSTOMERS');
  await bench.button('Add a group').click();
  await expect(designer.port('UN_STAGE_CUSTOMERS.EMPNO3')).toBeVisible();

  await designer.add('Normalizer');
  await designer.addRow('field', 'SALES', '0', '4');
  await expect(designer.port('NRM_STAGE_CUSTOMERS.SALES_in4')).toBeVisible();
  await bench.expectAccessible();

  await bench.button('Make reusable').click();
  await expect(panel.getByRole('button', { name: 'NRM_STAGE_CUSTOMERS', exact: true })).toBeVisible();
  await saved(root, 'transformations/NRM_STAGE_CUSTOMERS.yaml').toContain('occurs: 4');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(bench.object('NRM_STAGE_CUSTOMERS')).toHaveCount(0);
  await saved(root, STAGE).toContain('occurs: 4');
});
