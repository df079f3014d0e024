import type { Sqlite } from '../connectors/sqlite/driver';
import { durably } from './open-state';

/** The folder, the workflow, and the path of the session or the lineage of the flow. */
type Owner = readonly string[];

const keyOf = (owner: Owner): string => JSON.stringify(owner).toUpperCase();

/** By upper-case name. */
export function savedVariables(state: Sqlite, owner: Owner): Record<string, string | null> {
  const rows = state.prepare('SELECT name, value FROM variables WHERE owner = ?').raw().all(keyOf(owner));
  return Object.fromEntries(rows as [string, string | null][]);
}

export function saveVariables(state: Sqlite, owner: Owner, values: { name: string; value: string | null }[]): void {
  if (!values.length) return;
  const replace = state.prepare('REPLACE INTO variables VALUES (?, ?, ?)');
  durably(state, () => {
    for (const { name, value } of values) replace.run(keyOf(owner), name.toUpperCase(), value);
  });
}

interface Saved {
  owner: string;
  name: string;
  value: string | null;
  /** The names of its owner, of its mapplet if it has one, and its own. */
  path: string[];
}

function allSaved(state: Sqlite): Saved[] {
  const rows = state.prepare('SELECT owner, name, value FROM variables').all() as Omit<Saved, 'path'>[];
  return rows.map((row) => ({ ...row, path: [...JSON.parse(row.owner), ...row.name.split('.')] }));
}

/** The folders and workflows that have a value with one of the names in its path. */
export function flowsSaving(state: Sqlite, names: string[]): string[][] {
  const flows = allSaved(state)
    .filter(({ path }) => names.some((name) => path.includes(name.toUpperCase())))
    .map(({ path }) => keyOf(path.slice(0, 2)));
  return [...new Set(flows)].map((key) => JSON.parse(key));
}

/** Changes the name that comes after any of `places` in a value's path. What was left under the new name is dropped. */
export function moveVariables(state: Sqlite, places: string[][], from: string, to: string): void {
  const keys = new Set(places.map(keyOf));
  const positionIn = (path: string[], name: string): number =>
    path.findIndex((each, at) => each === name.toUpperCase() && keys.has(keyOf(path.slice(0, at))));
  const drop = state.prepare('DELETE FROM variables WHERE owner = ? AND name = ?');
  const add = state.prepare('INSERT INTO variables VALUES (?, ?, ?)');
  durably(state, () => {
    const touched = allSaved(state).filter(({ path }) => [from, to].some((name) => positionIn(path, name) >= 0));
    for (const { owner, name } of touched) drop.run(owner, name);
    for (const { owner, path, value } of touched.filter(({ path }) => positionIn(path, from) >= 0)) {
      const moved = path.with(positionIn(path, from), to.toUpperCase());
      add.run(keyOf(moved.splice(0, JSON.parse(owner).length)), moved.join('.'), value);
    }
  });
}
