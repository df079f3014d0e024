import { readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { portside } from '../../test/support/cli';
import { corpusExports, hasCorpus } from '../../test/support/corpus';
import { expect, needsBrowser, test } from '../../test/ui/fixtures';
import { Designer } from '../../test/ui/pages/designer';
import { afresh, employees, FRONT, opening, ROUNDS, report, timed } from './timing';

needsBrowser();

/** The mapping with the largest file. */
function largestMapping(root) {
  const paths = readdirSync(root, { recursive: true }).filter((path) => /[\\/]mappings[\\/].*\.yaml$/.test(path));
  const size = (path) => statSync(join(root, path)).size;
  return basename(paths.sort((a, b) => size(b) - size(a))[0], '.yaml');
}

const withPayroll = test.extend({
  root: async ({ root }, use) => {
    expect(portside(['import', ...corpusExports('exports/payroll'), '-w', root]).status).toBe(0);
    await use(root);
  },
});

withPayroll(
  'the largest real mapping opens laid out, and its problems follow an edit',
  async ({ bench, page, root }) => {
    test.skip(!hasCorpus);
    const name = largestMapping(root);
    await expect(page.getByRole('contentinfo')).toContainText(/\d+ warnings/);
    report(`Opening ${name}`, await afresh(bench, () => opening(bench, name)), 1500);

    const designer = new Designer(bench);
    await bench.button('Search the mapping').click();
    await designer.pick('IIF(');
    await designer.panel.getByRole('textbox', { name: /^Expression of/ }).click();
    await page.keyboard.press('ControlOrMeta+Home');
    const marking = [];
    for (let round = 0; round < ROUNDS; round++) {
      for (const key of [';', 'Backspace']) {
        await page.waitForTimeout(1000);
        marking.push(
          await timed(page, () => page.keyboard.press(key), `${FRONT} .box.selected .box-title .error`, key === ';'),
        );
      }
    }
    report('A problem marked or cleared', marking, 100);
  },
);

test('the first rows of a million appear', async ({ bench, page }) => {
  bench.write('SrcFiles/emp.csv', employees(1_000_000));
  const preview = () => timed(page, () => bench.select('EXP_FLAGS'), `${FRONT} .dock .ag-row[row-index="0"] button`);
  report('The preview of EXP_FLAGS', await afresh(bench, preview), 500);
});
