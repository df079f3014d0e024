import { counted } from '../engine/model/counted';
import { spellValue } from '../engine/model/inspection';
import {
  type Comparison,
  differs,
  kindOfDifference,
  type RowDifference,
  type TestResult,
  verdictOf,
} from '../engine/model/mapping-test';
import { printable, printableLines, table } from './terminal';

function cellsOf(columns: string[], { expected, actual }: RowDifference): string[] {
  const cells = columns.map((name) => {
    const sides = [expected, actual].flatMap((row) => (row ? spellValue(row[name]) : []));
    return sides[0] === sides.at(-1) ? sides[0] : `[${sides.join(' -> ')}]`;
  });
  return [kindOfDifference({ expected, actual }), ...cells];
}

function describe(comparison: Comparison): string[] {
  const { title, columns, rows, differing } = comparison;
  return [
    `  ${printable(title)}: ${verdictOf(comparison)}`,
    ...(rows.length ? table([['', ...columns], ...rows.map((row) => cellsOf(columns, row))], '    ') : []),
    ...(differing > rows.length ? [`    and ${counted(differing - rows.length, 'more row')}`] : []),
  ];
}

const details = ({ message, comparisons }: TestResult): string[] => [
  ...(message ? [`  ${printableLines(message)}`] : []),
  ...comparisons.filter(differs).flatMap(describe),
];

const count = (tests: TestResult[], wanted: TestResult['status']): number =>
  tests.filter(({ status }) => status === wanted).length;

export function testReport(tests: TestResult[]): string {
  const totals = (['passed', 'failed', 'invalid'] as const).flatMap((status) =>
    count(tests, status) ? `${count(tests, status)} ${status}` : [],
  );
  const lines = tests.flatMap((test) => [
    `${test.status.padEnd(8)}${printable(`${test.folder}/${test.name}`)}`,
    ...details(test),
  ]);
  return [...lines, `${counted(tests.length, 'test')}: ${totals.join(', ')}.`].join('\n');
}

/** XML has no way to spell most control characters, so they are written out as a terminal gets them. */
const escaped = (text: string): string =>
  printableLines(text)
    .replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/[\ufffe\uffff]/g, '\ufffd');

export function junitReport(tests: TestResult[]): string {
  const cases = tests.map((test) => {
    const { folder, name, file, status, milliseconds } = test;
    const head = `    <testcase classname="${escaped(folder)}" name="${escaped(name)}" file="${escaped(file)}" time="${milliseconds / 1000}"`;
    if (status === 'passed') return `${head}/>`;
    const [tag, lines] = [status === 'failed' ? 'failure' : 'error', details(test)];
    return `${head}>\n      <${tag} message="${escaped(lines[0].trim())}">${escaped(lines.join('\n'))}</${tag}>\n    </testcase>`;
  });
  const counts = `tests="${tests.length}" failures="${count(tests, 'failed')}" errors="${count(tests, 'invalid')}"`;
  const head = [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${counts}>`,
    `  <testsuite name="portside" ${counts}>`,
  ];
  return [...head, ...cases, '  </testsuite>', '</testsuites>', ''].join('\n');
}
