import type { Command } from 'commander';
import { counted } from '../engine/model/counted';
import type { StandInReport, StandInRequest } from '../engine/standin/make-stand-ins';
import { addCommand, type CommonOptions, report, wholeNumber } from './command';
import { printable, table } from './terminal';

function describe({ tables, files, parameterFiles, notes }: StandInReport): string {
  const made = [
    ...tables.map(({ connection, table: name, created, addedColumns, rows }) => [
      `${connection}.${name}`,
      [created && 'created', addedColumns.length && `added ${addedColumns.join(', ')}`, rows && counted(rows, 'row')]
        .filter(Boolean)
        .join(', '),
    ]),
    ...files.map(({ path, rows }) => [path, counted(rows, 'row')]),
    ...parameterFiles.map(({ path, values }) => [path, counted(Object.keys(values).length, 'value')]),
  ];
  return [
    ...(made.length ? table(made) : ['Nothing was added.']),
    ...notes.map((note) => `Note: ${printable(note)}`),
  ].join('\n');
}

export function addStandIn(program: Command): void {
  addCommand(
    program,
    'standin <name>',
    'make up the tables, files and parameters that a workflow, session or mapping lacks',
  )
    .option('--rows <n>', 'rows for each table and file', wholeNumber, 50)
    .option('--seed <n>', 'the same seed gives the same rows', wholeNumber, 1)
    .option('--trust', 'allow paths outside the workspace')
    .action(async (name: string, options: CommonOptions & Omit<StandInRequest, 'name'>) => {
      const { makeStandIns } = await import('../engine/standin/make-stand-ins');
      const made = await makeStandIns(options.workspace, { ...options, name });
      report(options, made, () => describe(made));
    });
}
