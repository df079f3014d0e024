import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { statePath } from '../../src/engine/state/open-state';
import { copyMapping, copySession, flow, project } from '../support/workflow';

async function runWith(name, value) {
  const variables = [{ name, type: 'string', precision: 99 }];
  const { root, run, read } = project(flow({ s: copySession() }), {
    objects: copyMapping(`LENGTH(${name})`, { variables }),
  });
  const summary = await run({ params: { [name]: value } });
  expect(read('TgtFiles/out.csv')).toBe(`${value.length}\n`.repeat(2));
  return { summary, kept: JSON.stringify(summary) + readFileSync(statePath(root), 'latin1') };
}

test.each([
  ['$$DbPassword', 'hunter2'],
  ['$$Url', 'postgres://etl:hunter2@db/dw'],
  ['$$Dsn', 'Uid=etl;Pwd=hunter2'],
])('the mapping parameter %s=%s is used, and neither reported nor stored', async (name, value) => {
  expect((await runWith(name, value)).kept).not.toContain('hunter2');
});

test.each(['CUST_KEY = 5', "PASSED='Y'"])('the condition %s is no secret, and is kept for a replay', async (value) => {
  const { summary } = await runWith('$$Filter', value);

  expect([summary.request.params, summary.sessions[0].variables]).toEqual([{ $$Filter: value }, { $$Filter: value }]);
});
