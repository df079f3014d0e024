import type { UserFunction } from './mapping';
import type { Problem } from './problem';
import type { Session } from './session';
import type { Task } from './task';
import type { TaskInstance, WorkflowVariable } from './workflow';

interface StepBase {
  name: string;
  /** The worklet instances that hold it, and then its own name. */
  path: string[];
  instance: TaskInstance;
  problems: Problem[];
}

export interface SessionStep extends StepBase {
  kind: 'session';
  /** With the instance's overrides applied, and reusable commands and emails filled in. */
  session: Session;
}

export interface WorkletStep extends StepBase {
  kind: 'worklet';
  flow: FlowPlan;
}

export interface TaskStep extends StepBase {
  kind: 'task';
  task: Task;
}

export type Step = SessionStep | WorkletStep | TaskStep;

/** With each name spelled as its step spells it. */
export interface FlowLink {
  from: string;
  to: string;
  condition: string;
}

/** A workflow or worklet with everything that it refers to, but for its sessions' mappings. */
export interface FlowPlan {
  name: string;
  /** Tells it from namesakes: the reusable worklet that defines it, or '' for the workflow, and then the worklets that lead to it. */
  lineage: string[];
  variables: WorkflowVariable[];
  functions: UserFunction[];
  /** The step that runs first. */
  entry: string;
  steps: Step[];
  links: FlowLink[];
  problems: Problem[];
}

/** The names of a step and of all that its links lead to. */
export function downstream({ links }: Pick<FlowPlan, 'links'>, name: string): Set<string> {
  const next = new Map<string, string[]>();
  for (const { from, to } of links) next.set(from, [...(next.get(from) ?? []), to]);
  const reached = new Set([name]);
  for (const from of reached) for (const to of next.get(from) ?? []) reached.add(to);
  return reached;
}

/** Each worklet is followed by its own steps. */
export const allSteps = (flow: FlowPlan): Step[] =>
  flow.steps.flatMap((step) => (step.kind === 'worklet' ? [step, ...allSteps(step.flow)] : [step]));

/** The steps that a run can come to. */
export function runnableSteps(flow: FlowPlan): Step[] {
  const reached = downstream(flow, flow.entry);
  return flow.steps
    .filter((step) => reached.has(step.name) && step.instance.enabled)
    .flatMap((step) => (step.kind === 'worklet' ? [step, ...runnableSteps(step.flow)] : [step]));
}

/** Those of a flow and of some of its steps. */
export const problemsIn = (flow: FlowPlan, steps: Step[]): Problem[] => [
  ...flow.problems,
  ...steps.flatMap((step) => (step.kind === 'worklet' ? [...step.problems, ...step.flow.problems] : step.problems)),
];
