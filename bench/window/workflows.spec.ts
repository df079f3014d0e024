import { withState } from '../../src/engine/state/open-state';
import { portside } from '../../test/support/cli';
import { expect, needsBrowser, test } from '../../test/ui/fixtures';
import { afresh, FRONT, opening, ROUNDS, report, timed } from './timing';

needsBrowser();

const SESSIONS = 200;
const CHAINS = 10;
const RUNS = 200;

/** Sessions of the sample's mapping in chains side by side, each with a condition on the one before. */
function largeWorkflow() {
  const names = Array.from({ length: SESSIONS }, (_, index) => `s_${index}`);
  const linkTo = (to, index) => {
    const from = names[index - CHAINS];
    return from ? { from, to, condition: `$${from}.Status = SUCCEEDED` } : { from: 'Start', to };
  };
  const instances = [{ name: 'EMP', file: 'emp.csv' }];
  return JSON.stringify({
    name: 'wf_large',
    instances: [{ name: 'Start', kind: 'task' }, ...names.map((name) => ({ name }))],
    links: names.map(linkTo),
    tasks: [{ name: 'Start', type: 'start' }],
    sessions: names.map((name) => ({ name, mapping: 'm_employee_scd1', targetConnection: 'TARGET', instances })),
  });
}

test.beforeEach(({ bench }) => bench.write('Folders/Samples/workflows/wf_large.yaml', largeWorkflow()));

test('a large workflow opens laid out, and a session of it shows its form', async ({ bench, page }) => {
  report(`Opening a workflow of ${SESSIONS} sessions`, await afresh(bench, () => opening(bench, 'wf_large')), 1500);

  const selecting = [];
  for (let round = 0; round < ROUNDS; round++) {
    const name = `s_${round}`;
    await page.waitForTimeout(1000);
    selecting.push(await timed(page, () => bench.select(name), `${FRONT} [data-id="${name}"] .box.selected`));
    await expect(bench.properties).toContainText(name);
  }
  report("A session's form", selecting, 300);
});

test('the sample runs, and shows its rows', async ({ bench, page }) => {
  const running = async () => {
    await page.getByLabel('What to run').selectOption({ label: 'wf_employee_scd1' });
    const dry = () => page.keyboard.press('ControlOrMeta+Alt+Enter');
    return timed(page, dry, '[aria-label$=" inserted"] .ag-row[row-index="0"] .ag-cell');
  };
  report("From a dry run's start to the sample's rows", await afresh(bench, running), 1000);
});

test('the Monitor opens on a full history of a large workflow', async ({ bench, page, root }) => {
  const start = performance.now();
  expect(portside(['run', 'wf_large', '-w', root]).status).toBe(0);
  console.log(`A run of ${SESSIONS} sessions, on the command line: ${Math.round(performance.now() - start)} ms`);
  withState(root, (state) => {
    const again = state.prepare(`INSERT INTO runs (id, status, start_time, summary)
      SELECT @id, status, start_time, json_set(summary, '$.runId', CAST(@id AS INTEGER)) FROM runs WHERE id = 1`);
    for (let id = 2; id <= RUNS; id++) again.run({ id });
  });

  await page.addInitScript(() => {
    const look = () => {
      if (document.querySelector('.react-flow__node')) window.shownAt = performance.now();
      else requestAnimationFrame(look);
    };
    look();
  });
  const loading = [];
  const showing = await afresh(bench, async () => {
    loading.push(await page.evaluate(() => window.shownAt));
    return timed(page, () => bench.button('Monitor').click(), '[aria-label="Tasks"] tbody tr');
  });
  report(`The window's start, with ${RUNS} runs of it`, loading, 2000);
  report('The Monitor, on the latest of them', showing, 500);
});
