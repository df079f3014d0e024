import { WAITING, WAITING_FILE } from '../support/waiting-workflow';
import { expect, needsBrowser, test } from './fixtures';
import { seedVariable } from './pages/data';

needsBrowser();

const WORKFLOW = 'Folders/Samples/workflows/wf_employee_scd11.yaml';

async function addTask(bench, type, name) {
  await bench.button('Add a task').click();
  await bench.choose(type);
  await bench.tab('General');
  await bench.properties.getByLabel('Name', { exact: true }).fill(name);
  await bench.page.keyboard.press('Enter');
  await expect(bench.box(name)).toBeVisible();
}

async function centre(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

async function drag({ mouse }, from, to) {
  await mouse.move(...from);
  await mouse.down();
  await mouse.move(...to, { steps: 4 });
  await mouse.up();
}

test('a workflow with conditions is built for a mapping, and takes the right branch', async ({ bench, page, root }) => {
  const { properties, monitor } = bench;
  const values = seedVariable(root, ['wf_employee_scd11', 'session', 's_m_employee_scd1'], '$$Last', '7');
  await bench.command('Generate a session and a workflow');
  await properties.getByRole('group', { name: 'EMP', exact: true }).getByLabel('File name').fill('emp.csv');

  await addTask(bench, 'Email', 'eml_rejects');
  await bench.tab('Properties');
  await properties.getByLabel('To', { exact: true }).fill('etl@example.com');
  await bench.tab('Links');
  await properties.getByRole('textbox', { name: 'Condition from' }).fill('$s_m_employee_scd1.TgtFailedRows > 0');
  await bench.expectAccessible();
  await bench.select('s_m_employee_scd1');
  await addTask(bench, 'Control', 'ctl_nothing_read');
  await bench.tab('Links');
  await properties.getByRole('textbox', { name: 'Condition from' }).fill('$s_m_employee_scd1.SrcSuccessRows = 0');
  await bench.select('s_m_employee_scd1');
  await bench.tab('General');
  await properties.getByLabel('Name', { exact: true }).fill('s_load');
  await page.keyboard.press('Enter');
  await expect
    .poll(() => bench.file(WORKFLOW))
    .toContain('{ from: s_load, to: eml_rejects, condition: $s_load.TgtFailedRows > 0 }');
  await expect.poll(() => values(['wf_employee_scd11', 'session', 's_load'])).toEqual({ $$LAST: '7' });

  await bench.run();

  await expect(monitor.status).toHaveText('succeeded');
  await expect(monitor.task('s_load').getByRole('cell')).toContainText(['Succeeded', '14', '4', '3', '0', '1']);
  await expect(monitor.task('eml_rejects')).toContainText('Succeeded');
  await expect(monitor.task('ctl_nothing_read')).toContainText('Not started');
});

test("a session's own command and error limit are set in forms", async ({ bench }) => {
  const { properties } = bench;
  await bench.open('wf_employee_scd1');
  await bench.select('s_m_employee_scd1');
  await bench.expectAccessible();

  await bench.tab('Config');
  await properties.getByLabel('Stop on errors', { exact: true }).fill('3');
  await bench.tab('Components');
  await properties.getByRole('combobox', { name: 'Pre-session command' }).selectOption('Its own');
  await bench.grid('Commands').add('echo hello');

  await expect
    .poll(() => bench.file('Folders/Samples/workflows/wf_employee_scd1.yaml'))
    .toMatch(/stopOnErrors: 3.*preCommand:.*command: echo hello/s);
  await bench.expectAccessible();
});

test('tasks are linked, moved and deleted with the mouse, and a loop is refused', async ({ bench, page }) => {
  bench.write(WAITING_FILE, WAITING);
  await bench.object('wf_wait').click();
  await bench.select('Start');
  await addTask(bench, 'Decision', 'dec_go');
  async function link(from, to) {
    const grip = bench.box(from).locator('.link-grip');
    await grip.hover();
    await drag(page, await centre(grip), await centre(bench.box(to)));
  }

  await link('wait', 'dec_go');
  await expect.poll(() => bench.file(WAITING_FILE)).toContain('{ from: wait, to: dec_go }');
  await link('dec_go', 'wait');
  await expect(page.getByRole('alert')).toContainText('would make a loop');

  const [x, y] = await centre(bench.box('wait'));
  await drag(page, [x, y], [x, y + 160]);
  await expect.poll(() => bench.file(WAITING_FILE.replace('.yaml', '.layout.json'))).toContain('"wait"');
  expect((await centre(bench.box('wait')))[1]).toBeGreaterThan(y + 100);
  await bench.box('wait').getByRole('button').press('Delete');
  await expect.poll(() => bench.file(WAITING_FILE)).not.toMatch(/timer|(from|to): wait/);
  await page.keyboard.press('ControlOrMeta+z');
  await expect(bench.box('wait')).toContainText('Timer');
});

test('one use of a reusable session overrides it, and leaves it alone', async ({ bench }) => {
  const session = 'name: s_shared\nmapping: m_employee_scd1\n';
  bench.write('Folders/Samples/sessions/s_shared.yaml', session);
  bench.write(WAITING_FILE, WAITING);
  await bench.object('wf_wait').click();
  await bench.button('Add a task').click();
  await bench.choose('Reusable task');
  await bench.button('Add').click();

  await bench.properties
    .getByRole('group', { name: 'SCD1_UPD' })
    .getByLabel('Rows to update')
    .selectOption('Update else Insert');
  await bench.tab('Properties');
  await bench.properties.getByLabel('Treat source rows as').selectOption('Update');

  await expect
    .poll(() => bench.file(WAITING_FILE))
    .toMatch(/treatSourceRowsAs: update.*SCD1_UPD, updateAsUpdate: false, updateElseInsert: true/s);
  expect(bench.file('Folders/Samples/sessions/s_shared.yaml')).toBe(session);
  await bench.button('Revert Treat source rows as').click();
  await expect.poll(() => bench.file(WAITING_FILE)).not.toContain('treatSourceRowsAs');
});

test('a schedule that came switched on waits for its user, and a renamed variable keeps its value', async ({
  bench,
  root,
}) => {
  bench.write(
    WAITING_FILE,
    `${WAITING}schedule: {name: nightly, type: daily, start: '2999-01-01 02:00:00'}\nscheduleEnabled: true\n`,
  );
  await bench.object('wf_wait').click();
  await bench.tab('Schedule');
  await expect(bench.properties).toContainText('only once you switch it on');

  await bench.properties.getByLabel('Run', { exact: true }).selectOption('Weekly');
  await bench.properties.getByLabel('Fri', { exact: true }).check();
  await bench.properties.getByRole('switch').click();

  await expect(bench.properties).toContainText('Next run: 2999-01-04 02:00:00');
  await bench.expectAccessible();

  const values = seedVariable(root, ['wf_wait', 'flow', ''], '$$NewVariable', '7');
  await bench.tab('Variables');
  await bench.grid('Variables').add('Runs');
  await expect.poll(values).toEqual({ $$RUNS: '7' });
});

test('a dry run is marked and changes nothing, and the Run dialog remembers it', async ({ bench, page }) => {
  const { monitor, dialog } = bench;
  const updates = async () => (await monitor.grid('updated').cells('SAL')).flat();
  await expect(page.getByLabel('What to run').locator(':checked')).toHaveText('wf_employee_scd1');
  await bench.button('Run with options').click();
  await dialog.getByLabel('Clock').fill('2024-02-29 10:00:00');
  await dialog.getByLabel('Dry run').check();
  await bench.grid('Parameters', dialog).add('$$Password', 'hunter2');
  await bench.expectAccessible();
  await bench.button('Dry run').click();

  await expect(monitor.headline).toContainText('No target, sequence or variable was changed');
  await expect.poll(updates).toEqual(['5900.00 → 6250.00', '4800.00 → 5600.00', '2250.00']);
  await page.reload();
  await bench.button('Run with options').click();
  await expect(dialog.getByLabel('Clock')).toHaveValue('2024-02-29 10:00:00');
  await expect(dialog).toContainText('Type $$Password again');
  await bench.grid('Parameters', dialog).set(0, 1, 'hunter2');
  await dialog.getByLabel('Dry run').uncheck();
  await dialog.getByRole('button', { name: 'Run', exact: true }).click();

  await expect(monitor.headline).toContainText('Run 2');
  await expect.poll(updates).toEqual(['5900.00 → 6250.00', '4800.00 → 5600.00', '2250.00']);
  await page.getByLabel('Outcome').selectOption('Dry runs');
  await expect(monitor.history).toHaveText([/dry run #1/]);
});

test('a failed run is resumed, repeated, started from a task and charted', async ({ bench, page }) => {
  const { monitor } = bench;
  const rows = bench.file('SrcFiles/emp.csv');
  bench.replace('Folders/Samples/workflows/wf_employee_scd1.yaml', 'emp.csv', 'late.csv');
  await bench.run('wf_employee_scd1');
  await expect(monitor.status).toHaveText('failed');
  bench.write('SrcFiles/late.csv', rows);

  await bench.button('Resume').click();
  await expect(monitor.headline).toContainText(/succeeded.*resumes run 1/);
  await bench.button('Run again').click();
  await expect(monitor.headline).toContainText(/succeeded.*Run 3/);
  await bench.button('Start from s_m_employee_scd1').click();
  await bench.dialog.getByRole('button', { name: 'Run', exact: true }).click();
  await expect(monitor.headline).toContainText(/succeeded.*from s_m_employee_scd1/);

  await page.getByRole('tab', { name: 'Gantt chart' }).click();
  await expect(page.getByRole('img', { name: /^Succeeded, from/ })).toBeVisible();
  await bench.expectAccessible();
  await page.getByRole('tab', { name: 'Past runs' }).click();
  const bars = page.getByRole('figure', { name: 'Rows written' }).getByRole('button');
  await expect(bars.nth(1)).toHaveAccessibleName(/^Run 2.*: 7$/);
  await bench.expectAccessible();
  await bars.first().click();
  await expect(monitor.status).toHaveText('failed');
});

test("a session's SQL is validated, its pushdown explained, and its refusal names no flag", async ({ bench }) => {
  const { properties } = bench;
  const qualifier = properties.getByRole('group', { name: 'SQ_CUSTOMER' });
  await bench.open('wf_stage_customers');
  await bench.select('s_m_stage_customers');
  await qualifier.getByRole('button', { name: 'Override' }).click();
  await qualifier.getByRole('textbox', { name: 'Pre SQL' }).fill('DELETE FROM NOWHERE');
  await bench.button('Validate Pre SQL').click();
  await expect(qualifier.getByRole('status')).toContainText('no such table: NOWHERE');
  await bench.button('Revert Pre SQL').click();

  await bench.tab('Pushdown');
  await properties.getByLabel('Pushdown Optimization').selectOption('Full');
  await expect(properties).toContainText('the whole mapping runs in the database');
  await properties.getByRole('button', { name: 'SQL' }).click();
  await expect(properties.getByRole('code')).toContainText('INSERT INTO');
  await bench.expectAccessible();

  await bench.tab('Properties');
  await properties.getByLabel('Parameter Filename').fill('absent.par');
  await bench.run();
  await expect(bench.monitor.headline).toContainText('give another in Run with options, or choose Make up rows.');
});
