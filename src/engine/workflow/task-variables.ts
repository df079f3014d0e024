import { STATUSES } from '../expression/constants';
import { parseIso } from '../expression/values/timestamp';
import { formatLocalTime } from '../model/local-time';
import type { Status } from '../model/run';
import { appliedRows, noCounts, total } from '../model/run-summary';
import type { TaskVariable } from '../validation/flow-scope';
import type { Ending } from './frame';

export interface TaskFacts extends Ending {
  /** The status of the last task that ran on the way here, which may be this one. */
  previous?: Status;
  startTime?: number;
  endTime?: number;
}

export const statusWord = (status: Status): string =>
  status === 'running' ? 'STARTED' : status.replace('-', '').toUpperCase();

/** `now` is the fixed clock, if there is one. */
export function taskVariables(facts: TaskFacts, now?: string): Record<TaskVariable, unknown> {
  const { status, previous = status, error, session, condition = null } = facts;
  const { sources, targets, rowErrors } = session ?? noCounts();
  const time = (moment?: number): unknown => (moment === undefined ? null : parseIso(now ?? formatLocalTime(moment)));
  const unread = total(sources, (source) => source.rejected);
  const firstError = session?.firstRowError ?? error;
  return {
    Status: STATUSES.get(statusWord(status)),
    PrevTaskStatus: STATUSES.get(statusWord(previous)),
    StartTime: time(facts.startTime),
    EndTime: time(facts.endTime),
    ErrorCode: error ? 1 : 0,
    ErrorMsg: error?.message ?? '',
    SrcSuccessRows: total(sources, (source) => source.read) - unread,
    SrcFailedRows: unread,
    TgtSuccessRows: total(targets, appliedRows),
    TgtFailedRows: total(targets, (target) => target.rejected),
    TotalTransErrors: rowErrors - unread,
    FirstErrorCode: firstError ? 1 : 0,
    FirstErrorMsg: firstError?.message ?? '',
    Condition: condition,
  };
}
