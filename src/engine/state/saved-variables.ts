import type { Sqlite } from '../connectors/sqlite/driver';
import { durably } from './open-state';

/** The folder, the workflow, and the path of the session or the name of the worklet. */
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

/** The folders and workflows that have a value under one of the names, or under a mapplet's variable of that name. */
export function flowsSaving(state: Sqlite, names: string[]): { folder: string; name: string }[] {
  const sql = `SELECT DISTINCT owner ->> 0 AS folder, owner ->> 1 AS name FROM variables, json_each(?) AS wanted
    WHERE substr(variables.name, -length(wanted.value)) = wanted.value`;
  return state.prepare(sql).all(JSON.stringify(names).toUpperCase()) as { folder: string; name: string }[];
}

export interface VariableMove {
  owner: Owner;
  from: string;
  to: string;
}

/** A value that a deleted variable left under the new name is dropped, and none stays under the old one. */
export function moveVariables(state: Sqlite, moves: VariableMove[]): void {
  const drop = state.prepare('DELETE FROM variables WHERE owner = @owner AND name = @to');
  const move = state.prepare('UPDATE variables SET name = @to WHERE owner = @owner AND name = @from');
  // A worklet that is used twice has one set of values, which a second move would drop.
  const distinct = new Map(moves.map((each) => [keyOf([...each.owner, each.from]), each]));
  durably(state, () => {
    for (const { owner, from, to } of distinct.values()) {
      const names = { owner: keyOf(owner), from: from.toUpperCase(), to: to.toUpperCase() };
      drop.run(names);
      move.run(names);
    }
  });
}
