import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { objectSchemas } from '../../src/engine/model/repository';
import { settingsSchema } from '../../src/engine/model/settings';
import { runSession } from '../../src/engine/session/run-session';
import { openState } from '../../src/engine/state/open-state';
import { sessionState } from '../../src/engine/state/session-state';
import { executeRun } from '../../src/engine/workflow/execute-run';
import { createWorkspace } from '../../src/engine/workspace/workspace';
import { scratch } from './scratch';

/**
 * A workflow or worklet with a Start task. Each box is a task, a session (it has a `mapping`), a worklet (it has
 * `instances`) or a bare use of a reusable object, and `use` holds its instance's properties.
 * A link is written `a -> b` or `a -> b: condition`. With no links, the boxes follow one another.
 */
export function flow(boxes, { links, ...properties } = {}) {
  const names = ['Start', ...Object.keys(boxes)];
  const all = Object.entries({ Start: { type: 'start' }, ...boxes }).map(([name, { use, ...definition }]) => {
    const kind = definition.type ? 'task' : definition.instances && !definition.mapping ? 'worklet' : 'session';
    return { instance: { name, kind, ...use }, definition: Object.keys(definition).length && { ...definition, name } };
  });
  const definitions = (kind) => all.flatMap((box) => (box.instance.kind === kind && box.definition) || []);
  return {
    instances: all.map((box) => box.instance),
    tasks: definitions('task'),
    sessions: definitions('session'),
    worklets: definitions('worklet'),
    links: (links ?? names.slice(1).map((name, index) => `${names[index]} -> ${name}`)).map((link) => {
      const [, from, to, condition = ''] = /^(\w+) -> (\w+)(?:: (.*))?$/.exec(link);
      return { from, to, condition };
    }),
    ...properties,
  };
}

export const pass = (use = {}) => ({ type: 'decision', use });
export const fail = (use = {}) => ({ type: 'control', action: 'fail-me', use });
export const commands = (...lines) => ({ commands: lines.map((command) => ({ command })) });
export const shell = (...lines) => ({ type: 'command', ...commands(...lines) });
export const pairs = (values) => Object.entries(values).map(([variable, value]) => ({ variable, value }));
export const assign = (values) => ({ type: 'assignment', assignments: pairs(values) });

/** Reads the numbers N of `in.csv`, and writes an expression of each to `out.csv`, or to the table OUT. */
export function copyMapping(expression = 'N', { variables = [], table = false } = {}) {
  const N = { name: 'N', type: 'integer', precision: 10 };
  const V = { name: 'V', type: 'string', precision: 100 };
  const file = { databaseType: 'Flat File', format: { quote: 'none' } };
  const target = table ? { columns: [{ ...V, type: 'varchar' }] } : { ...file, lineEndings: 'lf', columns: [V] };
  return {
    'source/IN': { ...file, columns: [{ ...N, type: 'int' }] },
    'target/OUT': target,
    'mapping/m_copy': {
      variables,
      instances: [
        { name: 'IN', kind: 'source' },
        { name: 'OUT', kind: 'target' },
      ],
      transformations: [
        { name: 'SQ', type: 'source-qualifier', ports: [N] },
        { name: 'EXP', type: 'expression', ports: [N, { ...V, direction: 'output', expression }] },
      ],
      links: ['IN.N -> SQ.N', 'SQ.N -> EXP.N', 'EXP.V -> OUT.V'],
    },
  };
}

export const copySession = (properties = {}, output = { file: 'out.csv' }) => ({
  mapping: 'm_copy',
  instances: [
    { name: 'IN', file: 'in.csv' },
    { name: 'OUT', ...output },
  ],
  ...properties,
});

function execute(job, { record, signal, progress }) {
  const state = openState(job.places.root);
  const services = { state: sessionState(state, record), stopRequested: () => signal.aborted, progress };
  return runSession(job, services).finally(() => state.close());
}

/** Runs in this process. */
export const runHere = (root, request, signal = new AbortController().signal) =>
  executeRun(root, request, { execute, signal, onProgress() {} });

/** A workspace whose folder F holds the workflow `wf` and the objects, which are keyed `kind/name`. */
export function project(workflow, { objects = {}, files = {}, settings = {} } = {}) {
  const root = scratch({ 'SrcFiles/in.csv': '1\n2\n', ...files });
  const workspace = createWorkspace(root);
  const changes = Object.entries({ 'workflow/wf': workflow, ...objects }).map(([key, object]) => {
    const [kind, name] = key.split('/');
    return { id: { folder: 'F', kind, name }, object: objectSchemas[kind].parse({ ...object, name }) };
  });
  workspace.saveAll(changes, settingsSchema.parse({ format: 1, ...settings }));
  return {
    root,
    workspace,
    read: (name) => (existsSync(join(root, name)) ? readFileSync(join(root, name), 'utf8') : undefined),
    /** Runs in this process. `statuses` has those of the tasks, but for Start. */
    async run(request = {}, signal = undefined) {
      const run = await runHere(root, { name: 'wf', trust: true, ...request }, signal);
      const tasks = run.tasks.filter((task) => task.type !== 'start');
      return { ...run, statuses: Object.fromEntries(tasks.map((task) => [task.path.join('.'), task.status])) };
    },
  };
}
