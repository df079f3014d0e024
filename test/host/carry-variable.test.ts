import { expect, test } from 'vitest';
import { carryVariable } from '../../src/engine/host/carry-variable';
import { withState } from '../../src/engine/state/open-state';
import { savedVariables, saveVariables } from '../../src/engine/state/saved-variables';
import { writeFiles } from '../support/scratch';
import { assign, copyMapping, copySession, flow, project } from '../support/workflow';

const idOf = (key) => ({ folder: 'F', kind: key.split('/')[0], name: key.split('/')[1] });

const rename = (workspace, key, inner) =>
  carryVariable(workspace, { id: idOf(key), inner, from: '$$Old', to: '$$New' });

/** Each saved value, after its owner and its name. */
const saved = (root) =>
  withState(root, (state) => state.prepare('SELECT * FROM variables ORDER BY 1, 2').raw().all()).map(
    ([owner, name, value]) => `${JSON.parse(owner).slice(1).join('/')} ${name}=${value}`,
  );

const variables = [{ name: '$$Old', type: 'integer', aggregation: 'count' }];
const counting = copyMapping('SETCOUNTVARIABLE($$Old)', { variables });
const counter = (boxes) =>
  flow(
    { add: assign({ $$Old: '$$Old + 1' }), ...boxes },
    { variables: [{ name: '$$Old', type: 'integer', persistent: true }] },
  );

test("a mapping's variable keeps its value in each session that runs it, and a namesake is left alone", async () => {
  const boxes = { s: copySession(), w: flow({ s_own: {} }), other: copySession({ mapping: 'm_other' }) };
  const objects = { ...counting, 'mapping/m_other': counting['mapping/m_copy'], 'session/s_own': copySession() };
  const { root, workspace, run } = project(counter(boxes), { objects, files: { 'SrcFiles/IN.csv': '1\n2\n' } });
  await run();
  await run({ name: 'm_copy' });

  rename(workspace, 'mapping/m_copy');

  expect(saved(root)).toEqual([
    'S_M_COPY/SESSION/S_M_COPY $$NEW=2',
    'WF/FLOW/ $$OLD=1',
    'WF/SESSION/OTHER $$OLD=2',
    'WF/SESSION/S $$NEW=2',
    'WF/SESSION/W/S_OWN $$NEW=2',
  ]);
});

test.each([
  ['workflow/wf', [], ['WF/FLOW/ $$NEW=1', 'WF/FLOW/OWN $$OLD=1', 'WF/FLOW/SHARED $$OLD=2']],
  ['workflow/wf', ['own'], ['WF/FLOW/ $$OLD=1', 'WF/FLOW/OWN $$NEW=1', 'WF/FLOW/SHARED $$OLD=2']],
  ['worklet/shared', [], ['WF/FLOW/ $$OLD=1', 'WF/FLOW/OWN $$OLD=1', 'WF/FLOW/SHARED $$NEW=2']],
])('the persistent variable of %s %j keeps its value', async (key, inner, values) => {
  const use = { kind: 'worklet', definition: 'shared' };
  const { root, workspace, run } = project(counter({ own: counter(), one: { use }, two: { use } }), {
    objects: { 'worklet/shared': counter() },
  });
  await run();

  rename(workspace, key, inner);

  expect(saved(root)).toEqual(values);
});

test("a mapplet's variable keeps its value in each instance, and takes none from a deleted one", () => {
  const instances = ['A', 'B'].map((name) => ({ name, kind: 'mapplet', definition: 'mp' }));
  const objects = { 'mapplet/mp': { variables }, 'mapping/m': { variables, instances } };
  const { root, workspace } = project(flow({ s: { mapping: 'm' } }), { objects });
  const owner = ['F', 'wf', 'session', 's'];
  const values = ['$$Old', 'A.$$Old', 'B.$$New'].map((name, index) => ({ name, value: `${index}` }));
  withState(root, (state) => saveVariables(state, owner, values));

  rename(workspace, 'mapplet/mp');

  expect(withState(root, (state) => savedVariables(state, owner))).toEqual({ $$OLD: '0', 'A.$$NEW': '1' });
});

test('a workflow that cannot be read is named, and the others are followed', async () => {
  const workflow = flow({ s: copySession() });
  const { root, workspace, run } = project(workflow, { objects: { ...counting, 'workflow/broken': workflow } });
  for (const name of ['broken', 'wf']) await run({ name });
  writeFiles(root, { 'Folders/F/workflows/broken.yaml': '[' });

  expect(() => rename(workspace, 'mapping/m_copy')).toThrow(/still be under the name \$\$Old.*broken.yaml/);
  expect(saved(root)).toEqual(['BROKEN/SESSION/S $$OLD=2', 'WF/SESSION/S $$NEW=2']);
});
