import { counted } from '../model/counted';
import { PortsideError } from '../model/error';
import type { Subject } from '../model/inspection';
import { sameName } from '../model/repository';
import { NodeSql } from '../session/node-sql';
import type { Probe } from '../session/probe';
import { splitStatements } from '../sql/split';
import { withState } from '../state/open-state';
import { sourcesOf } from '../validation/check-streams';
import type { Step } from '../validation/step';
import type { Workspace } from '../workspace/workspace';
import { checkUpstream } from './check-upstream';
import { openProbed } from './open-probed';
import { planJob } from './plan-job';

export interface SqlRequest extends Subject {
  instance: string;
  label: string;
  sql: string;
}

/** A quoted text, which is passed over, or a port's value: `:TU.PORT` or `?PORT?`. */
const BOUND = /'(?:[^']|'')*'|:TU\.([\p{L}\p{N}_$#@]+)|\?([^\s?]+)\?/giu;

/** Has the instance's database prepare each statement, and runs none. Says what it found, or throws the reason. */
export function checkSql(workspace: Workspace, request: SqlRequest): Promise<string> {
  const { instance, label } = request;
  const planned = withState(workspace.root, (state) => planJob(workspace, state, request));
  let [step, bound]: Step[] = [];
  const probe: Probe = {
    check(plan, parameters) {
      const analysis = checkUpstream(plan, parameters, () => []);
      const found = analysis.steps.find(({ node }) => node.kind !== 'source' && sameName(node.name, instance));
      if (!found) throw new PortsideError('unknown-instance', `${plan.graph.name} has no instance ${instance}.`);
      const sources = sourcesOf(found, analysis.steps);
      [step, bound] = [found, found.behaviour?.role === 'reader' ? (sources[0] ?? found) : found];
      return { ...analysis, problems: [], live: [found, ...sources] };
    },
    sent() {},
    kept() {},
  };
  return openProbed(planned, probe, async (context) => {
    const binding = context.bindings.of(bound.node);
    if (binding?.access !== 'table')
      throw new PortsideError('usage', `${instance} uses no database, so it runs no SQL.`);
    const sql = new NodeSql(context, step.node, binding.connection);
    await sql.database.learn(binding.connection.databaseType);
    const text = sql.expand(request.sql).replace(BOUND, (whole, column, port) => {
      const name = column ?? port;
      if (name && ![...step.feeds.keys()].some((fed) => sameName(fed.name, name)))
        throw new PortsideError('unknown-port', `${whole} is not a linked port of ${instance}.`);
      return name ? 'NULL' : whole;
    });
    const statements = splitStatements(text);
    for (const statement of statements) sql.explain(label, statement);
    return `${binding.connection.name} takes ${statements.length === 1 ? 'it' : counted(statements.length, 'statement')}. Nothing was run.`;
  });
}
