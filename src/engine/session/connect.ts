import { openDatabase } from '../connectors/open-database';
import { isClusterUrl } from '../model/connection-url';
import { sourcesOf } from '../validation/check-streams';
import { isOfType, type Step } from '../validation/step';
import type { Binding } from './bindings';
import { type Context, DIRECTOR } from './context';
import { hasOwnSql } from './read/open-source';
import { connectionUses } from './resources';

function runsOwnSql({ node }: Step): boolean {
  if (node.kind === 'source') return false;
  const { preSql, postSql, updateOverride } = node.properties as Record<string, unknown>;
  const isQuery = (isOfType(node, 'source-qualifier') || isOfType(node, 'lookup')) && hasOwnSql(node.properties);
  return (
    isQuery ||
    Boolean(preSql || postSql || updateOverride) ||
    isOfType(node, 'sql') ||
    isOfType(node, 'stored-procedure')
  );
}

/** Each question would wait for another thread to wake. */
function asksForEachRow({ node }: Step, binding: Binding | undefined, location: string): boolean {
  if (binding?.access !== 'table' || binding.connection.location !== location) return false;
  return (
    isOfType(node, 'sql') || isOfType(node, 'stored-procedure') || (isOfType(node, 'lookup') && !node.properties.cached)
  );
}

/** Opens the databases, and loads what this session alone needs. Gives the names of the stand-ins. */
export async function connect(context: Context): Promise<string[]> {
  const { job, bindings, transaction, record, clock, analysis, stopRequested } = context;
  const uses = connectionUses(job, bindings);
  const readOnly = Boolean(context.probe);
  // One order for all sessions, so that two never wait for each other.
  for (const location of [...new Set(uses.map(({ connection }) => connection.location))].sort()) {
    const own = uses.filter(({ connection }) => connection.location === location);
    const writes = own.some((use) => use.writes || use.connection.standIn);
    const isThreaded =
      context.isLarge && !bindings.steps.some((step) => asksForEachRow(step, bindings.of(step.node), location));
    const options = {
      places: job.places,
      mayCreate: writes || readOnly,
      readOnly,
      now: clock.now,
      stopRequested,
      isThreaded,
      startThread: context.startThread,
    };
    transaction.addDatabase(location, await openDatabase(own[0].connection, options), writes && !readOnly);
  }
  for (const step of bindings.steps.filter(runsOwnSql)) {
    const binding = bindings.of(
      step.behaviour?.role === 'reader' ? sourcesOf(step, analysis.steps)[0].node : step.node,
    );
    if (binding?.access === 'table')
      await transaction.database(binding.connection).learn(binding.connection.databaseType);
  }
  if (bindings.steps.some(({ node }) => isOfType(node, 'custom') || isOfType(node, 'stored-procedure'))) {
    context.loadModule = (await import('./load-module')).moduleLoader(job.places);
  }
  const isAsked = (job.pushdown ?? context.session.pushdown) !== 'none';
  const hasCluster = uses.some(({ connection }) => isClusterUrl(connection.location));
  if ((isAsked || hasCluster) && !context.probe && !job.replay)
    context.pushDown = (await import('../pushdown/push-down')).pushDown(context);
  const standIns = [
    ...new Set(uses.filter(({ connection }) => connection.standIn).map(({ connection }) => connection.name)),
  ];
  for (const name of standIns) record.log(DIRECTOR, 'TM_6151', `The connection ${name} is a stand-in.`);
  return standIns;
}
