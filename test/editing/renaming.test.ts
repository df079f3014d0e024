import { expect, test } from 'vitest';
import { carryDatatype, carryName } from '../../src/engine/editing/carry-downstream';
import { copyBoxes, pasteBoxes, removeBoxes } from '../../src/engine/editing/clipboard';
import { diagram } from '../../src/engine/editing/diagram';
import { renamePort, setPort } from '../../src/engine/editing/edit-ports';
import { followInstance, followMappingVariable } from '../../src/engine/editing/follow-instance';
import { renameInstance, renameVariable } from '../../src/engine/editing/rename';
import { renameInTransformation } from '../../src/engine/editing/replace-transformation';
import { sessionSchema } from '../../src/engine/model/session';
import { workflowSchema } from '../../src/engine/model/workflow';
import { router } from '../support/design';
import { Draft } from './draft';

const columns = 'ID integer; LOWER string(9)';
const LABEL = "LOWER(lower) || ' LOWER ' || :LKP.LKP(ID) || $$End -- LOWER";
const spec = {
  sources: { S: { columns, rows: [[1, 'ANN']], qualifier: { filter: "'$$End' = '!'" } } },
  targets: { T: { columns: `${columns}; LABEL string(30)` } },
  tables: { CITY: { columns: 'ID integer; NAME string(9)', rows: [[1, 'Oslo']] } },
  variables: [{ name: '$$End', type: 'string', initial: '!' }],
  loadOrder: [['T']],
  transformations: {
    LKP: {
      type: 'lookup',
      table: 'CITY',
      condition: 'ID = IN_ID',
      ports: 'ID integer lookup; NAME string(9) return; IN_ID integer in',
    },
    EXP: { type: 'expression', ports: `${columns}; LABEL string(30) = ${LABEL}` },
    RTR: router(`${columns}; LABEL string(30)`, { KEPT: "LOWER = 'ANN'" }),
  },
  links: ['SQ_S -> EXP -> RTR', 'RTR:KEPT -> T'],
};
const ROWS = [[1, 'ANN', 'ann LOWER Oslo!']];

const portRename = (instance, old, name) => (flow) =>
  renameInTransformation(flow, instance, (each) => renamePort(each, old, name));
const label = (draft, name = 'EXP') => draft.node(name).ports[2].expression;

test('a renamed port is followed in expressions, but not in strings, comments or the names of functions', async () => {
  const draft = new Draft(spec).do(portRename('EXP', 'LOWER', 'WHO')).do(portRename('LKP', 'IN_ID', 'WANTED'));

  expect(label(draft)).toBe("LOWER(WHO) || ' LOWER ' || :LKP.LKP(ID) || $$End -- LOWER");
  expect(await draft.table()).toEqual(ROWS);
});

test('a name that is taken, reserved or unreadable is refused', () => {
  const draft = new Draft(spec);

  expect(() => draft.do(portRename('EXP', 'LOWER', 'id'))).toThrow('taken');
  expect(() => draft.do(portRename('EXP', 'LOWER', 'and'))).toThrow('a word of the expression language');
  expect(() => renameInstance(draft.flow, draft.node('EXP'), 'A.B')).toThrow('begins with a letter');
  expect(() => renameInstance(draft.flow, draft.node('EXP'), 't')).toThrow('taken');
});

test("a name is carried downstream, through a Router's groups and as far as the target", async () => {
  const draft = new Draft(spec).do(portRename('SQ_S', 'LOWER', 'WHO'));
  const carry = carryName(draft.flow, { instance: 'SQ_S', port: 'WHO' }, 'LOWER');

  expect(carry.count).toBe(2);
  expect(draft.do(carry.apply).links('T')).toContain('RTR.WHO_KEPT LOWER');
  expect(await draft.table()).toEqual(ROWS);
});

test('a datatype is carried downstream, and stops at a port that converts on purpose', () => {
  const widen = (draft) => {
    draft.change('SQ_S', (old) => setPort(old, 'ID', { type: 'bigint' }));
    draft.do(carryDatatype(draft.flow, 'SQ_S', draft.node('SQ_S').ports[0], 'integer').apply);
    return [draft.node('EXP').ports[0].type, draft.node('RTR').ports[3].type];
  };

  expect(widen(new Draft(spec))).toEqual(['bigint', 'bigint']);
  expect(widen(new Draft(spec).change('EXP', (old) => setPort(old, 'ID', { type: 'string' })))).toEqual([
    'string',
    'integer',
  ]);
});

test('renamed instances and variables are followed in links, calls, SQL and the load order', async () => {
  const draft = new Draft(spec);
  for (const name of ['S', 'LKP', 'EXP', 'T']) draft.do((flow) => renameInstance(flow, draft.node(name), `${name}2`));
  draft.do((flow) => renameVariable(flow, '$$End', 'Last'));

  expect(label(draft, 'EXP2')).toContain(':LKP.LKP2(ID) || $$Last');
  expect(draft.flow.loadOrder).toEqual([['T2']]);
  expect(await draft.table()).toEqual(ROWS);
});

test("a workflow's sessions keep their settings with a renamed instance, and other mappings' sessions are left", () => {
  const instances = [{ name: 'm' }, { name: 'M.INNER' }, { name: 'M2' }];
  const workflow = workflowSchema.parse({
    name: 'wf',
    instances: [{ name: 'use', definition: 'shared', instances }],
    sessions: ['m_test', 'm_other'].map((mapping) => ({ name: `s_${mapping}`, mapping, instances })),
  });

  followInstance(workflow, { mappings: ['m_test'], sessions: ['shared'], from: 'M', to: 'N' });

  expect([...workflow.instances, ...workflow.sessions].map((each) => each.instances.map(({ name }) => name))).toEqual([
    ['N', 'N.INNER', 'M2'],
    ['N', 'N.INNER', 'M2'],
    ['m', 'M.INNER', 'M2'],
  ]);
});

test('pasted boxes get free names, link and call each other, and bring their variables', async () => {
  const draft = new Draft(spec);
  const { nodes } = diagram(draft.flow, draft.library);
  const text = copyBoxes(draft.flow, nodes);

  expect(await draft.do((flow) => pasteBoxes(flow, text)).table()).toEqual([...ROWS, ...ROWS]);
  expect(label(draft, 'EXP1')).toContain(':LKP.LKP1(ID)');
  expect(await draft.do((flow) => removeBoxes(flow, nodes)).table()).toEqual(ROWS);
  expect(draft.flow.loadOrder).toEqual([]);
  expect(pasteBoxes({ ...draft.flow, variables: [] }, text).variables).toMatchObject(spec.variables);
  expect(() => pasteBoxes(draft.flow, '{"name": 5}')).toThrow('The clipboard holds no boxes');
});

test("a source that shares a target's name is a box of its own", () => {
  const draft = new Draft({ sources: { S: { columns } }, targets: { S: { columns } }, links: [] }).drop('SQ_S', 'S');
  const drawn = () => diagram(draft.flow, draft.library).links.map(({ from, to }) => `${from} > ${to}`);

  expect(new Set(drawn())).toEqual(new Set(['S (source) > SQ_S', 'SQ_S > S']));
  draft.do((flow) => removeBoxes(flow, [draft.node('S (source)')]));
  expect(new Set(drawn())).toEqual(new Set(['SQ_S > S']));
});

test("a session follows its mapping's variable, and leaves the workflow's of the same name", () => {
  const named = (name) =>
    sessionSchema.parse({
      name: 's',
      mapping: 'm_test',
      instances: [{ name: 'SQ', file: `${name}.csv`, overrides: { filter: `A > '${name}' + $$Days` } }],
      preAssignments: [{ variable: name, value: '$$Day' }],
      successAssignments: [{ variable: '$$Day', value: name }],
    });
  const session = named('$$Day');

  followMappingVariable(session, { mappings: ['m_test'], sessions: [], from: '$$day', to: '$$Since' });

  expect(session).toEqual(named('$$Since'));
});
