import * as fs from 'node:fs';
import { join } from 'node:path';
import { corpusExports } from '../../test/support/corpus';

const ON_SAMPLE = [
  'init --sample',
  'validate',
  'run wf_employee_scd1',
  'runs',
  'log',
  'rejects',
  'trace m_employee_scd1 --at SQ_EMP --when SAL>1000',
  'test',
  'sql m_stage_customers',
  'standin wf_employee_scd1',
  'eval 1+1',
  'export --output ../sample.xml',
  'diff . ../sample.xml',
  'import ../sample.xml -w ../imported',
].map((command) => command.split(' '));

/** On the sample, and on real exports where there are any. They run in this order, in `root`, which is empty. */
export function onObjects(root) {
  const exports = corpusExports().sort((a, b) => fs.statSync(b).size - fs.statSync(a).size);
  if (!exports.length) return ON_SAMPLE;
  fs.copyFileSync(exports[0], join(root, 'largest.xml'));
  return [
    ...ON_SAMPLE,
    ['import', 'largest.xml', '-w', '../real'],
    ['validate', '-w', '../real'],
    ['export', '-w', '../real', '-o', 'again.xml'],
    ['diff', '../real', 'again.xml'],
  ];
}

/** After a run of `withRejects` on `input`, in its workspace. */
export const onRows = (input, rows) => [
  ['rejects'],
  ['log'],
  ['trace', 'm_test', `plain.csv line ${rows}`, '--run', '1', '--trust'],
  ['rejects', '--set', 'CITY=Mended'],
  ['rejects', '--csv', 'mend.csv'],
  ['rejects', '--revert'],
  ['rejects', '--corrections', 'mend.csv'],
  ['replay', '--trust'],
  ['rejects', '--file', 'BadFiles/T.bad'],
  ['new', 'load', '--table', 'U', '--no-header', '--date-format', 'MM/DD/YYYY', input],
];
