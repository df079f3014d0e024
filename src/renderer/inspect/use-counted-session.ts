import { useState } from 'react';
import type { Subject } from '../../engine/model/inspection';
import { sameName } from '../../engine/model/repository';
import type { SessionRun } from '../../engine/model/run-summary';
import { useBenchState } from '../state/context';

/** The latest session of a mapping that this window has seen run, unless the mapping has been edited since it began. */
export function useCountedSession({ id, mapping }: Subject): SessionRun | undefined {
  const [edit, setEdit] = useState({ mapping, time: 0 });
  if (edit.mapping !== mapping) setEdit({ mapping, time: Date.now() });
  return useBenchState(({ runs }) =>
    Object.values(runs)
      .flatMap(({ folder, sessions }) => (sameName(folder, id.folder) ? sessions : []))
      .findLast(({ mapping, startTime = 0 }) => sameName(mapping, id.name) && startTime > edit.time),
  );
}
