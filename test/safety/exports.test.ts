import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openSqlite } from '../../src/engine/connectors/sqlite/driver';
import { importFiles } from '../../src/engine/powercenter/import-files';
import { attribute, extension, MAPPING } from '../powercenter/small-export';
import { exportOf, fileOf } from '../powercenter/support';
import { load } from '../support/load';
import { scratch, writeFiles } from '../support/scratch';
import { copyMapping, copySession, flow, project, runHere } from '../support/workflow';

const COPY = `
<SOURCE NAME="IN" DBDNAME="FlatFile" DATABASETYPE="Flat File"><FLATFILE DELIMITED="YES" DELIMITERS=","/>
  <SOURCEFIELD NAME="A" DATATYPE="string" PRECISION="10"/></SOURCE>
<TARGET NAME="OUT" DATABASETYPE="Flat File"><FLATFILE DELIMITED="YES" DELIMITERS=","/>
  <TARGETFIELD NAME="A" DATATYPE="string" PRECISION="10"/></TARGET>
<MAPPING NAME="m">
  <TRANSFORMATION NAME="SQ" TYPE="Source Qualifier">
    <TRANSFORMFIELD NAME="A" DATATYPE="string" PRECISION="10" PORTTYPE="INPUT/OUTPUT"/></TRANSFORMATION>
  <INSTANCE NAME="OUT" TYPE="TARGET" TRANSFORMATION_NAME="OUT" TRANSFORMATION_TYPE="Target Definition"/>
  <INSTANCE NAME="SQ" TRANSFORMATION_NAME="SQ"><ASSOCIATED_SOURCE_INSTANCE NAME="IN"/></INSTANCE>
  <INSTANCE NAME="IN" TYPE="SOURCE" DBDNAME="FlatFile" TRANSFORMATION_NAME="IN" TRANSFORMATION_TYPE="Source Definition"/>
  <CONNECTOR FROMINSTANCE="IN" FROMFIELD="A" TOINSTANCE="SQ" TOFIELD="A"/>
  <CONNECTOR FROMINSTANCE="SQ" FROMFIELD="A" TOINSTANCE="OUT" TOFIELD="A"/>
</MAPPING>`;

/** Imports a session whose file writer has these attributes, and runs it without consent. */
async function runWriter(attributes) {
  const outside = scratch({ 'theirs.txt': 'theirs', 'workspace/.git/config': 'theirs' });
  const root = join(outside, 'workspace');
  const settings = Object.entries(attributes).map(([name, value]) =>
    attribute(name, value.replace('OUTSIDE', outside)),
  );
  const writer = extension('OUT', 'Target Definition', 'WRITER', 'File Writer', ...settings);
  importFiles(root, [fileOf(exportOf(`${COPY}<SESSION NAME="s" MAPPINGNAME="m" REUSABLE="YES">${writer}</SESSION>`))]);
  writeFiles(root, { 'SrcFiles/IN.csv': 'a\n' });
  const error = await runHere(root, { name: 's' }).then(
    (run) => run.sessions[0].error,
    (refusal) => refusal,
  );
  return { code: error?.code, outside, root };
}

test('a file inside the workspace is written without consent', async () => {
  const { code, root } = await runWriter({ 'Output filename': 'plain.txt' });

  expect([code, readFileSync(join(root, 'TgtFiles/plain.txt'), 'utf8').trim()]).toEqual([undefined, 'a']);
});

test.each([
  { 'Output file directory': 'OUTSIDE', 'Output filename': 'theirs.txt' },
  { 'Output file directory': '$PMTargetFileDir\\', 'Output filename': '..\\..\\theirs.txt' },
  { 'Reject file directory': '..', 'Reject filename': 'theirs.txt' },
  { 'Output file directory': '.git', 'Output filename': 'config' },
  { 'Reject file directory': '.git', 'Reject filename': 'config' },
  { 'Output file directory': '.', 'Output filename': 'portside.yaml' },
  { 'Output file directory': '.portside', 'Output filename': 'state.db' },
  { 'Footer Command': 'echo ours > ../theirs.txt' },
])('an export with %j needs consent', async (attributes) => {
  const { code, outside, root } = await runWriter(attributes);

  expect(code).toBe('untrusted');
  expect(readdirSync(outside)).toEqual(['theirs.txt', 'workspace']);
  for (const path of [join(outside, 'theirs.txt'), join(root, '.git/config')])
    expect(readFileSync(path, 'utf8')).toBe('theirs');
});

test.each([
  ['.git', 'config'],
  ['.', 'portside.yaml'],
])("a workspace's target directory %s does not open %s to a session", async (target, file) => {
  const { run } = project(flow({ s: copySession({}, { file }) }), {
    objects: copyMapping(),
    settings: { directories: { target } },
  });

  await expect(run({ trust: false })).rejects.toThrow("is among the workspace's own files");
});

test.each([
  ['./portside.yaml', 'untrusted'],
  ['.git/config', 'untrusted'],
  ['SrcFiles/.done', undefined],
])('an Event-Wait that deletes %s without consent ends with %s', async (file, code) => {
  const { root, run } = project(flow({ w: { type: 'event-wait', file, deleteFile: true } }), {
    files: { '.git/config': '', 'SrcFiles/.done': '' },
  });
  const { tasks } = await run({ trust: false });

  expect([tasks[1].error?.code, existsSync(join(root, file))]).toEqual([code, Boolean(code)]);
});

test('the names of folders and objects lead nowhere', () => {
  const outside = scratch();
  const root = join(outside, 'a', 'b', 'workspace');
  importFiles(root, [fileOf(exportOf(MAPPING.replace('m_pay', '../../../../m_pay'), { folder: '../..' }))]);

  expect([readdirSync(outside), readdirSync(join(outside, 'a')), readdirSync(join(outside, 'a/b'))]).toEqual([
    ['a'],
    ['b'],
    ['workspace'],
  ]);
  expect(readdirSync(join(root, 'Folders'))).toHaveLength(1);
});

const AWKWARD = [
  '"); globalThis.escaped = 1; ("',
  '`+(globalThis.escaped = 1)+`',
  '*/ globalThis.escaped = 1 /*',
  '\\',
  '\u2028',
];

test.each(AWKWARD)('%j stays text in generated code', async (text) => {
  const run = await load({
    sources: { S: { columns: 'A string(99)', rows: [[text]] } },
    targets: { T: { columns: 'A string(99); B string(99)' } },
    transformations: {
      EXP: { type: 'expression', description: text, ports: ['A string(99)', `B string(99) = '${text}'`] },
    },
    links: ['SQ_S -> EXP -> T'],
  });

  expect([run.table(), globalThis.escaped]).toEqual([[[text, text]], undefined]);
});

test.each(['none', 'full'])('a name stays a name in SQL and in code, with pushdown %s', async (pushdown) => {
  const name = `V");DROP/**/TABLE/**/OUT;--'\``;
  const objects = JSON.parse(
    JSON.stringify(copyMapping('N', { table: true })).replace(/(?<=")V(?=")|(?<=(EXP|OUT)\.)V/g, () =>
      JSON.stringify(name).slice(1, -1),
    ),
  );
  const { root, run } = project(flow({ s: copySession({ targetConnection: 'DB' }, {}) }), {
    objects,
    settings: { connections: [{ name: 'DB', url: 'sqlite:a.db' }] },
  });
  const database = openSqlite(join(root, 'a.db'));
  database.exec(`CREATE TABLE OUT ("${name.replaceAll('"', '""')}" TEXT)`);

  expect((await run({ trust: false, pushdown })).error).toBeUndefined();
  expect(database.prepare('SELECT * FROM OUT').all()).toEqual([{ [name]: '1' }, { [name]: '2' }]);
  database.close();
});

test("a value stays one argument in a source's command", async ({ skip }) => {
  skip(process.platform === 'win32');
  const session = copySession();
  session.instances[0].command = 'set -- $$Value; echo $#';
  const variables = [{ name: '$$Value', type: 'string', precision: 99, aggregation: 'parameter' }];
  const { root, run, read } = project(flow({ s: session }), { objects: copyMapping('N', { variables }) });
  await run({ params: { $$Value: `a b; touch ran '$(touch ran)"` } });

  expect([read('TgtFiles/out.csv'), existsSync(join(root, 'ran'))]).toEqual(['1\n', false]);
});
