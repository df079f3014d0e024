import type { SessionPlan } from '../model/graph';
import type { Port } from '../model/port';
import { byName, sameName } from '../model/repository';
import type { StoredShape } from '../session/record/record-query';
import { edgeOf, type Route } from '../session/replay/replay-job';
import { FLAGGED } from '../transformations/update-strategy';
import { type SessionAnalysis, settingsOf } from '../validation/check-session';
import { type Step, upstream } from '../validation/step';
import { lateHazard, repeatHazard, revisionHazard } from './hazards';

/** Steps, each with the input groups by which a row enters it. */
type Path = Map<Step, Set<string>>;

type Failure = Pick<StoredShape, 'instance' | 'stage' | 'code' | 'columns' | 'sourceColumns'>;

export const groupOf = ({ behaviour }: Step, port: Port): string => behaviour?.inputGroup?.(port) ?? '';

const edgesOf = (path: Path): string[] =>
  [...path].flatMap(([step, groups]) => [...groups].map((group) => edgeOf(step, group)));

const feedersOf = (step: Step, groups: Set<string>): Step[] =>
  [...step.feeds].flatMap(([port, feed]) => (groups.has(groupOf(step, port)) ? feed.step : []));

const isReader = ({ behaviour }: Step): boolean => behaviour?.role === 'reader';

const whole = (steps: Step[]): Path =>
  new Map(steps.map((step) => [step, new Set([...step.feeds.keys()].map((port) => groupOf(step, port)))]));

/** All that a row missed when it failed at a step. */
function missedFrom(failed: Step, group: string, live: Step[]): Path {
  const path: Path = new Map([[failed, new Set([group])]]);
  for (const step of live) {
    const groups = [...step.feeds].flatMap(([port, feed]) => (path.has(feed.step) ? groupOf(step, port) : []));
    if (groups.length) path.set(step, new Set(groups));
  }
  return path;
}

export const failedStep = (
  { targets }: SessionAnalysis,
  { instance, stage }: Pick<Failure, 'instance' | 'stage'>,
): Step | undefined =>
  upstream(targets).find(
    ({ node }) => node.kind === (stage === 'writer' ? 'target' : 'transformation') && sameName(node.name, instance),
  );

const refusal = (hazard: string): string =>
  `A replay would be wrong, because ${hazard}. Correct the source, and run the session again.`;

/**
 * The way by which a reject reaches the targets that it missed, and no others; or why there is none. It starts from the
 * source row where that is safe, and otherwise from the values with which the row came to the step that refused it.
 */
export function routeOf(plan: SessionPlan, analysis: SessionAnalysis, failure: Failure): Route | string {
  const failed = failedStep(analysis, failure);
  if (!failed) return `The mapping ${plan.graph.name} has no linked instance ${failure.instance}.`;
  const firstPort = byName(failed.node.ports, failure.columns[0]?.name ?? '');
  const group = firstPort ? groupOf(failed, firstPort) : '';
  const missed = missedFrom(failed, group, upstream(analysis.targets));
  const targets = analysis.targets.filter((target) => missed.has(target));
  const [hazard] = [
    ...[...missed].flatMap(([step, groups]) => lateHazard(plan, step, groups) ?? []),
    ...targets.flatMap((target) => revisionHazard(plan, analysis, target) ?? []),
  ];
  if (hazard) return refusal(hazard);

  const joiners = [...missed].filter(([step]) => step.behaviour?.firstGroup);
  const masters = upstream(joiners.flatMap(([step]) => feedersOf(step, new Set(['master']))));
  if (masters.some(({ node }) => settingsOf(plan.session, node).command))
    return refusal("a Joiner's master is read from a command");
  const route = (entry: Step, side: Route['side'], passed: Step[]): Route => ({
    entry: { name: entry.node.name, kind: entry.node.kind, group: entry === failed ? group : '' },
    side,
    edges: [...edgesOf(whole(passed)), ...edgesOf(missed)],
    masters: [...edgesOf(whole(masters)), ...joiners.map(([step]) => edgeOf(step, 'master'))],
    targets: targets.map(({ node }) => node.name),
    branch: edgesOf(new Map([...missed].filter(([step]) => step.behaviour?.inputGroup))).join(),
  });

  const besides = (path: [Step, Set<string>][]): Step[] =>
    upstream(path.flatMap(([step, groups]) => feedersOf(step, groups).filter((feeder) => !missed.has(feeder)))).filter(
      (step) => !missed.has(step) && step.node.kind !== 'source',
    );
  const passed = besides([...missed]);
  const reader = isReader(failed) ? failed : passed.find(isReader);
  const loaded = analysis.targets.filter((target) => !missed.has(target));
  const obstacles = [
    ...passed.flatMap((step) => repeatHazard(plan, step, loaded) ?? []),
    ...(reader && masters.includes(reader) ? [`${reader.node.name} also gives a Joiner its master rows`] : []),
    ...(failure.sourceColumns || reader === failed ? [] : ['its source row was not kept']),
  ];
  const wasRefused = failed.node.kind === 'target' && failure.code !== FLAGGED;
  if (reader && !obstacles.length && !wasRefused) return route(reader, reader === failed ? 'own' : 'source', passed);

  const others = besides([...missed].slice(1));
  if (reader === failed || others.some(isReader)) return refusal(obstacles[0]);
  return route(failed, 'own', others);
}
