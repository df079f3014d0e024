import type { SessionPlan } from '../model/graph';
import { byName, sameName } from '../model/repository';
import { loadGroups } from '../session/load-groups';
import { type SessionAnalysis, settingsOf, usesFile } from '../validation/check-session';
import { isOfType, type Step, upstream } from '../validation/step';
import { lineage, namesIn, portsIn } from './lineage';

const RUNNING_FUNCTIONS = ['CUME', 'MOVINGAVG', 'MOVINGSUM'];

function isRunning({ graph }: SessionPlan, expression: string): boolean {
  const names = new Set(namesIn(expression));
  for (const name of names)
    for (const inner of namesIn(byName(graph.functions, name)?.expression ?? '')) names.add(inner);
  return RUNNING_FUNCTIONS.some((name) => names.has(name));
}

/** Why a step's result for one row depends on the other rows, if it does. */
function sharedResult(plan: SessionPlan, step: Step): string | undefined {
  const { node } = step;
  if (isOfType(node, 'aggregator'))
    return node.ports.some(({ direction }) => direction === 'output' || direction === 'variable')
      ? `the Aggregator ${node.name} has already summed up the other rows`
      : `the Aggregator ${node.name} keeps the last row of each key, and this row could overwrite a later one`;
  if (isOfType(node, 'rank')) return `the Rank ${node.name} has already ranked the other rows`;
  if (isOfType(node, 'sorter') && node.properties.distinct)
    return `the Sorter ${node.name} could not tell whether the row repeats one that was loaded`;
  if (isOfType(node, 'transaction-control')) return `${node.name} puts each row in a transaction with its neighbours`;
  if (isOfType(node, 'custom')) return `the Custom code of ${node.name} may depend on the other rows`;
  const variables = node.ports.filter(({ direction }) => direction === 'variable');
  const carried = variables.flatMap((port, index) =>
    portsIn(step, port.expression).filter((read) => variables.indexOf(read) >= index),
  );
  const [port] = [...carried, ...node.ports.filter(({ expression }) => isRunning(plan, expression))];
  return port && `${node.name}.${port.name} carries a value from row to row`;
}

/** Why a row that comes late cannot go through a step that it missed, if it cannot. */
export function lateHazard(plan: SessionPlan, step: Step, groups: Set<string>): string | undefined {
  const { node } = step;
  if (node.kind === 'target') {
    const { command, footerCommand } = settingsOf(plan.session, node);
    if (!usesFile(plan.session, node)) return undefined;
    if (command) return `${node.name} hands its rows to a command`;
    if (footerCommand) return `the file of ${node.name} ends with a footer`;
    const isNamed = [...step.feeds.keys()].some(({ name }) => byName(node.definition.columns, name)?.fileName);
    return isNamed ? `${node.name} names a file for each transaction` : undefined;
  }
  if (!isOfType(node, 'joiner')) return sharedResult(plan, step);
  if (groups.has('master'))
    return `the row belongs to the master of the Joiner ${node.name}, whose detail rows have gone by`;
  const keepsMasters = ['detail-outer', 'full-outer'].includes(node.properties.joinType);
  return keepsMasters ? `the Joiner ${node.name} has already sent its unmatched master rows` : undefined;
}

/** Why a row cannot come late to a table that a later load order group reads and revises, as one that closes versions does. */
export function revisionHazard({ graph }: SessionPlan, analysis: SessionAnalysis, target: Step): string | undefined {
  const tableOf = ({ node }: Step): string => (node.kind === 'transformation' ? '' : node.definition.name);
  const isSame = (step: Step): boolean => sameName(tableOf(step), tableOf(target));
  const groups = loadGroups(graph, analysis);
  const reviser = groups
    .slice(groups.findIndex((group) => group.includes(target)) + 1)
    .flat()
    .find((later) => isSame(later) && upstream([later]).some((step) => step.node.kind === 'source' && isSame(step)));
  return reviser && `${reviser.node.name} has already brought ${tableOf(target)} up to date without this row`;
}

/** Why a row cannot go a second time through a step that it passed, if it cannot. `loaded` may have had the row. */
export function repeatHazard(plan: SessionPlan, step: Step, loaded: Step[]): string | undefined {
  const { node, behaviour } = step;
  if (isOfType(node, 'sql') || isOfType(node, 'stored-procedure'))
    return `${node.name} has already run its SQL for the row`;
  const multiplies =
    (['joiner', 'union', 'normalizer'] as const).some((type) => isOfType(node, type)) ||
    (isOfType(node, 'lookup') && behaviour?.role === 'active');
  if (multiplies) return `${node.name} may have made other rows of the same source row`;
  const numbered = node.ports.filter(
    (port) => step.feeds.get(port)?.step.behaviour?.role === 'generator' || /:SEQ\./i.test(port.expression),
  );
  const sharer =
    numbered.length > 0 &&
    loaded.find((target) =>
      lineage(target, [...target.feeds.keys()]).some((each) => each.step === step && numbered.includes(each.port)),
    );
  return sharer
    ? `${node.name} would draw another sequence number than the one that went to ${sharer.node.name}`
    : sharedResult(plan, step);
}
