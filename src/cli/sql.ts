import { type Command, Option } from 'commander';
import { DIALECT_NAMES, type DialectName } from '../engine/expression/sql-form';
import type { PushdownExplanation } from '../engine/pushdown/explain-pushdown';
import { addCommand, type CommonOptions, report } from './command';

interface Options extends CommonOptions {
  dialect: DialectName;
}

type Explained = PushdownExplanation & { name: string };

const comment = (text: string): string => `-- ${text.replace(/\s+/g, ' ')}`;

/** The nodes that have one reason share a line. */
function leftOut(nodes: Explained['nodes']): string[] {
  const reasons = new Set(nodes.flatMap(({ reason }) => reason ?? []));
  return Array.from(reasons, (reason) => {
    const names = nodes.filter((node) => node.reason === reason).map(({ name }) => name);
    return comment(`${names.length > 1 ? 'Each of ' : ''}${names.join(', ')} stays in the engine: ${reason}.`);
  });
}

const script = ({ name, pushdown, nodes, statements }: Explained): string =>
  [
    [
      comment(`${name}, with every source and target as a table of one database. Pushdown: ${pushdown}.`),
      ...leftOut(nodes),
    ].join('\n'),
    ...statements.map(({ purpose, sql }) => `${comment(purpose)}\n${sql};`),
  ].join('\n\n');

async function printSql(name: string, options: Options): Promise<void> {
  const { openWorkspace } = await import('../engine/workspace/workspace');
  const { findTarget } = await import('../engine/workflow/find-target');
  const { allSteps } = await import('../engine/model/flow-plan');
  const { explainSession } = await import('../engine/pushdown/explain-pushdown');
  const workspace = openWorkspace(options.workspace);
  const { flow, folder } = findTarget(workspace, { name });
  const sessions = allSteps(flow).flatMap((step): Explained[] =>
    step.kind === 'session'
      ? [{ name: step.name, ...explainSession(workspace, folder, step.session, options.dialect) }]
      : [],
  );
  const hasSql = sessions.some(({ statements }) => statements.length);
  report(options, { dialect: options.dialect, sessions }, () => sessions.map(script).join('\n\n'), hasSql ? 0 : 2);
}

export function addSql(program: Command): void {
  addCommand(program, 'sql <name>', 'print the pushdown SQL of a mapping, a session or a workflow')
    .addOption(new Option('--dialect <name>', 'the database to write it for').choices(DIALECT_NAMES).default('sqlite'))
    .action(printSql);
}
