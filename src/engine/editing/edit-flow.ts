import { freeName } from '../model/names';
import { byName, type Found, type ObjectId, type ObjectOf, sameName } from '../model/repository';
import { type TaskInstance, taskInstanceSchema, type Worklet, workflowSchema } from '../model/workflow';
import { ownDefinition, sessionSteps } from './references';

/** What a box of a workflow stands for. */
export type TaskDefinition = ObjectOf<TaskInstance['kind']>;

/** What every workflow and worklet begins with. */
export const START = { instances: [{ name: 'Start', kind: 'task' }], tasks: [{ name: 'Start', type: 'start' }] };

/** A workflow that runs one mapping, under a name that is none of `taken`. */
export function workflowForMapping({ folder, name: mapping }: ObjectId, taken: string[]): Found<'workflow'> {
  const name = freeName(`wf_${mapping.replace(/^m_/i, '')}`, taken);
  const session = `s_${mapping}`;
  const object = workflowSchema.parse({
    name,
    ...START,
    instances: [...START.instances, { name: session }],
    links: [{ from: 'Start', to: session }],
    sessions: [{ name: session, mapping }],
  });
  return { id: { folder, kind: 'workflow', name }, object };
}

/** The names that a new box cannot have. One that a reusable object goes by would hide that object. */
export const namesInFlow = ({ instances, tasks, sessions, worklets }: Worklet): string[] => [
  ...[...instances, ...tasks, ...sessions, ...worklets].map(({ name }) => name),
  ...instances.map(({ definition }) => definition),
];

export const definitionIn = (flow: Worklet, { kind, name, definition }: TaskInstance): TaskDefinition | undefined =>
  ownDefinition(flow, kind, definition || name);

/** Adds a box, and returns its name. A string names a reusable definition. */
export function addTask(flow: Worklet, kind: TaskInstance['kind'], definition: TaskDefinition | string): string {
  const isReusable = typeof definition === 'string';
  const name = freeName(isReusable ? definition : definition.name, namesInFlow(flow));
  flow.instances.push(
    taskInstanceSchema.parse({ name, kind, definition: isReusable && name !== definition ? definition : '' }),
  );
  if (!isReusable) (flow[`${kind}s`] as TaskDefinition[]).push({ ...definition, name });
  return name;
}

/** Removes a box with its links, and its definition where nothing else uses that. */
export function removeTask(flow: Worklet, name: string): void {
  const instance = byName(flow.instances, name);
  if (!instance) return;
  const definition = definitionIn(flow, instance);
  flow.instances.splice(flow.instances.indexOf(instance), 1);
  flow.links = flow.links.filter(({ from, to }) => !sameName(from, name) && !sameName(to, name));
  if (!definition || isUsed(flow, definition)) return;
  const own: TaskDefinition[] = flow[`${instance.kind}s`];
  own.splice(own.indexOf(definition), 1);
}

const isUsed = (flow: Worklet, definition: TaskDefinition, except?: TaskInstance): boolean =>
  flow.instances.some((other) => other !== except && definitionIn(flow, other) === definition) ||
  flow.sessions.flatMap(sessionSteps).some(({ task }) => ownDefinition(flow, 'task', task) === definition);

/** Passes over quoted text, and finds `$task.` and `$$Variable`. */
const MENTION = /'[^']*'|\$\$[\p{L}\p{N}_@#]+|\$[\p{L}\p{N}_$@#]+\./gu;

/** Makes conditions and assignments follow a renamed variable, or the `$task.` of a renamed task. */
export function followVariable(flow: Worklet, from: string, to: string): void {
  const replaced = (text: string): string => text.replace(MENTION, (found) => (sameName(found, from) ? to : found));
  for (const link of flow.links) link.condition = replaced(link.condition);
  for (const task of flow.tasks) {
    if (task.type === 'decision') task.condition = replaced(task.condition);
    if (task.type === 'timer') task.variable = replaced(task.variable);
    for (const assignment of task.type === 'assignment' ? task.assignments : []) {
      assignment.variable = replaced(assignment.variable);
      assignment.value = replaced(assignment.value);
    }
  }
  // Before a session or worklet, the value is the parent's. After it, the variable is.
  const before = [...flow.sessions, ...flow.instances].flatMap(({ preAssignments }) => preAssignments);
  const after = [
    ...flow.sessions.flatMap((session) => [...session.successAssignments, ...session.failureAssignments]),
    ...flow.instances.flatMap(({ postAssignments }) => postAssignments),
  ];
  for (const assignment of before) assignment.value = replaced(assignment.value);
  for (const assignment of after) assignment.variable = replaced(assignment.variable);
}

/** The definition that takes a box's new name, since the flow holds it for that box alone. */
export function soleDefinition(flow: Worklet, instance: TaskInstance): TaskDefinition | undefined {
  const definition = definitionIn(flow, instance);
  return definition && !isUsed(flow, definition, instance) ? definition : undefined;
}

/** Renames a box, in its links and in every `$name.Status` too. */
export function renameTask(flow: Worklet, from: string, to: string): void {
  const instance = byName(flow.instances, from);
  if (!instance) return;
  const definition = soleDefinition(flow, instance);
  const definitionName = definition ? to : instance.definition || instance.name;
  if (definition) definition.name = to;
  Object.assign(instance, { name: to, definition: definitionName === to ? '' : definitionName });
  for (const link of flow.links) {
    if (sameName(link.from, from)) link.from = to;
    if (sameName(link.to, from)) link.to = to;
  }
  followVariable(flow, `$${from}.`, `$${to}.`);
}

export function followEvent(flow: Worklet, from: string, to: string): void {
  for (const task of flow.tasks) if ('event' in task && sameName(task.event, from)) task.event = to;
}

/** Why two boxes cannot be linked. */
export function linkFault(flow: Worklet, from: string, to: string): string | undefined {
  const target = byName(flow.instances, to);
  const definition = target && definitionIn(flow, target);
  if (definition && 'type' in definition && definition.type === 'start') return `No link can lead to ${to}.`;
  if (flow.links.some((link) => sameName(link.from, from) && sameName(link.to, to))) {
    return `${from} is already linked to ${to}.`;
  }
  const reached = new Set([to.toUpperCase()]);
  for (const name of reached) {
    for (const link of flow.links) if (sameName(link.from, name)) reached.add(link.to.toUpperCase());
  }
  return reached.has(from.toUpperCase()) ? `A link from ${from} to ${to} would make a loop.` : undefined;
}
