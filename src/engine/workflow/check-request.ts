import { checkScheme } from '../connectors/open-database';
import { PortsideError } from '../model/error';
import type { SessionStep, Step } from '../model/flow-plan';
import type { Parameters } from '../model/parameters';
import { sameName } from '../model/repository';
import { Bindings } from '../session/bindings';
import { requireTrust } from '../workspace/places';
import type { PreparedRun } from './prepare-run';
import { commandLines } from './run-commands';
import { requireMailConsent } from './send-email';
import { toParameters } from './values';

const ALWAYS_KNOWN = ['SOURCE', 'TARGET'];

/** Gives each `--param` its `$` or `$$` where that was left out, and notes those that nothing in `users` mentions. */
export function spellParams(
  params: Record<string, string>,
  users: unknown[],
): { params: Record<string, string>; warnings: string[] } {
  const warnings: string[] = [];
  if (!Object.keys(params).length) return { params, warnings };
  const mentioned = new Set(
    JSON.stringify(users)
      .toUpperCase()
      .match(/\$+[\p{L}\p{N}_@#]+/gu),
  );
  const entries = Object.entries(params).map(([written, value]) => {
    const spellings = written.includes('$') ? [written] : [`$$${written}`, `$${written}`];
    const name = spellings.find((one) => mentioned.has(one.slice(one.indexOf('$')).toUpperCase()));
    if (!name && spellings.length > 1) {
      const advice = `Put it in single quotes, so that the shell leaves its $ alone: --param '$$Name=value'.`;
      throw new PortsideError('usage', `This run has no parameter named ${written}. ${advice}`);
    }
    if (!name && !/^\$(PM|Source$|Target$)/i.test(written))
      warnings.push(`--param ${written} is used by nothing in this run.`);
    return [name ?? written, value];
  });
  return { params: Object.fromEntries(entries), warnings };
}

/** A session's values as far as they are known beforehand. An earlier task may yet write its parameter file. */
export function earlyParameters({ given, plans }: PreparedRun, step: SessionStep): Parameters | undefined {
  try {
    return toParameters(given.forSession(step, plans.get(step)?.graph.name ?? ''));
  } catch (error) {
    if (error instanceof PortsideError && error.code !== 'untrusted') return undefined;
    throw error;
  }
}

function knownConnections(run: PreparedRun): string[] {
  const named = run.settings.connections.map(({ name }) => name);
  for (const [step, plan] of run.plans) {
    const parameters = earlyParameters(run, step) ?? {};
    const written = [
      '$Source',
      '$Target',
      ...Object.keys(parameters).filter((name) => name.startsWith('$DBCONNECTION')),
    ];
    JSON.stringify(plan, (key, value) => {
      if (/connection$/i.test(key) && typeof value === 'string') written.push(value);
      return value;
    });
    named.push(...written.map((name) => (name.startsWith('$') ? (parameters[name.toUpperCase()] ?? '') : name)));
  }
  return [...new Set([...named.map((name) => name.trim().replace(/^\w+:/, '')), ...ALWAYS_KNOWN])].filter(Boolean);
}

export function checkConnections(run: PreparedRun): void {
  const given = Object.entries(run.request.connections ?? {});
  const known = given.length ? knownConnections(run) : [];
  for (const [name, url] of given) {
    if (!known.some((one) => sameName(one, name))) {
      throw new PortsideError(
        'unknown-connection',
        `--connection ${name}: there is no such connection. There are ${known.join(', ')}.`,
      );
    }
    checkScheme(url, `--connection ${name}`);
  }
}

function commandsOf(step: Step): string[] {
  if (step.kind === 'task') return step.task.type === 'command' ? commandLines(step.task) : [];
  if (step.kind === 'worklet') return [];
  const { preCommand, successCommand, failureCommand } = step.session;
  return [preCommand, successCommand, failureCommand].flatMap(commandLines);
}

const sendsEmail = (step: Step): boolean =>
  step.kind === 'session'
    ? Boolean(step.session.successEmail ?? step.session.failureEmail)
    : step.kind === 'task' && step.task.type === 'email';

/** Refuses now what would be refused half-way, after earlier sessions had committed. */
export function checkConsent(run: PreparedRun): void {
  const { places, request, steps, plans } = run;
  if (places.trusted) return;
  for (const step of request.dryRun || request.skipCommands ? [] : steps) {
    const [command] = commandsOf(step);
    if (command)
      requireTrust(places, `${step.path.join('.')}: the command "${command}", unless --skip-commands skips it,`);
  }
  if (!request.dryRun && !request.replay && steps.some(sendsEmail)) requireMailConsent(run);
  for (const [step, plan] of plans) {
    const { graph } = plan;
    const custom = graph.nodes.find((node) => node.kind === 'transformation' && node.properties.type === 'custom');
    if (custom) requireTrust(places, `The Custom code of ${graph.name}.${custom.name}`);
    const parameters = earlyParameters(run, step);
    try {
      if (parameters) new Bindings({ plan, parameters, places }).all();
    } catch (error) {
      // Any other fault may be mended by an earlier task, and is the session's to report.
      if (!(error instanceof PortsideError) || error.code === 'untrusted') throw error;
    }
  }
}
