import { join } from 'node:path';
import { expect, test } from 'vitest';
import { proposeFile } from '../../src/engine/wizards/file/propose-file';
import { findByName } from '../../src/engine/workspace/find-by-name';
import { openWorkspace } from '../../src/engine/workspace/workspace';
import { portside } from '../support/cli';
import { scratch, writeFiles } from '../support/scratch';
import { copyMapping, copySession, flow, project } from '../support/workflow';

test('an object that an editor saved in another code page is refused, and not misread', () => {
  const { root, workspace } = project(flow({}));
  writeFiles(root, { 'Folders/F/functions/CITY.yaml': Buffer.from('name: CITY\nexpression: "\'Köln\'"\n', 'latin1') });

  expect(() => workspace.get({ folder: 'F', kind: 'function', name: 'CITY' })).toThrow('CITY.yaml is not UTF-8 text');
});

test('a folder inside a workspace leads to that workspace', () => {
  const { root } = project(flow({}));

  expect(() => openWorkspace(join(root, 'Folders', 'F'))).toThrow(`It lies in the workspace ${root}:`);
});

test("an object's file leads to its name", () => {
  const { workspace } = project(flow({}));

  expect(() => findByName(workspace, 'Folders/F/workflows/wf.yaml')).toThrow('Did you mean wf?');
});

test('the command that init suggests names the workspace', () => {
  const root = join(scratch(), 'my work');

  expect(portside(['init', '-w', root]).stdout).toContain(`portside import FILE.xml -w "${root}"`);
});

test('--csv in place of --corrections leaves the corrections whole', () => {
  const { root, read } = project(flow({}), { files: { 'fix.csv': 'a day of work' } });

  expect(portside(['rejects', '--csv', 'fix.csv'], { cwd: root }).stderr).toContain('fix.csv exists.');
  expect(read('fix.csv')).toBe('a day of work');
});

test('-w and --json may stand before the command, and the hint about rejects names the workspace', () => {
  const { root } = project(flow({ s: copySession() }), { objects: copyMapping(), files: { 'SrcFiles/in.csv': 'x\n' } });

  expect(portside(['-w', root, 'run', 'wf']).stdout).toContain(`portside rejects --run 1 -w ${root}`);
  expect(portside(['--json', `--workspace=${root}`, 'runs']).json).toMatchObject([{ runId: 1 }]);
});

test.each([
  ['in.ods', '504b0304ff', 'a workbook or another ZIP archive'],
  ['in.xlsb', '504b0304ff', 'a workbook or another ZIP archive'],
  ['in.csv', '504b0304ff', 'a workbook or another ZIP archive'],
  ['in.csv', 'd0cf11e0a1', 'an .xls workbook, or one with a password'],
])('%s that starts with %s is called %s', async (file, bytes, kind) => {
  const { root, run } = project(flow({ s: copySession({ instances: [{ name: 'IN', file }] }) }), {
    objects: copyMapping(),
    files: { [`SrcFiles/${file}`]: Buffer.from(bytes, 'hex') },
  });
  const message = `${file}: the file is ${kind}, and not text.`;

  expect((await run()).sessions[0].error.message).toContain(message);
  expect(() => proposeFile(join(root, 'SrcFiles', file))).toThrow(message);
});
