import type { Value } from '../expression/value';
import type { Port } from '../model/port';
import { checkOutputs, checkVariables, computeOutputs, computeVariables } from './computed-ports';
import type { Definition } from './contract';
import { Podiums } from './podiums';
import { GROUP, Groups } from './storage/groups';
import { defineDigits, defineOrder, sortDigits } from './storage/ordering';
import { RowStore } from './storage/row-store';
import { keyValue, pick, typeIn, usedOutputs, valueAt, withType } from './values';

const SCORE = '.score';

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
      const size = build.number(properties.ranks, 'Number of Ranks');
      let podiums: string;
      let store: RowStore;
      let groups: Groups;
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
          const score = { name: SCORE, descending: isTop, nullsLow: isTop };
          podiums = program.bind(new Podiums(size, store.pages));
          const [order, digits] = [defineOrder, defineDigits].map((define) => define(program, store, [score]));
          build.atStart(() => program.line(`${podiums}.use(${order}, ${digits});`));
          groups = new Groups(build, keys.map(key));
          const group = groups.find(() => program.line(`${podiums}.open();`));
          const [digit] = sortDigits(program, valueAt(values, score), score, '0');
          program.block(`if (${digit} > ${podiums}.bars[${group}])`, () => build.countFiltered());
          program.block('else', () => {
            store.set(program.local(`${podiums}.place(${group})`, 'row'), values);
            build.countFiltered(`${podiums}.trim()`);
          });
        },
        finish() {
          const sorted = groups.sorter();
          groups.addTo(sorted);
          sorted.each((entry) => program.line(`${podiums}.lineUp(${valueAt(entry, { name: GROUP }).code});`));
          build.countFiltered(`${podiums}.close()`);
          build.loop(`${podiums}.count`, (index) => {
            const values = store.read(program.local(`${podiums}.winner(${index})`, 'row'));
            for (const port of indexes)
              values.set(port.name, { kind: 'integer', code: program.local(`${podiums}.rank`) });
            build.from(values, () => build.send(values, typeIn(values)));
          });
        },
      };
    },
  };
};
