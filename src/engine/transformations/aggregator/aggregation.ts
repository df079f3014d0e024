import type { AggregateCall } from '../../expression/contract';
import { RowError } from '../../expression/row-error';
import type { Value } from '../../expression/value';
import type { Port } from '../../model/port';
import { type ComputedPort, computeOutputs, computeVariables } from '../computed-ports';
import type { Builder, NodeOf, Operator, Row, Values } from '../contract';
import { DELETE, REJECT } from '../row-type';
import { GROUP, Groups } from '../storage/groups';
import { keyName } from '../storage/key-table';
import { OrderWatch } from '../storage/order-watch';
import { RowStore } from '../storage/row-store';
import type { SortedRows } from '../storage/sorted-rows';
import { FLAGGED } from '../update-strategy';
import { pick, valueAt } from '../values';
import { inputsOf, type Total, Totals, withResults } from './totals';

export interface AggregatorPlan {
  node: NodeOf<'aggregator'>;
  variables: ComputedPort[];
  keys: Port[];
  computedKeys: ComputedPort[];
  outputs: ComputedPort[];
  /** The totals of each group. */
  totals: Total[];
  /** Where functions are nested: the outer ones, which run over the groups. */
  overall: Total[];
  /** What comes from a group's last row. */
  lastPorts: Port[];
}

const LEFT_OUT = new RowError(FLAGGED, 'Flagged DD_REJECT, and so left out of the totals.');
const SIGN = '.sign';
/** Numbers that no hashed group has. */
const [RUNNING, OVERALL] = ['-1', '-2'];

/** Roughly what a group takes in memory: for itself, for each key or total, and for each value of its last row. */
const GROUP_BYTES = { own: 96, total: 32, value: 32 };

/**
 * Groups are found by hashing for as long as they fit in memory. The rows of any further groups are sorted,
 * and then added up one group at a time, as sorted input is.
 */
export class Aggregation implements Operator {
  private readonly hashed: Totals;
  /** The totals of the one group that sorted rows are adding to. */
  private readonly running: Totals;
  private readonly overall: Totals;
  private readonly isRunning: string;
  private readonly closed: string;
  /** Its one row holds the keys and the last row of the group that is running, or being closed. */
  private current!: RowStore;
  /** A function that takes a hashed group's number, or RUNNING. */
  private close!: string;
  private hashing?: { groups: Groups; last: RowStore; sorted: SortedRows };

  constructor(
    private readonly build: Builder,
    private readonly plan: AggregatorPlan,
  ) {
    const { program } = build;
    this.hashed = new Totals(program, plan.totals);
    this.running = new Totals(program, plan.totals);
    this.overall = new Totals(program, plan.overall);
    this.isRunning = program.state('false');
    this.closed = program.state('0');
  }

  receive(row: Row): void {
    const { build, plan } = this;
    const { program } = build;
    program.block(`if (${row.type.code} === ${REJECT})`, () => row.reject(LEFT_OUT));
    computeVariables(build, row, plan.variables);
    // With nothing to total, a group stands for its last row, whose place in the source a reject should name.
    const origin = plan.totals.length ? [] : [...build.origin()];
    const values = new Map([
      ...pick(computeOutputs(row, plan.computedKeys), [...plan.keys, ...plan.lastPorts]),
      ...origin,
    ]);
    const inputs = inputsOf(program, plan.totals, (port) => row.at(port));
    const sign = program.local(build.dataDriven ? `${row.type.code} === ${DELETE} ? -1 : 1` : '1');
    this.current = new RowStore(build, values);
    this.close = program.define('close', ['group'], () => this.closeGroup());

    const keys = plan.keys.map((port) => valueAt(values, port));
    if (plan.node.properties.sortedInput) {
      const watch = program.bind(
        new OrderWatch(
          plan.node.name,
          keys.map(({ kind }) => kind),
        ),
      );
      this.addSorted(`${watch}.advance([${keys.map(({ code }) => code)}])`, values, inputs, sign);
    } else this.addHashed(keys, new Map([...pick(values, plan.lastPorts), ...origin]), inputs, sign);
  }

  finish(): void {
    const { build, hashing, plan } = this;
    const { program } = build;
    hashing?.groups.addTo(hashing.sorted);
    hashing?.sorted.each((values, isNew) => {
      const group = valueAt(values, { name: GROUP }).code;
      const keys = plan.keys.map(({ name }, index): [string, Value] => [
        name,
        valueAt(values, { name: keyName(index) }),
      ]);
      const add = (): void =>
        this.addSorted(isNew, new Map([...values, ...keys]), values, valueAt(values, { name: SIGN }).code);
      program.block(`if (${group} < 0)`, () => (build.probe ? build.from(values, add) : add()));
      program.block('else', () => {
        this.closeRunning();
        this.current.set('0', new Map([...keys, ...hashing.last.read(group)]));
        program.line(`${this.close}(${group});`);
      });
    });
    this.closeRunning();
    if (!plan.overall.length) return;
    program.block(`if (${this.closed} > 0)`, () =>
      build.from({ line: '1' }, () => {
        build.probe?.release(OVERALL);
        this.send((call) => this.overall.result(call, '0'));
      }),
    );
  }

  private addHashed(keys: Value[], lastValues: Values, inputs: Values, sign: string): void {
    const { build, plan, hashed } = this;
    const { program } = build;
    const bytes =
      GROUP_BYTES.own + GROUP_BYTES.total * (keys.length + plan.totals.length) + GROUP_BYTES.value * lastValues.size;
    const groups = new Groups(build, keys);
    const last = new RowStore(build, lastValues);
    const rest: Values = new Map([
      ...lastValues,
      ...inputs,
      [SIGN, { kind: 'integer', code: sign }],
      ...(build.probe ? build.origin() : []),
    ]);
    const sorted = groups.sorter(rest);
    this.hashing = { groups, last, sorted };
    const group = groups.find(() => hashed.each('open'), Math.ceil(build.memory.limit / 2 / bytes));
    program.block(`if (${group} >= 0)`, () => {
      last.set(group, lastValues);
      build.probe?.hold(group);
      hashed.add(group, inputs, sign);
    });
    program.block('else', () =>
      sorted.store.append(new Map([...groups.keys, ...rest, [GROUP, { kind: 'integer', code: group }]])),
    );
  }

  private addSorted(isNew: string, values: Values, inputs: Values, sign: string): void {
    const { program } = this.build;
    program.block(`if (${isNew})`, () => {
      this.closeRunning();
      this.running.each('clear');
      this.running.each('open');
      program.line(`${this.isRunning} = true;`);
    });
    this.current.set('0', values);
    this.build.probe?.hold(RUNNING);
    this.running.add('0', inputs, sign);
  }

  private closeRunning(): void {
    this.build.program.line(`if (${this.isRunning}) { ${this.isRunning} = false; ${this.close}(${RUNNING}); }`);
  }

  private closeGroup(): void {
    const { build, plan, overall, closed } = this;
    const resultOf = (call: AggregateCall): string =>
      `group < 0 ? ${this.running.result(call, '0')} : ${this.hashed.result(call, 'group')}`;
    const addToOverall = (): void => {
      build.probe?.hold(OVERALL);
      build.program.block(`if (${closed} === 1)`, () => overall.each('open'));
      build.row(this.current.read('0'), build.startType, (row) => {
        overall.add(
          '0',
          inputsOf(build.program, plan.overall, (port) => withResults(row.at(port), resultOf)),
          '1',
        );
      });
    };
    build.from(plan.totals.length ? { line: `++${closed}` } : this.current.read('0'), () => {
      build.probe?.release('group');
      if (plan.overall.length) addToOverall();
      else this.send(resultOf);
    });
  }

  private send(resultOf: (call: AggregateCall) => string): void {
    const { build, plan } = this;
    const outputs = plan.outputs.map(
      ({ port, checked }): ComputedPort => ({
        port,
        checked: { ...checked, generate: (environment) => checked.generate(withResults(environment, resultOf)) },
      }),
    );
    build.row(this.current.read('0'), build.startType, (row) => build.send(computeOutputs(row, outputs), row.type));
  }
}
