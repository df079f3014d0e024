import type { SessionCounts, TargetCounts } from './run';
import { appliedRows, total } from './run-summary';

/** `made` and `merged` are the rows that an instance gave over or under those that it let through. */
export type Origin = 'read' | 'made' | 'branched';
export type Fate = 'applied' | 'unmatched' | 'filtered' | 'rejected' | 'merged' | 'unfinished';

export interface Entry<Kind> {
  kind: Kind;
  /** Absent for `branched` and `unfinished`, which are what the other entries leave over. */
  instance?: string;
  rows: number;
}

export const rowsInto = (target: TargetCounts): number => appliedRows(target) + target.rejected;

/** Where a session's rows came from and where they went. The two lists add up to the same number. */
export function reconcile({ sources, transformations, targets }: SessionCounts): {
  origins: Entry<Origin>[];
  fates: Entry<Fate>[];
} {
  const origins = sources.map(({ name, read }): Entry<Origin> => ({ kind: 'read', instance: name, rows: read }));
  const fates: Entry<Fate>[] = [];
  for (const { name: instance, input, output, filtered, rejected } of transformations) {
    const gained = output + filtered + rejected - input;
    if (gained > 0) origins.push({ kind: 'made', instance, rows: gained });
    fates.push(
      { kind: 'rejected', instance, rows: rejected },
      { kind: 'filtered', instance, rows: filtered },
      { kind: 'merged', instance, rows: Math.max(0, -gained) },
    );
  }
  for (const target of targets) {
    const { name: instance, unmatched, rejected } = target;
    fates.push(
      { kind: 'applied', instance, rows: appliedRows(target) - unmatched },
      { kind: 'unmatched', instance, rows: unmatched },
      { kind: 'rejected', instance, rows: rejected },
    );
  }
  const over = total(fates, ({ rows }) => rows) - total(origins, ({ rows }) => rows);
  if (over > 0) origins.push({ kind: 'branched', rows: over });
  else fates.push({ kind: 'unfinished', rows: -over });
  return { origins, fates: fates.filter(({ rows }) => rows > 0) };
}
