import { equalsCode, truthCode } from '../../expression/compare';
import type { Checked } from '../../expression/contract';
import { convert } from '../../expression/convert';
import type { Value } from '../../expression/value';
import { display } from '../../expression/values/display';
import { PortsideError } from '../../model/error';
import { isInput, type Port } from '../../model/port';
import { type ComputedPort, checkPort } from '../computed-ports';
import { noneNull, operands } from '../conditions';
import type { Behaviour, Builder, Checker, NodeOf, Operator, Row, Values } from '../contract';
import { INSERT, UPDATE } from '../row-type';
import { asKeys, KeyTable } from '../storage/key-table';
import { PackedStore } from '../storage/packed-store';
import { assign, slots, valueAt } from '../values';
import { type LookupPlan, planLookup } from './plan';
import { SequenceId, takesSequenceId } from './sequence-id';

const [UNCHANGED, INSERTED, UPDATED] = [0, 1, 2];

interface DynamicPlan extends LookupPlan {
  /** The columns that take a value from the row, other than those in the condition. */
  associated: ComputedPort[];
  /** Those of them that can make a row count as changed. */
  compared: Port[];
  condition: Checked;
}

function planDynamic(node: NodeOf<'lookup'>, check: Checker): DynamicPlan {
  const { ports, properties } = node;
  const readable = (port: Port): boolean => isInput(port) || port.lookup;
  const columns = ports.filter((port) => port.lookup);
  const label = 'Update Dynamic Cache Condition';
  const condition = check.condition(properties.updateCondition || 'TRUE', { label, readable }) as Checked;
  const given = columns
    .filter((port) => port.expression.trim() && port.generated === 'none')
    .flatMap((port) => checkPort(port, check, { readable }));
  const read = [condition, ...given.map(({ checked }) => checked)].flatMap((checked) => checked?.ports ?? []);
  const plan = planLookup(
    node,
    check,
    columns.filter((port) => read.includes(port.name)),
  );

  const others = plan.cached.filter((port) => !plan.equalities.some(({ stored }) => stored === port));
  const associated = given.filter(({ port }) => others.includes(port));
  for (const port of others) {
    if (port.generated === 'sequence-id' && !takesSequenceId(port)) {
      check.error('invalid-port', 'Sequence-ID needs an integer, small integer or bigint port.', port);
    } else if (port.generated === 'none' && !port.expression.trim() && check.isUsed(port)) {
      check.error('invalid-port', 'a dynamic cache needs an associated expression or Sequence-ID for this port.', port);
    }
  }
  if (plan.inequalities.length) check.error('invalid-condition', 'a dynamic cache allows only = in its condition.');
  const candidates = associated.map(({ port }) => port).filter((port) => check.isUsed(port));
  const compared = candidates.filter((port) => !port.ignoreInComparison);
  if (candidates.length && !compared.length) {
    check.error('invalid-property', 'every port is ignored in comparison, so no change could be seen.');
  }
  return { ...plan, associated, compared, condition };
}

function compile(build: Builder, plan: DynamicPlan): Operator {
  const { program } = build;
  const { node, equalities, caseSensitive, cached, associated } = plan;
  const { insertElseUpdate, updateElseInsert, outputOldValues } = node.properties;
  const numbered = cached.filter((port) => port.generated === 'sequence-id');
  const ids = numbered.map((port) => program.bind(new SequenceId(node.name, port)));
  const source = build.lookupSource();
  let store!: PackedStore;
  let table!: KeyTable;

  const duplicate = (...keys: unknown[]): never => {
    const key = equalities.map(({ stored }, index) => `${stored.name} = ${display(keys[index]) ?? 'NULL'}`).join(', ');
    throw new PortsideError(
      'duplicate-key',
      `${node.name}: CMN_1650 a dynamic cache needs unique keys, but more than one row has ${key}. Filter the lookup to one row for each key.`,
    );
  };

  build.atStart(() =>
    source.scan(cached, [], (values, site) => {
      const keys = asKeys(operands(site, values, equalities, 'stored', caseSensitive));
      const row = new Map([...values, ...keys]);
      // New values are held to the port's length, whatever was known of those read.
      store = new PackedStore(build, new Map([...row].map(([name, { kind, code }]) => [name, { kind, code }])));
      table = new KeyTable(program, store);
      const search = table.search(keys);
      program.line(
        `if (${search.row} >= 0) ${program.call(duplicate, ...[...keys.values()].map(({ code }) => code))};`,
      );
      search.add(store.append(row));
      numbered.forEach((port, index) => {
        program.line(`${ids[index]}.see(${valueAt(values, port).code});`);
      });
    }),
  );
  source.persist(cached, store, () => `${program.bind(table.index)}.rows()`);

  function incoming(row: Row): Values {
    return new Map(
      associated.map(({ port, checked }) => {
        const environment = row.at(port);
        return [port.name, convert(environment, checked.generate(environment), port, { result: true })];
      }),
    );
  }

  function insertion(row: Row, old: Values): Values {
    const values = new Map([...old, ...incoming(row)]);
    for (const { stored, input } of equalities)
      values.set(stored.name, convert(row.at(input), valueAt(row.values, input), stored));
    numbered.forEach((port, index) => {
      values.set(port.name, { kind: build.kindOf(port), code: program.local(`${ids[index]}.next()`) });
    });
    return values;
  }

  function update(row: Row, old: Values): { values: Values; differs: string } {
    const values = incoming(row);
    for (const { port } of associated.filter(({ port }) => port.ignoreNullInputs)) {
      const { kind, code } = valueAt(values, port);
      values.set(port.name, { kind, code: program.local(`${code} ?? ${valueAt(old, port).code}`) });
    }
    const changes = plan.compared.map((port) => `!(${equalsCode(program, valueAt(old, port), valueAt(values, port))})`);
    return { values, differs: changes.join(' || ') || 'false' };
  }

  return {
    receive(row) {
      const keyValues = operands(row.at(), row.values, equalities, 'input', caseSensitive);
      const search = table.search(asKeys(keyValues));
      build.probe?.decided('', `${search.row} >= 0`);
      const old = store.read(
        search.row,
        cached.map(({ name }) => name),
      );
      const outputs = slots(build, plan.results);
      const result = program.local(`${UNCHANGED}`);
      const isType = (own: number, other: number, takesOther: boolean): string =>
        `(${row.type.code} === ${own} || (${takesOther} && ${row.type.code} === ${other}))`;
      for (const [name, value] of old) if (!row.values.has(name)) row.values.set(name, value);

      program.block(`if (${search.row} >= 0)`, () => {
        assign(program, outputs, old);
        program.block(`if (${isType(UPDATE, INSERT, insertElseUpdate)} && ${noneNull(keyValues)})`, () => {
          program.block(`if (${truthCode(program, plan.condition.generate(row.at()))})`, () => {
            const { values, differs } = update(row, old);
            program.block(`if (${differs})`, () => {
              // Stored rows never change, so the new one takes the place of the old in the index.
              search.replace(store.append(new Map([...old, ...values, ...asKeys(keyValues)])));
              if (!outputOldValues) assign(program, outputs, values);
              program.line(`${result} = ${UPDATED};`);
            });
          });
        });
      });
      program.block(`else if (${isType(INSERT, UPDATE, updateElseInsert)})`, () => {
        const values = insertion(row, old);
        search.add(store.append(new Map([...values, ...asKeys(keyValues)])));
        assign(
          program,
          outputs,
          outputOldValues ? new Map(numbered.map((port) => [port.name, valueAt(values, port)])) : values,
        );
        program.line(`${result} = ${INSERTED};`);
      });
      program.block('else', () => {
        const defaulted = plan.results.filter((port) => port.default);
        assign(program, outputs, new Map(defaulted.map((port) => [port.name, row.defaultOf(port)])));
      });

      const flags = node.ports.filter((port) => port.generated === 'new-lookup-row');
      const flag: Value = { kind: 'integer', code: result };
      build.send(new Map([...row.values, ...outputs, ...flags.map(({ name }) => [name, flag] as const)]), row.type);
    },
  };
}

export function dynamicLookup(node: NodeOf<'lookup'>, check: Checker): Behaviour {
  const { cached, multipleMatch, synchronize } = node.properties;
  if (!cached) check.error('dynamic-uncached', 'a dynamic lookup must be cached. Turn on Lookup caching enabled.');
  if (multipleMatch === 'all') check.error('invalid-property', 'a dynamic lookup cannot use all values.');
  if (synchronize) check.error('unsupported', 'Synchronize Dynamic Cache cannot be run.');
  if (!node.ports.some(check.isFed)) check.error('invalid-property', 'a dynamic lookup must be connected.');
  const plan = planDynamic(node, check);
  return { role: 'passive', compile: (build) => compile(build, plan) };
}
