import type { Sqlite } from '../connectors/sqlite/driver';
import type { SessionState } from '../session/job';
import { durably } from './open-state';
import { stampOf } from './settle-commit';

/** `record` names the session's record file, which no other session of any run shares. */
export function sessionState(state: Sqlite, record: string): SessionState {
  return {
    sequenceValue: (identity) =>
      state.prepare('SELECT next FROM sequences WHERE identity = ?').pluck().get(identity) as string | undefined,
    reserveSequences: (next) =>
      durably(state, () => {
        for (const entry of Object.entries(next)) state.prepare('REPLACE INTO sequences VALUES (?, ?)').run(...entry);
      }),
    noteStaged: (path) => state.prepare('INSERT INTO staged_files VALUES (?, ?)').run(record, path),
    recordIntent: (steps) =>
      durably(state, () => {
        // A session that commits more than once is in doubt about its latest commit only.
        state.prepare('DELETE FROM commit_steps WHERE record = ?').run(record);
        const insert = state.prepare('INSERT INTO commit_steps (record, location, staged, stamp) VALUES (?, ?, ?, ?)');
        for (const { location, staged } of steps)
          insert.run(record, location, staged ?? null, staged ? stampOf(location) : null);
      }),
    markDone: ({ location }) =>
      state.prepare('UPDATE commit_steps SET done = 1 WHERE record = ? AND location = ?').run(record, location),
  };
}
