import { expect, test } from 'vitest';
import { copyMapping, flow, project } from '../support/workflow';

const copy = (from, to) => ({
  mapping: 'm_copy',
  instances: [
    { name: 'IN', ...from },
    { name: 'OUT', ...to },
  ],
});

test('a source finds what a target wrote, under every directory variable and with no consent', async () => {
  const names = 'Temp Cache Storage SessionLog WorkflowLog ExtProc Root SourceFile LookupFile TargetFile BadFile';
  const directories = names.split(' ').map((name) => `$PM${name}Dir/`);
  const places = [...directories, ...directories.map((directory, index) => `${directory}sub${index}`)].map(
    (directory, index) => ({ directory, file: `step${index}.csv` }),
  );
  const stops = [{ file: 'in.csv' }, ...places, { file: 'out.csv' }];
  const sessions = stops.slice(1).map((to, index) => [`s${index}`, copy(stops[index], to)]);
  const { run, read } = project(flow(Object.fromEntries(sessions)), { objects: copyMapping() });

  expect((await run({ trust: false })).sessions.flatMap(({ error }) => error?.message ?? [])).toEqual([]);
  expect([read('.portside/Temp/step0.csv'), read('TgtFiles/out.csv')]).toEqual(['1\n2\n', '1\n2\n']);
});

test('a source in $PMTempDir that nothing has written may lie in SrcFiles', async () => {
  const s = copy({ directory: '$PMTempDir', file: 'in.csv' }, { file: 'out.csv' });
  const { run, read } = project(flow({ s }), { objects: copyMapping() });
  await run();

  expect(read('TgtFiles/out.csv')).toBe('1\n2\n');
});

test("$PMTempDir is no way to the workspace's own files", async () => {
  const s = copy({ file: 'in.csv' }, { directory: '$PMTempDir/../runs', file: 'out.csv' });

  await expect(project(flow({ s }), { objects: copyMapping() }).run({ trust: false })).rejects.toMatchObject({
    code: 'untrusted',
  });
});
