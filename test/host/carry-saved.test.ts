import { expect, test } from 'vitest';
import { carrySaved } from '../../src/engine/host/carry-saved';
import { withState } from '../../src/engine/state/open-state';
import { saveVariables } from '../../src/engine/state/saved-variables';
import { writeFiles } from '../support/scratch';
import { assign, copyMapping, copySession, flow, project } from '../support/workflow';

const idOf = (key) => ({ folder: 'F', kind: key.split('/')[0], name: key.split('/')[1] });

const rename = (workspace, key, inner) =>
  carrySaved(workspace, { id: idOf(key), inner, part: 'variable', from: '$$Old', to: '$$New' });

/** Each saved value, after its owner and its name. */
const saved = (root) =>
  withState(root, (state) => state.prepare('SELECT * FROM variables').raw().all())
    .map(([owner, name, value]) => `${JSON.parse(owner).slice(1).join('/')} ${name}=${value}`)
    .sort();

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
  ['workflow/wf', [], ['WF/FLOW/ $$NEW=1', 'WF/FLOW//OWN $$OLD=1', 'WF/FLOW/SHARED $$OLD=2']],
  ['workflow/wf', ['own'], ['WF/FLOW/ $$OLD=1', 'WF/FLOW//OWN $$NEW=1', 'WF/FLOW/SHARED $$OLD=2']],
  ['worklet/shared', [], ['WF/FLOW/ $$OLD=1', 'WF/FLOW//OWN $$OLD=1', 'WF/FLOW/SHARED $$NEW=2']],
])('the persistent variable of %s %j keeps its value', async (key, inner, values) => {
  const use = { kind: 'worklet', definition: 'shared' };
  const { root, workspace, run } = project(counter({ own: counter(), one: { use }, two: { use } }), {
    objects: { 'worklet/shared': counter() },
  });
  await run();

  rename(workspace, key, inner);

  expect(saved(root)).toEqual(values);
});

/** The session `s` has run the mapplet `mp`, whose box is called A. */
async function mappletRun() {
  const N = { name: 'N', type: 'integer', precision: 10 };
  const V = { name: 'V', type: 'string', precision: 100 };
  const mapplet = {
    variables,
    transformations: [
      { name: 'I', type: 'mapplet-input', ports: [{ ...N, direction: 'output' }] },
      counting['mapping/m_copy'].transformations[1],
      { name: 'O', type: 'mapplet-output', ports: [{ ...V, direction: 'input' }] },
    ],
    ports: [
      { ...N, direction: 'input', group: 'I' },
      { ...V, direction: 'output', group: 'O' },
    ],
    links: ['I.N -> EXP.N', 'EXP.V -> O.V'],
  };
  const { instances, transformations } = counting['mapping/m_copy'];
  const mapping = {
    variables,
    instances: [...instances, { name: 'A', kind: 'mapplet', definition: 'mp' }],
    transformations: transformations.slice(0, 1),
    links: ['IN.N -> SQ.N', 'SQ.N -> A.N', 'A.V -> OUT.V'],
  };
  const objects = { ...counting, 'mapplet/mp': mapplet, 'mapping/m_copy': mapping };
  const made = project(flow({ s: copySession() }), { objects });
  await made.run();
  return made;
}

test("a mapplet's variable keeps its value, and takes none from a deleted one", async () => {
  const { root, workspace } = await mappletRun();
  withState(root, (state) => saveVariables(state, ['F', 'wf', 'session', 's'], [{ name: 'mp.$$New', value: '9' }]));

  rename(workspace, 'mapplet/mp');

  expect(saved(root)).toEqual(['WF/SESSION/S $$OLD=0', 'WF/SESSION/S MP.$$NEW=2']);
});

test('a renamed mapplet keeps its values, and so does one whose rename is undone', async () => {
  const { root, workspace } = await mappletRun();

  carrySaved(workspace, { id: idOf('mapplet/next'), from: 'mp', to: 'next' });
  expect(saved(root)).toEqual(['WF/SESSION/S $$OLD=0', 'WF/SESSION/S NEXT.$$OLD=2']);
  carrySaved(workspace, { id: idOf('mapplet/mp'), from: 'next', to: 'mp' });
  expect(saved(root)).toEqual(['WF/SESSION/S $$OLD=0', 'WF/SESSION/S MP.$$OLD=2']);
});

test.each([
  ['worklet/shared', 'box', 's', ['FLOW//OWN', 'FLOW/SHARED', 'SESSION/ONE/X', 'SESSION/OWN/S', 'SESSION/TWO/X']],
  ['workflow/wf', 'box', 'one', ['FLOW//OWN', 'FLOW/SHARED', 'SESSION/OWN/S', 'SESSION/TWO/S', 'SESSION/X/S']],
  ['workflow/wf', 'worklet', 'own', ['FLOW//X', 'FLOW/SHARED', 'SESSION/ONE/S', 'SESSION/OWN/S', 'SESSION/TWO/S']],
  ['worklet/x', undefined, 'shared', ['FLOW//OWN', 'FLOW/X', 'SESSION/ONE/S', 'SESSION/OWN/S', 'SESSION/TWO/S']],
])('values follow a rename in %s of the %s %s', async (key, part, from, owners) => {
  const use = { kind: 'worklet', definition: 'shared' };
  const worklet = counter({ s: copySession() });
  const { root, workspace, run } = project(flow({ own: worklet, one: { use }, two: { use } }), {
    objects: { ...counting, 'worklet/shared': worklet },
  });
  await run();

  carrySaved(workspace, { id: idOf(key), part, from, to: 'x' });

  expect(saved(root).map((line) => /^WF\/(\S+)/.exec(line)[1])).toEqual(owners);
});

test('worklets of one name in two others have values of their own, also through a rename', async () => {
  const inner = (step) => flow({ load: counter({ more: assign({ $$Old: `$$Old + ${step}` }) }) });
  const { root, workspace, run } = project(flow({ a: inner(10), b: inner(20) }));
  await run();
  await run();

  carrySaved(workspace, { id: idOf('workflow/wf'), inner: ['a'], part: 'worklet', from: 'load', to: 'x' });

  expect(saved(root)).toEqual(['WF/FLOW//A/X $$OLD=22', 'WF/FLOW//B/LOAD $$OLD=42']);
});

test('a workflow that cannot be read is named, and the others are followed', async () => {
  const workflow = flow({ s: copySession() });
  const { root, workspace, run } = project(workflow, { objects: { ...counting, 'workflow/broken': workflow } });
  for (const name of ['broken', 'wf']) await run({ name });
  writeFiles(root, { 'Folders/F/workflows/broken.yaml': '[' });

  expect(() => rename(workspace, 'mapping/m_copy')).toThrow(/still be under the name \$\$Old.*broken.yaml/);
  expect(saved(root)).toEqual(['BROKEN/SESSION/S $$OLD=2', 'WF/SESSION/S $$NEW=2']);
});
