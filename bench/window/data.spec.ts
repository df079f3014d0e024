import { join } from 'node:path';
import { openSqlite } from '../../src/engine/connectors/sqlite/driver';
import { needsBrowser, test } from '../../test/ui/fixtures';
import { afresh, employees, report, timed } from './timing';

needsBrowser();

const ROWS = 1_000_000;
const FIRST_ROW = 'main .ag-row[row-index="0"] .ag-cell';

async function browsing({ page }, place, name) {
  await page.keyboard.press('Alt+5');
  await page.getByLabel('Connection or directory').selectOption({ label: place });
  const choice = page.getByRole('option', { name, exact: true });
  await choice.waitFor();
  await page.waitForTimeout(1000);
  return timed(page, () => choice.click(), FIRST_ROW);
}

test('the first rows of a large table and of a large file appear', async ({ bench, root }) => {
  const database = openSqlite(join(root, 'Data/warehouse.db'));
  database.exec(`CREATE TABLE LARGE AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT ${ROWS})
    SELECT i AS EMPNO, 'NAME' || i AS ENAME, 'CLERK' AS JOB, 1000.5 + i % 9000 AS SAL, i % 40 AS DEPTNO FROM n`);
  database.close();
  bench.write('SrcFiles/large.csv', employees(ROWS));

  report('A table of a million rows', await afresh(bench, () => browsing(bench, 'TARGET', 'LARGE')), 500);
  report('A file of a million rows', await afresh(bench, () => browsing(bench, 'Source files', 'large.csv')), 500);
});
