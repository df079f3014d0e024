import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { portside } from '../support/cli';
import { CORPUS, hasCorpus } from '../support/corpus';
import { WAITING, WAITING_FILE } from '../support/waiting-workflow';
import { expect, needsBrowser, test } from './fixtures';

needsBrowser();

const MAPPING = 'Folders/Samples/mappings/m_employee_scd1.yaml';

test('a selected port lights its path, and the panel shows its box', async ({ bench }) => {
  await bench.box('EXP_FLAGS').getByRole('option', { name: 'NEW_RECORD' }).click();

  await expect(bench.box('EMP').locator('.lit')).toHaveText(['EMPNO']);
  await expect(bench.box('LKP_SCD1').locator('.lit')).toHaveText(['EMPKEY', 'IN_EMPNO']);
  await expect(bench.properties.getByRole('textbox', { name: 'Expression of' })).toHaveText('ISNULL(EMPKEY)');
  await bench.page.keyboard.press('ArrowDown');
  await expect(bench.box('EMP').locator('.lit')).toHaveText(['EMPNO', 'JOB', 'SAL']);
  await bench.expectAccessible();

  await bench.select('LKP_SCD1');
  await bench.properties.getByRole('tab', { name: 'Properties' }).click();
  await expect(bench.properties.getByLabel('Lookup policy on multiple match')).toHaveValue('error');
  await bench.page.keyboard.press('Escape');
  await expect(bench.properties).toBeHidden();

  await bench.button('Fold all to icons').click();
  await expect(bench.editor.getByRole('listbox')).toHaveCount(0);
  await bench.box('EMP').getByRole('button').press('f');
  await expect(bench.editor.getByRole('listbox')).toHaveCount(1);
});

test('links end at their ports', async ({ bench }) => {
  const wires = bench.editor.locator('[data-id^="EMP"].react-flow__edge .wire');
  const port = (box, name) => bench.box(box).getByRole('option', { name }).boundingBox();
  async function gaps() {
    const [first, last] = [await port('EMP', 'EMPNO'), await port('SQ_EMP', 'DEPTNO')];
    const { left, top, right, bottom } = await wires.evaluate((path) => path.getBoundingClientRect().toJSON());
    return [
      left - first.x - first.width,
      top - first.y - first.height / 2,
      right - last.x,
      bottom - last.y - last.height / 2,
    ];
  }

  await expect.poll(async () => Math.max(...(await gaps()).map(Math.abs))).toBeLessThan(2);
});

test('the navigator searches, and opens objects from the keyboard', async ({ bench, page }) => {
  await page.getByLabel('Search objects').fill('scd1');
  await expect(bench.tree.locator('[aria-level="3"]')).toHaveText(['SCD1', 'm_employee_scd1', 'wf_employee_scd1']);
  for (const key of ['ArrowDown', 'Home', 'ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key);

  await expect(bench.editor.getByRole('row', { name: /EMPKEY/ })).toBeVisible();
  await bench.expectAccessible();
  await page.reload();
  const tabs = page.getByRole('tablist', { name: 'Open objects' });
  await expect(tabs.getByRole('tab', { selected: true })).toHaveText('SCD1');
  await page.keyboard.press('Alt+w');
  await expect(tabs.getByRole('tab')).toHaveText(['m_employee_scd1']);
});

test('a bad expression saved outside is marked, found from Problems, and refused by Run, and a broken file shows its line', async ({
  bench,
  page,
}) => {
  await bench.open('wf_stage_customers');
  bench.replace(MAPPING, 'expression: ISNULL(EMPKEY)', 'expression: ISNULL(EMPKY)');
  await expect(bench.object('m_employee_scd1').getByRole('img')).toHaveAccessibleName('1 error');

  await page.keyboard.press('ControlOrMeta+j');
  await page.getByRole('listbox', { name: 'Problems' }).getByRole('option').click();

  await expect(bench.box('EXP_FLAGS').getByRole('option', { selected: true })).toHaveText('NEW_RECORD');
  await expect(bench.properties.locator('.cm-lintRange-error')).toHaveText('EMPKY');
  await bench.expectAccessible();
  await bench.run('wf_employee_scd1');
  await expect(bench.dialog).toContainText('EMPKY');
  await bench.button('Close').click();

  bench.write(MAPPING, 'name: m_employee_scd1\nlinks: [oops]\n');

  await expect(bench.editor).toContainText('m_employee_scd1.yaml line 2');
  await bench.open('m_stage_customers');
  await expect(bench.box('CUSTOMER')).toBeVisible();
});

test('a worklet opens to show its own tasks', async ({ bench }) => {
  const outer = WAITING.replace('{name: wait, kind: task}', '{name: wait, kind: worklet}').replace(/.*timer.*\n/, '');
  bench.write(
    'Folders/Samples/worklets/wait.yaml',
    WAITING.replace('wf_wait', 'own').replaceAll('wait', 'pause').replace('own', 'wait'),
  );
  bench.write(WAITING_FILE, outer);
  await bench.object('wf_wait').click();
  await bench.select('wait');

  await bench.button('Show its tasks').click();
  await expect(bench.box('pause')).toContainText('Timer');
  await bench.button('Leave this worklet').click();
  await expect(bench.box('wait')).toContainText('Worklet');
});

test('a dropped export is imported, and edits are overwritten only on request', async ({ bench, root }) => {
  const file = join(root, '..', 'export.xml');
  expect(portside(['export', 'wf_stage_customers', '-o', file, '-w', root]).status).toBe(0);
  const xml = readFileSync(file, 'utf8').replace(/(<FOLDER[^>]* NAME ?=")Samples/, '$1Dropped');
  await expect(bench.tree).toBeVisible();

  await bench.drop('cut.xml', xml.slice(0, 900));
  await expect(bench.dialog).toContainText(/importedcut\.xml.* line \d+/);
  await bench.button('Close').click();

  await bench.drop('export.xml', xml);
  await expect(bench.dialog.getByRole('row', { name: 'Workflows' })).toContainText('1');
  await bench.expectAccessible();
  await bench.button('Close').click();
  await expect(bench.object('Dropped')).toBeVisible();

  const mapping = 'Folders/Dropped/mappings/m_stage_customers.yaml';
  bench.replace(mapping, "'WASHINGTON'", "'BOSTON'");
  await bench.drop('export.xml', xml);
  await expect(bench.dialog).toContainText('would overwrite your changes');
  expect(readFileSync(join(root, mapping), 'utf8')).toContain('BOSTON');
  await bench.button('Overwrite my changes').click();
  await expect(bench.dialog).toContainText('Imported export.xml');
  expect(readFileSync(join(root, mapping), 'utf8')).not.toContain('BOSTON');
});

test('a chosen payroll export opens, and its largest mapping draws only what is in view', async ({ bench }) => {
  test.skip(!hasCorpus);
  await bench.chooseExport(join(CORPUS, 'exports/payroll/CPM_CDC.xml'));
  await bench.button('Close').click();
  await bench.open('m_CPM_CDC_Load_CPM_CDC_Data_File');
  const ports = bench.editor.getByRole('listbox').first();

  await ports.press('End');

  await expect(ports.getByRole('option', { selected: true })).toBeInViewport();
  expect(await bench.editor.locator('.react-flow *').count()).toBeLessThan(1500);
});
