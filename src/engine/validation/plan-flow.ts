import { PortsideError } from '../model/error';
import type { FlowPlan, SessionStep, Step } from '../model/flow-plan';
import type { UserFunction } from '../model/mapping';
import type { Problem } from '../model/problem';
import { byName, type ObjectOf, type Repository } from '../model/repository';
import { type Session, sessionSchema } from '../model/session';
import { type Task, taskSchemas } from '../model/task';
import { type TaskInstance, taskInstanceSchema, type Worklet } from '../model/workflow';
import { applyOverrides } from './apply-overrides';
import { userFunctions } from './build-graph';
import { type Report, validateFlow, validateStep } from './validate-flow';

const MOST_STEPS = 50_000;
const MOST_NESTING = 100;

const SESSION_TASKS = {
  preCommand: 'command',
  successCommand: 'command',
  failureCommand: 'command',
  successEmail: 'email',
  failureEmail: 'email',
} as const;

interface Level {
  flow: Worklet;
  path: string[];
  /** The workflow or reusable worklet whose file holds this level. */
  owner: string;
  lineage: string[];
  parent?: Level;
}

const holds = (level: Level | undefined, flow: Worklet): boolean =>
  level !== undefined && (level.flow === flow || holds(level.parent, flow));

class FlowPlanner {
  private stepCount = 0;
  private readonly functions: UserFunction[];

  constructor(
    private readonly repository: Repository,
    private readonly folder: string,
  ) {
    this.functions = userFunctions(repository, folder);
  }

  flow(level: Level): FlowPlan {
    const { name, variables, instances, links } = level.flow;
    const steps = instances.map((instance) => this.step(level, instance));
    const names = new Map(steps.map((step) => [step.name.toUpperCase(), step.name]));
    const spelled = (written: string): string => names.get(written.toUpperCase()) ?? written;
    const plan: FlowPlan = {
      name,
      lineage: level.lineage,
      variables,
      functions: this.functions,
      entry: steps.find((step) => step.kind === 'task' && step.task.type === 'start')?.name ?? '',
      steps,
      links: links.map(({ from, to, condition }) => ({ from: spelled(from), to: spelled(to), condition })),
      problems: [],
    };
    validateFlow(plan, (instance) => this.reporter(level.owner, instance ?? name, plan.problems));
    for (const step of steps) validateStep(plan, step, this.reporter(level.owner, step.name, step.problems));
    return plan;
  }

  lone(session: Session): SessionStep {
    const { name } = session;
    const problems: Problem[] = [];
    const filled = this.withTasks(undefined, session, this.reporter(name, name, problems));
    return {
      kind: 'session',
      name,
      path: [name],
      instance: taskInstanceSchema.parse({ name }),
      problems,
      session: filled,
    };
  }

  private reporter(object: string, instance: string, problems: Problem[]): Report {
    const { folder } = this;
    return (code, text, details) => {
      const place = instance === object ? { message: text } : { instance, message: `${instance}: ${text}` };
      problems.push({ severity: 'error', code, object, folder, ...place, ...details });
    };
  }

  private definition<K extends 'session' | 'task' | 'worklet'>(
    level: Level | undefined,
    kind: K,
    name: string,
    report: Report,
  ): ObjectOf<K> | undefined {
    const { folder } = this;
    const own = byName<{ name: string }>(level?.flow[`${kind}s`] ?? [], name);
    try {
      const found = (own as ObjectOf<K> | undefined) ?? this.repository.get({ folder, kind, name });
      if (!found)
        report(
          'missing-object',
          `the ${kind} ${name} is not in the folder ${folder}. Import the export that holds it.`,
        );
      return found;
    } catch (error) {
      if (!(error instanceof PortsideError)) throw error;
      report(error.code, error.message, { object: name, message: error.message, instance: undefined });
      return undefined;
    }
  }

  private step(level: Level, instance: TaskInstance): Step {
    const { name, kind, overrides } = instance;
    const base = { name, path: [...level.path, name], instance, problems: [] };
    if (++this.stepCount > MOST_STEPS || base.path.length > MOST_NESTING) {
      const limits = `${MOST_STEPS} tasks, or worklets more than ${MOST_NESTING} deep`;
      throw new PortsideError('too-large', `${level.owner} comes to more than ${limits}. Split it up.`);
    }
    const report = this.reporter(level.owner, name, base.problems);
    const wrong = (message: string): void => report('invalid-property', message);
    const found = this.definition(level, kind, instance.definition || name, report);
    if (found && kind === 'task') {
      const task = found as Task;
      return { ...base, kind, task: applyOverrides(taskSchemas[task.type], task, overrides, wrong) };
    }
    if (found && kind === 'session') {
      const session = applyOverrides(sessionSchema, found as Session, overrides, wrong);
      return { ...base, kind, session: this.withTasks(level, asUsed(session, instance), report) };
    }
    if (found && !holds(level, found as Worklet)) {
      const flow = found as Worklet;
      const isOwn = level.flow.worklets.includes(flow);
      const owner = isOwn ? level.owner : flow.name;
      const lineage = [...(isOwn ? level.lineage : []), flow.name];
      return { ...base, kind: 'worklet', flow: this.flow({ flow, path: base.path, owner, lineage, parent: level }) };
    }
    if (found) report('worklet-loop', `the worklet ${found.name} holds itself.`);
    return { ...base, kind: 'task', task: taskSchemas.other.parse({ name, type: 'other' }) };
  }

  private withTasks(level: Level | undefined, session: Session, report: Report): Session {
    const filled = Object.entries(SESSION_TASKS).flatMap(([key, type]) => {
      const name = session[key as keyof typeof SESSION_TASKS]?.task;
      const task = name ? this.definition(level, 'task', name, report) : undefined;
      if (task && task.type !== type) report('invalid-property', `${key} names ${name}, which is not a ${type} task.`);
      return task?.type === type ? [[key, { ...task, task: name }]] : [];
    });
    return { ...session, ...Object.fromEntries(filled) };
  }
}

/** A session with what one use of it adds. */
export function asUsed(
  session: Session,
  { configOverrides, instances, preAssignments, postAssignments }: TaskInstance,
): Session {
  return {
    ...session,
    configOverrides: { ...session.configOverrides, ...configOverrides },
    instances: [...session.instances.filter(({ name }) => !byName(instances, name)), ...instances],
    preAssignments: [...session.preAssignments, ...preAssignments],
    successAssignments: [...session.successAssignments, ...postAssignments],
  };
}

/** Puts a workflow or worklet together with its tasks, sessions and worklets, and checks its own rules. */
export const planFlow = (repository: Repository, folder: string, flow: Worklet): FlowPlan =>
  new FlowPlanner(repository, folder).flow({ flow, path: [], owner: flow.name, lineage: [''] });

/** A session that runs outside any workflow. */
export function planLoneSession(repository: Repository, folder: string, session: Session): FlowPlan {
  const step = new FlowPlanner(repository, folder).lone(session);
  return {
    name: step.name,
    lineage: [''],
    variables: [],
    functions: [],
    entry: step.name,
    steps: [step],
    links: [],
    problems: [],
  };
}
