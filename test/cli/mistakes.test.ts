import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findByName } from '../../src/engine/workspace/find-by-name';
import { openWorkspace } from '../../src/engine/workspace/workspace';
import { portside } from '../support/cli';
import { scratch, writeFiles } from '../support/scratch';
import { flow, project } from '../support/workflow';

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
