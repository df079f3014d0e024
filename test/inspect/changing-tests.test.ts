import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { planAcceptance } from '../../src/engine/testing/accept-results';
import { changeTests } from '../../src/engine/testing/change-tests';
import {
  followInstanceInTests,
  followObjectInTests,
  followPortsInTests,
  followVariableInTests,
} from '../../src/engine/testing/follow-rename';
import { runTests } from '../../src/engine/testing/run-test';
import { findTests } from '../../src/engine/testing/test-files';
import { scratch } from '../support/scratch';
import { bench } from './support';

const FILE = 'Folders/F/tests/t.yaml';
const TEXT = `# OLD stays here.
mapping: "m_a"
session: wf_a/s_a
sequences: { old: 4, OLDER: 1 }
given:
  OLD: [{ OLD: OLD }]
expect:
  'OLD.EXP': []
rejects:
  - { instance: OLD, values: { instance: OLD } }
`;
const id = (kind, name) => ({ kind, folder: 'F', name });

test('a test follows an instance wherever it names one, and nothing else in it changes', () => {
  const root = scratch({ [FILE]: TEXT, 'Folders/F/tests/other.yaml': TEXT.replace('m_a', 'm_b') });

  const changes = followInstanceInTests(root, id('mapping', 'M_A'), [['OLD', 'NEW']]);

  expect(changes.map(({ after }) => after)).toEqual([
    TEXT.replace('old: 4', 'NEW: 4').replace('OLD: [', 'NEW: [').replace('OLD.', 'NEW.').replace('OLD,', 'NEW,'),
  ]);
});

test.each([
  ['mapping', 'm_a', [TEXT.replace('m_a', 'NEW')]],
  ['workflow', 'wf_a', [TEXT.replace('wf_a', 'NEW')]],
  ['source', 'm_a', []],
])('tests follow the %s %s only where they name it', (kind, name, texts) => {
  const changes = followObjectInTests(scratch({ [FILE]: TEXT }), id(kind, name), 'NEW');
  expect(changes.map(({ after }) => after)).toEqual(texts);
});

test('a test that was edited meanwhile is not overwritten', () => {
  const root = scratch({ [FILE]: TEXT });
  expect(() => changeTests(root, [{ folder: 'F', name: 't', before: 'mapping: m_a' }])).toThrow('has changed on disk');
  expect(readFileSync(join(root, FILE), 'utf8')).toBe(TEXT);
});

test('accepted results keep the columns that were compared, and pass', async () => {
  const columns = 'ID integer key; PAY integer';
  const { root, workspace, write } = bench({
    sources: { S: { columns, text: '' } },
    targets: { T: { columns } },
    transformations: { EXP: { type: 'expression', ports: 'ID integer; PAY integer' } },
    links: ['SQ_S -> EXP -> T'],
  });
  const given = 'given: { S: [{ ID: 1, PAY: 5 }, { ID: 2, PAY: x }] }';
  write({ [FILE]: `mapping: m_test\n${given}\nexpect: { exp: [{ ID: 9 }], T: [{ PAY: 9 }] }` });

  const change = await planAcceptance(workspace, { folder: 'F', name: 't' });
  changeTests(root, [change]);

  expect(change.after).toContain('expect:\n  exp:\n    - { ID: 1 }\n  T:\n    - { PAY: 5 }\nrejects:');
  expect(await runTests(workspace, findTests(root, []))).toMatchObject([{ status: 'passed' }]);
});

test.each([
  [{ instance: 'T_INS', table: 'T' }, ['T: [{ B: A }]', 'T_INS: [{ B: 2 }]', 'T_INS, values: { B: 3 }']],
  [{ instance: 'S', except: 'expect' }, ['S: [{ B: 1 }]']],
])('tests follow a column only in the rows of %o', (rename, changed) => {
  const text = `mapping: m_a
given: { S: [{ a: 1 }], T: [{ A: A }] }
expect: { T_INS: [{ A: 2 }], S: [{ A: 4 }] }
rejects: [{ instance: T_INS, values: { A: 3 } }, { instance: EXP, values: { A: 5 } }]
`;
  const names = [['A', 'B']];

  const [{ after }] = followPortsInTests(scratch({ [FILE]: text }), id('mapping', 'm_a'), [{ ...rename, names }]);

  for (const part of changed) expect(after).toContain(part);
  expect(after.match(/B:/g)).toHaveLength(changed.length);
});

test('a test follows a parameter', () => {
  const root = scratch({ [FILE]: 'mapping: m_a\nparameters: { $$Old: $$Old, $$Older: 1 }\n' });

  const [{ after }] = followVariableInTests(root, id('mapping', 'm_a'), '$$OLD', '$$New');

  expect(after).toBe('mapping: m_a\nparameters: { $$New: $$Old, $$Older: 1 }\n');
});
