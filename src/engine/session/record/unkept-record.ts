import type { SessionRecord } from './record-writer';

/** A record for a run that nobody will read about. It only counts what it is given. */
export function unkeptRecord(): SessionRecord {
  let entries = 0;
  const count = (): void => void entries++;
  return {
    path: '',
    log: count,
    keep: count,
    keepSpelled: count,
    shape: () => ({ id: 0, count: 0, first: 0, last: 0 }),
    mark: () => entries,
    forgetLoaded() {},
    publish() {},
    sync() {},
  };
}
