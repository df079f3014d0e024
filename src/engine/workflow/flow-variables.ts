import { checkExpression } from '../expression/check';
import type { Checked, Scope } from '../expression/contract';
import { convertKind } from '../expression/convert';
import { evaluate } from '../expression/evaluate';
import { RowError } from '../expression/row-error';
import { type Kind, kindOf } from '../expression/value';
import { display, parameterText, parseValue } from '../expression/values/display';
import { parseIso, type Timestamp } from '../expression/values/timestamp';
import { PortsideError } from '../model/error';
import type { FlowPlan, Step } from '../model/flow-plan';
import type { Parameters } from '../model/parameters';
import { byName } from '../model/repository';
import type { Assignment } from '../model/session';
import type { WorkflowVariable } from '../model/workflow';
import { typeDefault } from '../session/variables';
import { savedVariables } from '../state/saved-variables';
import { flowScope, type TaskVariable } from '../validation/flow-scope';
import type { ValueContext } from './frame';
import { statusWord, type TaskFacts, taskVariables } from './task-variables';
import { BUILT_IN, type Sourced, sourced, TYPE_DEFAULT, toParameters, toValues, type Values } from './values';

export const flowOwner = ({ target }: ValueContext, lineage: string[]): string[] => [
  target.folder,
  target.flow.name,
  'flow',
  ...lineage,
];

function typedValue(variable: Pick<WorkflowVariable, 'type'>, { name, value, origin }: Sourced): unknown {
  const kind = kindOf(variable, false);
  const parsed = parseValue(kind === 'string' ? value : value || null, kind);
  if (parsed instanceof RowError) throw new PortsideError('parameter', `${name}, from ${origin}: ${parsed.message}`);
  return parsed;
}

/** The variables of one running workflow or worklet, and the expressions over them. */
export class FlowVariables {
  private readonly scope: Scope;
  private readonly given: Values;
  private readonly current = new Map<string, Sourced>();
  private readonly tasks = new Map<string, TaskFacts>();

  constructor(
    private readonly run: ValueContext,
    private readonly flow: FlowPlan,
    path: string[],
    assigned: Values = new Map(),
  ) {
    this.scope = flowScope(flow);
    this.given = run.given.forFlow(path);
    const saved = toValues([
      ...sourced(savedVariables(run.state, flowOwner(run, flow.lineage)), 'saved value'),
      ...(run.persistent.get(JSON.stringify(flow.lineage)) ?? []),
    ]);
    for (const variable of flow.variables) {
      const { name, initial, persistent } = variable;
      const key = name.toUpperCase();
      const declared =
        initial === undefined
          ? { value: typeDefault(kindOf(variable, false)), origin: TYPE_DEFAULT }
          : { value: initial, origin: 'initial value' };
      this.set(
        variable,
        this.given.get(key) ?? assigned.get(key) ?? (persistent ? saved.get(key) : undefined) ?? declared,
      );
    }
    run.journal.noteValues(path, this.current.values());
  }

  /** Those that the flow declares. */
  own(): Values {
    return this.current;
  }

  /** All that its commands, emails and assignments can name. */
  values(): Values {
    const ofTasks = [...this.tasks].flatMap(([task, facts]) => {
      const words = { Status: statusWord(facts.status), PrevTaskStatus: statusWord(facts.previous ?? facts.status) };
      const variables = Object.entries({ ...taskVariables(facts, this.run.request.now), ...words });
      return variables.map(([name, value]) => ({
        name: `$${task}.${name}`,
        value: parameterText(value),
        origin: BUILT_IN,
      }));
    });
    return new Map([...toValues(ofTasks), ...this.given, ...this.current]);
  }

  parameters(): Parameters {
    return toParameters(this.values());
  }

  noteTask(step: Step, facts: TaskFacts): void {
    const { startTime, endTime } = this.run.journal.task(step);
    this.tasks.set(step.name, { ...facts, startTime, endTime });
  }

  /** 1, 0 or NULL. An empty condition is true. */
  test(condition: string): number | null {
    const result = condition.trim() ? this.evaluate(condition, 'double') : 1;
    return result === null ? null : Number(result !== 0);
  }

  display(expression: string): string | null {
    return display(this.evaluate(expression, 'date'));
  }

  /** The task variables that a condition names. */
  reads(condition: string): string[] {
    return condition.trim() ? this.check(condition).ports : [];
  }

  assign(assignments: Assignment[]): void {
    for (const { variable, value } of assignments) {
      const declared = byName(this.flow.variables, variable) as WorkflowVariable;
      this.set(declared, { value: parameterText(this.evaluate(value, kindOf(declared, false))), origin: 'assignment' });
    }
  }

  /** What pre-session or pre-worklet assignments give. One that names no value gives nothing. */
  handOver(assignments: Assignment[], origin: string): Values {
    const values = assignments.length ? this.values() : undefined;
    return toValues(
      assignments.flatMap(({ variable, value }) => {
        const found = values?.get(value.trim().toUpperCase());
        return found ? [{ name: variable, value: found.value, origin: `${origin} from ${found.name}` }] : [];
      }),
    );
  }

  /** Makes post-session or post-worklet assignments, from the values that the session or worklet ended with. */
  takeBack(assignments: Assignment[], values: Values): void {
    for (const { variable, value } of assignments) {
      const declared = byName(this.flow.variables, variable);
      const found = values.get(value.trim().toUpperCase());
      if (declared && found) this.set(declared, { value: found.value, origin: `the assignment of ${value}` });
    }
  }

  keepPersistent(): void {
    const kept = this.flow.variables.flatMap(
      ({ name, persistent }) => (persistent && this.current.get(name.toUpperCase())) || [],
    );
    this.run.persistent.set(
      JSON.stringify(this.flow.lineage),
      kept.map((one) => ({ ...one, origin: 'saved value' })),
    );
  }

  private set(variable: WorkflowVariable, { value, origin }: Omit<Sourced, 'name'>): void {
    const next = { name: variable.name, value, origin };
    typedValue(variable, next);
    this.current.set(variable.name.toUpperCase(), next);
  }

  /** Validation has passed every expression that comes here. */
  private check(text: string): Checked {
    return checkExpression(text, this.scope).checked as Checked;
  }

  private evaluate(text: string, kind: Kind): unknown {
    const { request, workflowStart, target } = this.run;
    const checked = this.check(text);
    const result = evaluate(
      { generate: (site) => convertKind(site, checked.generate(site), kind) },
      {
        now: request.now ? (parseIso(request.now) as Timestamp) : undefined,
        workflowStart: parseIso(workflowStart) as Timestamp,
        onLoss: target.workflow?.onFailure === 'continue' ? 'powercenter' : 'reject',
        port: (name) => {
          const dot = name.lastIndexOf('.');
          const facts = this.tasks.get(name.slice(1, dot)) ?? { status: 'not-started' };
          return taskVariables(facts, request.now)[name.slice(dot + 1) as TaskVariable];
        },
        variable: (name) => {
          const found = this.current.get(name.toUpperCase()) ?? this.given.get(name.toUpperCase());
          return found && typedValue(byName(this.flow.variables, name) ?? { type: 'string' }, found);
        },
      },
    );
    if (result instanceof RowError) throw new PortsideError(result.code, `${text}: ${result.message}`);
    return result;
  }
}
