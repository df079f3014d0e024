import type { Value } from '../expression/value';
import type { Port } from '../model/port';
import { checkOutputs, checkVariables, computeOutputs, computeVariables } from './computed-ports';
import type { Definition } from './contract';
import { GROUP, Groups } from './storage/groups';
import { defineOrder, type RowOrder } from './storage/ordering';
import { RowStore } from './storage/row-store';
import { keyValue, pick, typeIn, usedOutputs, valueAt, withType } from './values';

const SCORE = '.score';

/** The best rows of each group. It hands out the places in a store, and takes back those of rows that drop out. */
class Podiums {
  private readonly groups: number[][] = [];
  private readonly free: number[] = [];
  private used = 0;

  constructor(private readonly size: number) {}

  open(): void {
    this.groups.push([]);
  }

  place(): number {
    return this.free.pop() ?? this.used++;
  }

  /** Gives how many rows dropped out. Rows are cut back in bulk, and of tied rows the earliest stay. */
  offer(group: number, row: number, order: RowOrder): number {
    const rows = this.groups[group];
    rows.push(row);
    return rows.length > this.size * 2 + 8 ? this.cut(group, order) : 0;
  }

  cut(group: number, order: RowOrder): number {
    const dropped = this.groups[group].sort(order).splice(this.size);
    for (const row of dropped) this.free.push(row);
    return dropped.length;
  }

  rows(group: number): number[] {
    return this.groups[group];
  }
}

export const rank: Definition<'rank'> = ({ ports, properties }, check) => {
  const variables = checkVariables(ports, check);
  const keys = ports.filter((port) => port.groupBy);
  const ranked = ports.filter((port) => port.rank);
  if (ranked.length !== 1) check.error('no-key', 'mark exactly one port as the rank port.');
  const outputs = checkOutputs(ports, { ...check, isUsed: (port) => check.isUsed(port) || port.rank || port.groupBy });
  const indexes = ports.filter((port) => port.generated === 'rank-index');
  const carried = usedOutputs(ports, check).filter((port) => !indexes.includes(port));

  return {
    role: 'active',
    compile(build) {
      const { program } = build;
      const podiums = program.bind(new Podiums(build.number(properties.ranks, 'Number of Ranks')));
      let store: RowStore;
      let groups: Groups;
      let order: string;
      return {
        receive(row) {
          computeVariables(build, row, variables);
          const all = computeOutputs(row, outputs);
          const key = (port: Port): Value => keyValue(program, valueAt(all, port), properties.caseSensitive);
          const values = withType(
            new Map([...pick(all, carried), [SCORE, key(ranked[0])], ...build.origin()]),
            row.type,
          );
          store = new RowStore(build, values);
          // NULL never outranks a value, from either end.
          const isTop = properties.from === 'top';
          order = defineOrder(program, store, [{ name: SCORE, descending: isTop, nullsLow: isTop }]);
          groups = new Groups(build, keys.map(key));
          const group = groups.find(() => program.line(`${podiums}.open();`));
          const place = program.local(`${podiums}.place()`, 'row');
          store.set(place, values);
          build.countFiltered(`${podiums}.offer(${group}, ${place}, ${order})`);
        },
        finish() {
          const sorted = groups.sorter();
          groups.addTo(sorted);
          sorted.each((entry) => {
            const group = valueAt(entry, { name: GROUP }).code;
            build.countFiltered(`${podiums}.cut(${group}, ${order})`);
            const rows = program.local(`${podiums}.rows(${group})`);
            const index = program.local('0');
            const at = program.name('at');
            program.block(`for (var ${at} = 0; ${at} < ${rows}.length; ${at}++)`, () => {
              program.line(
                `if (${at} === 0 || ${order}(${rows}[${at} - 1], ${rows}[${at}]) !== 0) ${index} = ${at} + 1;`,
              );
              const values = store.read(program.local(`${rows}[${at}]`, 'row'));
              for (const port of indexes) values.set(port.name, { kind: 'integer', code: index });
              build.from(values, () => build.send(values, typeIn(values)));
            });
          });
        },
      };
    },
  };
};
