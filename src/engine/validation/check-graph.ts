import type { Checked } from '../expression/contract';
import { isFileDefinition, isTableDefinition } from '../model/column-type';
import { counted } from '../model/counted';
import type { Graph } from '../model/graph';
import type { Parameters } from '../model/parameters';
import type { Port } from '../model/port';
import type { Problem } from '../model/problem';
import { selectListLength } from '../sql/select-list';
import { linkSteps } from './check-links';
import { checkNode } from './check-node';
import { checkStreams, sourcesOf } from './check-streams';
import { checkRowFlags } from './row-flags';
import { isOfType, type Report, type Step, upstream } from './step';

/** A graph that has been checked. It can be compiled if none of its problems is an error. */
export interface Analysis {
  steps: Step[];
  /** The targets that have links. */
  targets: Step[];
  /** Port defaults other than the stock ones. */
  defaults: Map<Port, Checked>;
  /** Some transformation on the way to a target sets row types. */
  flagsRows: boolean;
  problems: Problem[];
}

export interface GraphOptions {
  highPrecision: boolean;
  parameters?: Parameters;
  /** Nodes or links are missing, so the flow of rows cannot be judged. */
  isPartial?: boolean;
  isMapplet?: boolean;
}

export const reporter =
  (problems: Problem[], folder: string, object: string): Report =>
  (severity, code, node, message, place = {}) => {
    const prefix = node ? `${node.name}${place.port ? `.${place.port}` : ''}: ` : '';
    problems.push({ severity, code, object, message: prefix + message, folder, instance: node?.name, ...place });
  };

function checkQueries(step: Step, steps: Step[], report: Report): void {
  const { node, used } = step;
  if (isOfType(node, 'source-qualifier')) {
    const { query, filter, join, distinct, sortedPorts } = node.properties;
    const sources = sourcesOf(step, steps);
    if (
      sources.length > 1 &&
      sources.some((source) => source.node.kind === 'source' && isFileDefinition(source.node.definition))
    ) {
      report('error', 'invalid-link', node, 'a qualifier can read only one file. Join files with a Joiner.');
    }
    if (query.trim() && (filter.trim() || join.trim() || distinct || sortedPorts)) {
      report(
        'warning',
        'ignored-property',
        node,
        'the SQL override cancels the filter, the join, the sorted ports and Select Distinct.',
      );
    }
  }
  if (!isOfType(node, 'source-qualifier') && !isOfType(node, 'lookup')) return;
  const ports = isOfType(node, 'lookup') ? node.ports.filter((port) => port.lookup).length : used.size;
  const columns = selectListLength(node.properties.query);
  if (columns !== undefined && columns !== ports) {
    const message = `the SQL override gives ${counted(columns, 'column')} for ${counted(ports, 'port')}.`;
    report('warning', 'override-columns', node, message);
  }
}

function checkTransactions(targets: Step[], report: Report): void {
  const controls = (step: Step): boolean => upstream([step]).some(({ node }) => isOfType(node, 'transaction-control'));
  if (!targets.some(controls)) return;
  for (const step of upstream(targets)) {
    const { node } = step;
    if (
      node.kind === 'transformation' &&
      'scope' in node.properties &&
      node.properties.scope !== 'all-input' &&
      controls(step)
    ) {
      report(
        'error',
        'unsupported',
        node,
        'a Transformation Scope other than All Input cannot be run after a Transaction Control.',
      );
    }
  }
}

export function checkGraph(graph: Graph, { highPrecision, parameters, isPartial, isMapplet }: GraphOptions): Analysis {
  const problems: Problem[] = [];
  const report = reporter(problems, graph.folder, graph.name);
  const steps = linkSteps(graph, report);
  const defaults = new Map<Port, Checked>();
  for (const step of steps) {
    const { node } = step;
    if (node.kind === 'transformation') {
      checkNode({ graph, steps, highPrecision, parameters, defaults, report }, step, node);
      checkQueries(step, steps, report);
    } else if (!isFileDefinition(node.definition) && !isTableDefinition(node.definition)) {
      report(
        'error',
        'unsupported',
        node,
        `a ${node.kind} of the type ${node.definition.databaseType} cannot be run. It is kept whole for export.`,
      );
    } else if (node.kind === 'target' && !step.feeds.size && !isPartial) {
      report('warning', 'unlinked', node, 'nothing is linked to it, so it is not loaded.');
    }
  }

  const targets = steps.filter(({ node, feeds }) => node.kind === 'target' && feeds.size);
  if (!isPartial && !isMapplet && !problems.some(({ code }) => code === 'unsupported')) {
    if (!targets.length) report('error', 'unlinked', undefined, 'The mapping has no linked target.');
    checkStreams(steps, targets, report);
    checkTransactions(targets, report);
    checkRowFlags(upstream(targets), report);
  }
  const flagsRows = upstream(targets).some(({ behaviour }) => behaviour?.flagsRows);
  return { steps, targets, defaults, flagsRows, problems };
}
