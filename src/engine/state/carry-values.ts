import { existsSync } from 'node:fs';
import { statePath, withState } from './open-state';

/** Each is keyed by a path of names: a sequence by its folder and mapping, and a variable by its folder and workflow. */
const KEYS = {
  sequences: {
    key: 'identity',
    rest: 'next',
    prefix: (path: string[]) => path.join('/').toUpperCase(),
    ends: ['', '/'],
  },
  variables: {
    key: 'owner',
    rest: 'name, value',
    prefix: (path: string[]) => JSON.stringify(path).toUpperCase().slice(0, -1),
    ends: [']', ','],
  },
};

export type KeptValues = keyof typeof KEYS;

/** Copies what was kept between runs to a new name. A renamed mapping would otherwise hand out its old keys again. */
export function carryValues(root: string, table: KeptValues, from: string[], to: string[]): void {
  if (!existsSync(statePath(root)) || !Object.hasOwn(KEYS, table)) return;
  const { key, rest, prefix, ends } = KEYS[table];
  const sql = `REPLACE INTO ${table} (${key}, ${rest}) SELECT @to || substr(${key}, length(@from) + 1), ${rest} FROM ${table}
    WHERE substr(${key}, 1, length(@from) + 1) IN (@from || @end, @from || @separator)`;
  withState(root, (state) =>
    state.prepare(sql).run({ from: prefix(from), to: prefix(to), end: ends[0], separator: ends[1] }),
  );
}
