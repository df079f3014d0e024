import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { portside } from '../support/cli';
import { CORPUS, hasCorpus } from '../support/corpus';
import { expect, needsBrowser, test } from './fixtures';
import { seedVariable } from './pages/data';

needsBrowser();

const TARGET = 'Folders/Samples/targets/SCD1.yaml';
const MAPPING = 'Folders/Samples/mappings/m_employee_scd1.yaml';
const TEST = 'Folders/Samples/tests/employee_changes.yaml';
const WORKFLOW = 'Folders/Samples/workflows/wf_employee_scd1.yaml';

/** Imports an export, and changes one session of the workflow that opens. */
async function editAndUndo(bench, path) {
  await bench.chooseExport(path);
  await expect(bench.dialog.getByRole('region', { name: 'What will run' })).toContainText(/ (will|cannot) run/);
  await bench.button('Close').click();
  const before = await bench.export();
  await bench.expectAccessible();
  await bench.button('Close').click();

  await bench.editor
    .getByRole('button', { name: /^s_.* Session/ })
    .first()
    .press('Enter');
  await bench.tab('Properties');
  await bench.properties.getByLabel('Commit Interval', { exact: true }).fill('4321');
  await bench.page.keyboard.press('Enter');
  const edited = await bench.export();
  await bench.button('Close').click();
  const lines = new Set(before.split('\n'));
  expect(edited.split('\n').filter((line) => !lines.has(line))).toEqual([
    expect.stringMatching(/"Commit Interval" VALUE ?="4321"/),
  ]);

  await bench.command('Undo');
  expect(await bench.export()).toBe(before);
  return before;
}

test('an export is imported, edited, undone and exported as it came', async ({ bench, root }) => {
  const file = join(root, '..', 'export.xml');
  expect(portside(['export', 'wf_stage_customers', '-o', file, '-w', root]).status).toBe(0);
  const xml = readFileSync(file, 'latin1').replace(/(<FOLDER[^>]* NAME ?=")Samples/, '$1Dropped');
  writeFileSync(file, xml, 'latin1');

  expect(await editAndUndo(bench, file)).toBe(xml);
});

test('so is a real workflow', async ({ bench }) => {
  test.skip(!hasCorpus);
  await editAndUndo(bench, join(CORPUS, 'exports/payroll/CPM_CDC.xml'));
});

test('columns and keys are edited in a grid, and a renamed column keeps its links and tests', async ({
  bench,
  page,
}) => {
  const before = bench.file(TARGET);
  await bench.open('SCD1 target');
  const columns = bench.grid('Columns');

  await columns.add('REGION', 'char', '2');
  await columns.cell(6, 4).getByRole('checkbox').click();
  await expect
    .poll(() => bench.file(TARGET))
    .toContain('{ name: REGION, type: char, precision: 2, primaryKey: true, notNull: true }');
  await columns.set(2, 0, 'empno');
  await expect(columns.region.getByRole('alert')).toHaveText('The name empno is taken.');
  await columns.set(2, 0, 'SURNAME');
  await expect.poll(() => bench.file(MAPPING)).toMatch(/-> SCD1_INS\.SURNAME/);
  await expect.poll(() => bench.file(TEST)).toMatch(/EMPNO: 1, ENAME: SAME.*EMPKEY: 1, SURNAME: SAME/s);
  await bench.expectAccessible();

  for (let step = 0; step < 6; step++) await page.keyboard.press('ControlOrMeta+z');
  await expect.poll(() => bench.file(TARGET)).toBe(before);
  expect(bench.file(MAPPING) + bench.file(TEST)).not.toContain('SURNAME');
  await page.keyboard.press('ControlOrMeta+Shift+z');
  await expect(columns.cell(6, 0)).toHaveText('NEWFIELD');
});

test('closing the window in mid-edit loses nothing', async ({ bench, page }) => {
  await bench.open('SCD1 target');
  await bench.editor.getByLabel('Description', { exact: true }).fill('Typed just now');
  await bench.grid('Columns').cell(2, 2).dblclick();
  await bench.grid('Columns').region.locator('input:focus').fill('77');

  await page.close({ runBeforeUnload: true });

  await expect.poll(() => bench.file(TARGET)).toMatch(/Typed just now.*name: ENAME, type: \w+, precision: 77/s);
});

test('an edit made while the host is away is saved later, unless the file has changed too', async ({ bench, page }) => {
  let isCut = false;
  await page.routeWebSocket(/socket/, (socket) => {
    const host = socket.connectToServer();
    socket.onMessage((message) => isCut || host.send(message));
  });
  async function editWhileCut(text) {
    await page.reload();
    await bench.open('SCD1 target');
    const description = bench.editor.getByLabel('Description', { exact: true });
    await description.waitFor();
    isCut = true;
    await description.fill(text);
    const url = page.url();
    await page.goto('about:blank');
    isCut = false;
    expect(bench.file(TARGET)).not.toContain(text);
    return () => page.goto(url);
  }

  await (await editWhileCut('First'))();
  await expect.poll(() => bench.file(TARGET)).toContain('description: First');

  const reopen = await editWhileCut('Mine');
  bench.replace(TARGET, 'First', 'Theirs');
  await reopen();
  await expect(page.getByRole('alert')).toContainText('SCD1 is not saved');
  expect(bench.file(TARGET)).toContain('Theirs');
  await bench.expectAccessible();
  await bench.button('Keep mine').click();
  await expect.poll(() => bench.file(TARGET)).toContain('description: Mine');
});

test('a broken file shows its line at the start, the rest opens, and mending it brings it back', async ({
  bench,
  page,
}) => {
  const whole = bench.file(TARGET);
  bench.write(TARGET, 'name: SCD1\ncolumns:\n  - { name: A\n');
  await page.reload();

  await bench.open('SCD1 target');
  await expect(bench.editor).toContainText(/SCD1\.yaml line [34]/);
  await expect(bench.editor.locator('code')).toContainText('- { name: A');
  await bench.expectAccessible();
  await bench.run('wf_stage_customers');
  await expect(bench.monitor.status).toHaveText('succeeded');
  bench.write(TARGET, whole);
  await bench.open('SCD1 target');
  await expect(bench.grid('Columns').cell(0, 0)).toHaveText('EMPKEY');

  bench.write('portside.yaml', 'format: 1\nconections: []\n');
  await page.reload();
  await expect(page.getByRole('alert')).toContainText('portside.yaml line 2');
  await expect(bench.grid('Columns').cell(0, 0)).toHaveText('EMPKEY');
});

test('the navigator renames, copies and deletes, and each is undone', async ({ bench, page, root }) => {
  const values = seedVariable(root, ['s_m_employee_scd1', 'session', 's_m_employee_scd1'], '$$Last', '7');
  const before = [MAPPING, WORKFLOW].map((name) => bench.file(name));
  await bench.object('m_employee_scd1').click({ button: 'right' });
  await bench.expectAccessible();
  await bench.choose('Where is it used');
  await expect(bench.dialog.getByRole('listitem')).toHaveText([/^wf_employee_scd1.*at s_m_employee_scd1$/]);
  await bench.button('Close').click();

  await bench.tree.press('F2');
  await bench.dialog.getByLabel('Name').fill('m_staff');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('tab', { name: 'm_staff', selected: true })).toBeVisible();
  await expect.poll(() => bench.file(WORKFLOW)).toContain('mapping: m_staff');
  await expect.poll(() => values(['s_m_staff', 'session', 's_m_staff'])).toEqual({ $$LAST: '7' });
  await expect(bench.dialog).toBeHidden();
  await bench.command('Duplicate the object');
  await bench.dialog.getByRole('button', { name: 'Duplicate', exact: true }).click();
  await expect(page.getByRole('tab', { name: 'm_staff1', selected: true })).toBeVisible();
  await bench.command('Delete the object');
  await bench.dialog.getByRole('button', { name: 'Delete', exact: true }).click();
  await expect(bench.object('m_staff1')).toBeHidden();

  await page.keyboard.press('ControlOrMeta+z');
  await expect(bench.object('m_staff1')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+z');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(bench.tree.getByRole('treeitem', { name: 'm_staff' })).toHaveCount(0);
  await expect.poll(() => [MAPPING, WORKFLOW].map((name) => bench.file(name))).toEqual(before);
});

test('a new workspace opens, takes settings and objects, and leads back to the recent one', async ({
  bench,
  page,
  root,
}) => {
  const other = join(root, '..', 'other');
  await bench.button('Menu').click();
  await bench.choose('New workspace');
  await bench.dialog.getByLabel('Folder').fill(other);
  await bench.button('Create').click();
  await expect(page.getByText('This workspace is empty')).toBeVisible();

  await bench.command('Workspace settings');
  await bench.dialog.getByLabel('Source files').fill('Inbox');
  await bench.grid('Built-in values', bench.dialog).add('$PMRepositoryUserName', 'etl');
  await bench.grid('Built-in values', bench.dialog).cell(0, 1).dblclick();
  await page.keyboard.type('dropped');
  await page.keyboard.press('Escape');
  await bench.expectAccessible();
  await bench.button('Save').click();
  await expect
    .poll(() => bench.file('../other/portside.yaml'))
    .toMatch(/source: Inbox.*\$PMRepositoryUserName: etl\n/s);
  await bench.button('New object').click();
  await bench.dialog.getByLabel('Kind').selectOption('Workflow');
  await bench.button('Create').click();
  await expect(bench.box('Start')).toBeVisible();
  expect(existsSync(join(other, 'Folders/Main/workflows/wf_new.yaml'))).toBe(true);

  await bench.command('Open a workspace');
  await bench.button(root).click();
  await expect(bench.object('m_employee_scd1')).toBeVisible();
});
