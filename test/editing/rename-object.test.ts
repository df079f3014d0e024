import { expect, test } from 'vitest';
import { followPort, renameObject, whereUsed } from '../../src/engine/editing/rename-object';
import { objectSchemas } from '../../src/engine/model/repository';
import { carryValues } from '../../src/engine/state/carry-values';
import { withState } from '../../src/engine/state/open-state';
import { savedVariables, saveVariables } from '../../src/engine/state/saved-variables';
import { validate } from '../../src/engine/validation/validate';
import { memoryRepository } from '../../src/engine/workspace/memory-repository';
import { scratch, writeFiles } from '../support/scratch';
import { copyMapping, copySession, flow, project, shell } from '../support/workflow';

const idOf = (key) => {
  const [kind, name, folder = 'F'] = key.split('/');
  return { folder, kind, name };
};

const repositoryOf = (objects) =>
  memoryRepository(
    Object.entries(objects).map(([key, object]) => {
      const id = idOf(key);
      return { id, object: objectSchemas[id.kind].parse({ ...object, name: id.name }) };
    }),
  );

const rename = (repository, key, name) => renameObject(repository, idOf(key), { ...idOf(key), name });

const EVERYTHING = {
  ...copyMapping(":UDF.twice(N) || ':UDF.twice'"),
  'function/twice': { arguments: [{ name: 'X', type: 'integer' }], expression: 'X * 2' },
  'config/strict': {},
  'schedule/nightly': {},
  'task/cmd': shell('echo'),
  'session/s_copy': copySession({ config: 'strict', preCommand: { task: 'cmd' } }),
  'worklet/wklt': flow({ s_copy: {} }),
  'workflow/wf': flow(
    {
      inner: flow({ own: copySession() }),
      w: { use: { kind: 'worklet', definition: 'wklt' } },
      cmd: { use: { kind: 'task' } },
    },
    { scheduler: 'nightly' },
  ),
  'shortcut/sc_IN/Other': { to: idOf('source/IN') },
};

test.each([
  ['source/IN', ['m_copy', 'sc_IN']],
  ['target/OUT', ['m_copy']],
  ['function/twice', ['m_copy']],
  ['mapping/m_copy', ['s_copy', 'wf']],
  ['config/strict', ['s_copy']],
  ['schedule/nightly', ['wf']],
  ['task/cmd', ['s_copy', 'wf']],
  ['session/s_copy', ['wklt']],
  ['worklet/wklt', ['wf']],
  ['workflow/wf', []],
])('renaming %s changes %j, and leaves nothing missing', (key, users) => {
  const repository = repositoryOf(EVERYTHING);
  const all = repository.list().map((id) => ({ id, object: repository.get(id) }));
  const before = structuredClone(all);

  const changed = rename(repository, key, 'renamed');

  expect(changed.map(({ object }) => object.name)).toEqual(['renamed', ...users]);
  expect(all).toEqual(before);
  const kept = all.filter(({ id }) => id.name !== idOf(key).name);
  expect(validate(memoryRepository([...kept, ...changed]))).toEqual([]);
  expect(validate(memoryRepository([...kept, changed[0]])).length > 0).toBe(users.length > 0);
});

test('an instance keeps its name, and quoted text is no call', () => {
  const repository = repositoryOf(EVERYTHING);

  expect(rename(repository, 'source/IN', 'FEED')[1].object.instances[0]).toMatchObject({
    name: 'IN',
    definition: 'FEED',
  });
  expect(rename(repository, 'function/twice', 'double')[1].object.transformations[1].ports[1].expression).toBe(
    ":UDF.double(N) || ':UDF.twice'",
  );
});

test("a workflow's own session is not its reusable namesake, nor is an object of another folder", () => {
  const repository = repositoryOf({
    'session/s': copySession(),
    'workflow/own': flow({ s: copySession() }),
    'workflow/elsewhere/Other': flow({ s: {} }),
    'workflow/shared': flow({ S: {} }),
  });

  expect(whereUsed(repository, idOf('session/s')).uses).toEqual([{ id: idOf('workflow/shared'), instance: 'S' }]);
});

test('a Lookup follows its table, unless another definition has that name too', () => {
  const objects = {
    'target/DIM': {},
    'mapping/m': { transformations: [{ name: 'LKP', type: 'lookup', table: 'dim' }] },
  };

  expect(rename(repositoryOf(objects), 'target/DIM', 'D_EMP')[1].object.transformations[0].table).toBe('D_EMP');
  expect(rename(repositoryOf({ ...objects, 'source/DIM': {} }), 'target/DIM', 'D_EMP')).toHaveLength(1);
});

test('a name that is taken is refused, and a broken file is named as a possible user', () => {
  const { root, workspace } = project(flow({}), { objects: { 'config/a': {}, 'config/b': {} } });
  writeFiles(root, { 'Folders/F/sessions/s.yaml': 'name: [' });

  expect(() => rename(workspace, 'config/a', 'B')).toThrow('There is already a config F/B');
  expect(whereUsed(workspace, idOf('config/a'))).toEqual({ uses: [], unreadable: [idOf('session/s')] });
});

test('links follow a column only at the end where its definition stands', () => {
  const mapping = repositoryOf(copyMapping()).get(idOf('mapping/m_copy'));

  followPort(mapping, 'source', 'IN', new Map([['N', 'ID']]));

  expect(mapping.links.map(({ output, input }) => `${output} ${input}`)).toEqual(['ID N', 'N N', 'V V']);
});

test('sequence values and saved variables are carried to a new name, and those of longer names are not', () => {
  const root = scratch();
  withState(root, (state) => {
    state.exec("INSERT INTO sequences VALUES ('F/M/SEQ', '41'), ('F/M2/SEQ', '7'), ('F/M', '3')");
    saveVariables(state, ['F', 'wf', 'session', 's'], [{ name: '$$Last', value: '9' }]);
    saveVariables(state, ['F', 'wf2', 'session', 't'], [{ name: '$$Last', value: '1' }]);
  });

  carryValues(root, 'sequences', ['F', 'm'], ['F', 'n']);
  carryValues(root, 'variables', ['F', 'wf'], ['F', 'daily']);

  withState(root, (state) => {
    expect(state.prepare("SELECT * FROM sequences WHERE identity LIKE 'F/n%'").raw().all()).toEqual([
      ['F/N', '3'],
      ['F/N/SEQ', '41'],
    ]);
    expect(savedVariables(state, ['F', 'daily', 'session', 's'])).toEqual({ $$LAST: '9' });
    expect(state.prepare('SELECT count(*) FROM variables').pluck().get()).toBe(3);
  });
});
