import type { Value } from '../expression/value';
import type { Port } from '../model/port';
import { type Comparison, noneNull, operands, parseConditions } from './conditions';
import type { Builder, Definition, NodeOf, Operator, Row, Values } from './contract';
import { asKeys, keyName } from './storage/key-table';
import { KeyedRows } from './storage/keyed-rows';
import { OrderWatch } from './storage/order-watch';
import { PackedStore } from './storage/packed-store';
import { defineEntry, pick, usedOutputs } from './values';

interface JoinPlan {
  node: NodeOf<'joiner'>;
  comparisons: Comparison[];
  masterPorts: Port[];
  detailPorts: Port[];
}

const listCode = (values: Iterable<Value>): string => `[${[...values].map(({ code }) => code).join(', ')}]`;

/** The master is cached and the detail streams past it. Detail rows that come too early wait for it in a store. */
class Joiner implements Operator {
  private readonly keyNames: string[];
  private readonly keepsDetails: boolean;
  private readonly keepsMasters: boolean;
  private readonly emit: (values: Values) => void;
  /** The first master row that has not yet been passed over. */
  private readonly nextMaster: string;
  private readonly watches?: Record<string, string>;
  private masters!: KeyedRows;
  private waiting?: PackedStore;

  constructor(
    private readonly build: Builder,
    private readonly plan: JoinPlan,
  ) {
    const { program, startType } = build;
    const { name, properties } = plan.node;
    this.keyNames = plan.comparisons.map((_, index) => keyName(index));
    this.keepsDetails = properties.joinType === 'master-outer' || properties.joinType === 'full-outer';
    this.keepsMasters = properties.joinType === 'detail-outer' || properties.joinType === 'full-outer';
    this.nextMaster = program.state('0');
    const watch = (side: string): string =>
      program.bind(
        new OrderWatch(
          `${name} (${side})`,
          plan.comparisons.map(({ kind }) => kind),
        ),
      );
    if (properties.sortedInput) this.watches = { master: watch('master'), detail: watch('detail') };

    let entry: ReturnType<typeof defineEntry> | undefined;
    this.emit = (values) => {
      if (!this.keepsMasters) return build.send(values, startType);
      entry ??= defineEntry(build, [...plan.masterPorts, ...plan.detailPorts], (joined) =>
        build.send(joined, startType),
      );
      entry(values, startType);
    };
  }

  receive(row: Row, group: string): void {
    const { build, plan } = this;
    const { program } = build;
    const isMaster = group === 'master';
    const { caseSensitive } = plan.node.properties;
    const keys = asKeys(operands(row.at(), row.values, plan.comparisons, isMaster ? 'stored' : 'input', caseSensitive));
    if (this.watches) program.line(`${this.watches[group]}.advance(${listCode(keys.values())});`);
    const values = new Map([...pick(row.values, isMaster ? plan.masterPorts : plan.detailPorts), ...keys]);
    if (isMaster) this.addMaster(values, keys);
    else if (build.hasEnded('master')) this.probe(values);
    else {
      const stored = new Map([...values, ...build.origin()]);
      this.waiting = new PackedStore(build, stored);
      this.waiting.append(stored);
    }
  }

  ended(group: string): void {
    if (group === 'master') this.masters.seal();
  }

  finish(): void {
    const { build, waiting } = this;
    const masters = this.masters.store;
    waiting?.each(build, (values) => build.from(values, () => this.probe(values)));
    waiting?.discard();
    build.loop(masters.count, (index) =>
      build.program.block(`if (${index} >= ${this.nextMaster})`, () => this.passMaster(index)),
    );
    masters.discard();
  }

  private addMaster(values: Values, keys: Values): void {
    const row = new Map([...values, ...(this.keepsMasters ? this.build.origin() : [])]);
    this.masters = new KeyedRows(this.build, row, keys);
    this.build.probe?.hold(this.masters.added);
  }

  /** Deals with a master row that no later detail row can match. */
  private passMaster(index: string): void {
    const { build } = this;
    const { store: masters, matches } = this.masters;
    build.program.block(`if (!${matches}.isUsed(${index}))`, () => {
      if (!this.keepsMasters) return build.countFiltered();
      const values = masters.read(index);
      build.from(values, () => this.emit(values));
    });
  }

  private probe(detail: Values): void {
    const { build, nextMaster, watches } = this;
    const { store: masters, table, matches } = this.masters;
    const { program } = build;
    const keys: Values = new Map(this.keyNames.map((name) => [name, detail.get(name) as Value]));
    if (watches && this.keepsMasters) {
      // Sorted input gives sorted output, so an unmatched master row leaves in its place.
      program.block(`for (; ${nextMaster} < ${masters.count}; ${nextMaster}++)`, () => {
        const masterKey = listCode(masters.read(nextMaster, this.keyNames).values());
        program.line(`if (!${watches.master}.precedes(${masterKey}, ${listCode(keys.values())})) break;`);
        this.passMaster(nextMaster);
      });
    }
    const leader = program.local('-1', 'leader');
    program.block(`if (${noneNull([...keys.values()])})`, () => program.line(`${leader} = ${table.search(keys).row};`));
    const position = program.local(`${matches}.first(${leader})`, 'match');
    if (!this.keepsDetails) program.block(`if (${position} < 0)`, () => build.countFiltered());
    program.block(this.keepsDetails ? 'for (;;)' : `while (${position} >= 0)`, () => {
      const row = program.local(`${matches}.rowAt(${position})`, 'row');
      const master = masters.read(
        row,
        this.plan.masterPorts.map(({ name }) => name),
      );
      program.block(`if (${position} >= 0)`, () => {
        program.line(`${matches}.markUsed(${row});`);
        program.line(`${position} = ${matches}.next(${leader}, ${position});`);
      });
      const emit = (): void => this.emit(new Map([...detail, ...master]));
      if (build.probe) build.probe.joined(row, emit);
      else emit();
      program.line(`if (${position} < 0) break;`);
    });
  }
}

export const joiner: Definition<'joiner'> = (node, check) => {
  const { ports, properties } = node;
  const [masters, details] = [true, false].map((side) => ports.filter((port) => port.master === side));
  const comparisons = parseConditions(
    properties.condition,
    masters,
    details,
    'a master port with a detail port',
    check,
  );
  if (comparisons.some(({ operator }) => operator !== '='))
    check.error('invalid-condition', 'a join condition allows only =.');
  if (ports.some(check.isUsed) && !(masters.some(check.isFed) && details.some(check.isFed))) {
    check.error('unlinked', 'it needs links into both its master and its detail ports.');
  }
  const plan = {
    node,
    comparisons,
    masterPorts: usedOutputs(masters, check),
    detailPorts: usedOutputs(details, check),
  };
  return {
    role: 'active',
    inputGroup: (port) => (port.master ? 'master' : 'detail'),
    firstGroup: 'master',
    compile: (build) => new Joiner(build, plan),
  };
};
