import { convert } from '../../expression/convert';
import { isNullCode } from '../../expression/span-code';
import { NULL, type Value } from '../../expression/value';
import { isInput, type Port } from '../../model/port';
import { sameName } from '../../model/repository';
import type { Behaviour, Operator, Row, Values } from '../../transformations/contract';
import { REJECT } from '../../transformations/row-type';
import { pick, portValue } from '../../transformations/values';
import type { Feed, Step, Stream } from '../../validation/step';
import type { Context } from '../context';
import { CALL_RESULT, type Sighting } from '../probe';
import { Reporter } from '../reporter';
import type { Ledger } from '../write/ledger';
import { createLedger, flaggedError, openTarget } from '../write/open-target';
import { Group } from './group';
import { nodeBuilder } from './node-builder';
import { RowScopes } from './row-scopes';

/** What a step has given for the current row of its stream. */
/** For a longer function, the compiler that V8 calls Maglev takes hundreds of megabytes, and gains nothing. */
const LONG_FUNCTION = 120_000;

interface Given {
  values: Values;
  /** A local that is true if the row got through the step. The stream's origin has none. */
  passed?: string;
}

/** How many foreign keys lie between a target and a table with no parent among the others. */
function depthOf({ node }: Step, others: Step[]): number {
  if (node.kind !== 'target') return 0;
  const rest = others.filter((other) => other.node !== node);
  const isParent = (other: Step): boolean =>
    node.definition.columns.some(
      ({ references }) =>
        other.node.kind === 'target' && sameName(references.split('.')[0], other.node.definition.name),
    );
  return 1 + Math.max(0, ...rest.filter(isParent).map((parent) => depthOf(parent, rest)));
}

/**
 * Turns a load order group into one program. Each reader becomes a loop, with all that lies downstream written
 * inside it. A node that holds rows back goes on from its `finish`, once its last input has ended.
 */
export class GroupCompiler {
  readonly group: Group;
  private readonly operators = new Map<Step, Operator>();
  private readonly scopes = new Map<Step, RowScopes>();
  private readonly given = new Map<Step, Given>();
  /** The input groups of each step that have had their last row. */
  private readonly ended = new Map<Step, Set<string>>();
  private readonly phases: string[] = [];

  constructor(
    private readonly context: Context,
    steps: Step[],
  ) {
    this.group = new Group(context, steps, (step) => this.operatorOf(step));
  }

  /** Gives the function that builds the caches and runs the rows. */
  compile(): () => void {
    const { program, steps, starts } = this.group;
    for (const step of steps) if (step.node.kind !== 'source') this.scopesOf(step);
    for (const step of steps.filter(({ behaviour }) => behaviour?.role === 'reader')) {
      this.phase(() => this.operatorOf(step).start?.());
      this.end(step);
    }
    const run = program.define('run', [], () => {
      for (const name of [...starts, ...this.phases, ...this.group.ends]) program.line(`${name}();`);
    });
    if (process.env.PORTSIDE_PRINT_CODE) process.stderr.write(`${program.source(run)}\n`);
    if (program.longest > LONG_FUNCTION) process.getBuiltinModule('node:v8').setFlagsFromString('--no-maglev');
    return program.build(run);
  }

  operatorOf(step: Step): Operator {
    let operator = this.operators.get(step);
    if (!operator) {
      operator = step.behaviour ? this.createOperator(step, step.behaviour) : this.createTarget(step);
      this.operators.set(step, operator);
    }
    return operator;
  }

  private createTarget(step: Step): Operator {
    const { probe } = this.context;
    const linked = [...step.feeds.keys()];
    if (probe)
      return { receive: ({ values, type }) => probe.sent(this.sighting(step, '', pick(values, linked), type)) };
    return openTarget(this.group, step, this.scopesOf(step).reporter as Ledger);
  }

  private sighting(step: Step, portGroup: string, values: Values, type: Value): Sighting {
    return { group: this.group, step, scopes: this.scopesOf(step), portGroup, values, type };
  }

  private createOperator(step: Step, behaviour: Behaviour): Operator {
    const { program } = this.group;
    const scopes = this.scopesOf(step);
    const counts = program.bind(scopes.reporter);
    const operator = behaviour.compile(
      nodeBuilder(this.group, step, scopes, {
        hasEnded: (group) => this.ended.get(step)?.has(group) ?? false,
        send: (values, type, group = '') => {
          program.line(`${counts}.output++;`);
          this.context.probe?.sent(this.sighting(step, group, values, type));
          if (behaviour.role !== 'passive') return this.flow(step.outputs.get(group), values, type);
          const given = this.given.get(step) as Given;
          given.values = values;
          program.line(`${given.passed} = true;`);
        },
      }),
    );
    const { call } = operator;
    if (!call) return operator;
    return {
      ...operator,
      call: (operands, site) => {
        const { probe } = this.context;
        const given: Values = new Map(step.node.ports.filter(isInput).map(({ name }, at) => [name, operands[at]]));
        probe?.follower?.entered(this.sighting(step, '', given, NULL));
        const result = call(operands, site);
        probe?.sent(this.sighting(step, '', new Map([...given, [CALL_RESULT, result]]), NULL));
        program.line(`${counts}.input++; ${counts}.output++;`);
        return result;
      },
    };
  }

  private scopesOf(step: Step): RowScopes {
    const { group, context } = this;
    const { node, behaviour } = step;
    let scopes = this.scopes.get(step);
    if (!scopes) {
      const stage = behaviour?.role === 'reader' ? 'reader' : 'transformation';
      const reporter =
        behaviour || context.probe
          ? new Reporter(context, node.name, stage, group.tracing(node))
          : createLedger(group, step);
      context.tally.reporters.push(reporter);
      group.reporters.push(reporter);
      if (behaviour && behaviour.role !== 'generator') context.tally.transformations.push(reporter);
      scopes = new RowScopes(group, node, reporter);
      this.scopes.set(step, scopes);
    }
    return scopes;
  }

  private phase(body: () => void): void {
    this.phases.push(this.group.program.define('phase', [], body));
  }

  /** The step has sent its last row. */
  private end(origin: Step): void {
    for (const { step, group } of [...origin.outputs.values()].flatMap(({ members }) => members)) {
      const operator = this.operatorOf(step);
      const ended = (this.ended.get(step) ?? new Set()).add(group);
      this.ended.set(step, ended);
      if (operator.ended) this.phase(() => operator.ended?.(group));
      if (ended.size < step.inputs.size) continue;
      if (operator.finish) this.phase(() => operator.finish?.());
      this.end(step);
    }
  }

  /** Writes all that is done with one row of a stream. */
  private flow(stream: Stream | undefined, values: Values, type: Value): void {
    if (!stream) return;
    const { program } = this.group;
    const steps = stream.members.map(({ step }) => step);
    const members = this.context.config.constraintBasedLoading
      ? stream.members.toSorted((a, b) => depthOf(a.step, steps) - depthOf(b.step, steps))
      : stream.members;
    for (const { step, group } of members) {
      const ports = step.node.ports.filter(
        (port) => isInput(port) && (step.behaviour?.inputGroup?.(port) ?? '') === group,
      );
      const givenBy = (feed: Feed): Given | undefined =>
        feed.step === stream.origin ? { values } : this.given.get(feed.step);
      const feeds = ports.flatMap((port) => step.feeds.get(port) ?? []);
      const conditions = new Set(feeds.flatMap((feed) => givenBy(feed)?.passed ?? []));
      if (this.context.replay) conditions.add(this.context.replay.gate(program, step, group));
      if (step.behaviour?.role === 'passive')
        this.given.set(step, { values: new Map(), passed: program.local('false', 'passed') });
      program.block(conditions.size ? `if (${[...conditions].join(' && ')})` : '', () => {
        const drawn = this.draw(feeds);
        const incoming: Values = new Map();
        for (const port of ports) {
          const feed = step.feeds.get(port);
          if (feed)
            incoming.set(port.name, (drawn.get(feed.step) ?? givenBy(feed)?.values)?.get(feed.port.name) ?? NULL);
        }
        this.receive(step, group, ports, incoming, type);
      });
    }
  }

  /** Each node that a sequence feeds takes a number of its own. */
  private draw(feeds: Feed[]): Map<Step, Values | undefined> {
    const generators = new Set(
      feeds.map(({ step }) => step).filter(({ behaviour }) => behaviour?.role === 'generator'),
    );
    const wanted = (generator: Step): Port[] => feeds.filter(({ step }) => step === generator).map(({ port }) => port);
    return new Map(
      [...generators].map((generator) => [generator, this.operatorOf(generator).draw?.(wanted(generator))]),
    );
  }

  private receive(step: Step, group: string, ports: Port[], incoming: Values, type: Value): void {
    const { program } = this.group;
    const scopes = this.scopesOf(step);
    const operator = this.operatorOf(step);
    program.line(`${program.bind(scopes.reporter)}.input++;`);
    scopes.trace(incoming);
    this.context.probe?.follower?.entered(this.sighting(step, group, incoming, type));
    scopes.row(incoming, type, (row) => {
      const mayBeFlagged = step.node.kind === 'target' && (!type.constant || type.constant.value === REJECT);
      if (mayBeFlagged) program.block(`if (${type.code} === ${REJECT})`, () => row.reject(flaggedError(step)));
      for (const port of ports) row.values.set(port.name, this.enter(row, port, incoming.get(port.name) ?? NULL));
      operator.receive?.(row, group);
    });
  }

  /** A value as an input port holds it: converted, and with the port's default in place of NULL. */
  private enter(row: Row, port: Port, given: Value): Value {
    const { program } = this.group;
    const value = convert(row.at(port), given, port);
    if (!this.context.analysis.defaults.has(port)) return value;
    const code = program.local(value.code);
    program.block(`if (${isNullCode(value)})`, () => program.line(`${code} = ${row.defaultOf(port).code};`));
    return portValue({ kindOf: () => value.kind }, port, code);
  }
}
