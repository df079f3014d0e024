import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatCount } from '../../engine/model/counted';
import {
  formatElapsed,
  type RunSummary,
  rejectedRows,
  type SessionRun,
  type TaskRun,
  total,
} from '../../engine/model/run-summary';
import { classes } from '../parts/classes';
import { sentence } from '../parts/fields';
import { IconButton } from '../parts/icon-button';
import { Scroller } from '../parts/scroller';
import { StatusIcon } from '../parts/status';
import { showRunWith } from '../shell/run-dialog';
import { useBench } from '../state/context';
import { OutcomeLabel } from './outcomes';
import { requestOf } from './run-actions';
import { inRunOrder } from './task-order';

export const WRITTEN = ['inserted', 'updated', 'deleted', 'rejected'] as const;

export const Count = ({ count, tone }: { count: number; tone?: string }): ReactNode => (
  <td className={classes('numeric', count ? tone : 'muted')}>{formatCount(count)}</td>
);

export const WrittenHeadings = (): ReactNode =>
  WRITTEN.map((outcome) => (
    <th key={outcome} className="numeric">
      <OutcomeLabel outcome={outcome} />
    </th>
  ));

/** With fewer rows, a rate would measure only how long a session takes to start. */
const LEAST_RATED = 1000;

function SessionCells({ session }: { session: SessionRun }): ReactNode {
  const { sources, targets, startTime = 0, endTime = Date.now() } = session;
  const read = total(sources, (source) => source.read);
  return (
    <>
      <Count count={read} />
      {WRITTEN.map((outcome) => (
        <Count
          key={outcome}
          tone={outcome}
          count={outcome === 'rejected' ? rejectedRows(session) : total(targets, (target) => target[outcome])}
        />
      ))}
      {read < LEAST_RATED ? (
        <td className="numeric muted">–</td>
      ) : (
        <Count count={Math.round((read * 1000) / Math.max(1, endTime - startTime))} />
      )}
    </>
  );
}

function Progress({ session: { sources } }: { session: SessionRun }): ReactNode {
  const isKnown = sources.length > 0 && sources.every(({ fraction }) => fraction !== undefined);
  return (
    <progress
      aria-label="Read so far"
      value={isKnown ? total(sources, ({ fraction = 0 }) => fraction) / sources.length : undefined}
    />
  );
}

export const sessionIndexOf = ({ sessions }: RunSummary, task: TaskRun): number =>
  sessions.findIndex(({ path }) => path.join('\n') === task.path.join('\n'));

export interface TaskViewProps {
  run: RunSummary;
  /** The place in the run's sessions of the one that is shown. */
  session: number;
  onSession(index: number): void;
}

const bringIntoView = (row: HTMLElement | null): void => void row?.scrollIntoView({ block: 'nearest' });

export function TaskTable({ run, session: shown, onSession }: TaskViewProps): ReactNode {
  const bench = useBench();
  const canStartFrom = run.kind === 'workflow' && run.status !== 'running' && !run.request?.replay;
  const tasks = inRunOrder(run.tasks).filter(({ type }) => type !== 'start');
  return (
    <Scroller label="Tasks" className="tasks">
      <table className="table">
        <thead>
          <tr>
            <th>Task</th>
            <th>Status</th>
            <th className="numeric">Read</th>
            <WrittenHeadings />
            <th className="numeric">Rows/s</th>
            <th className="numeric">Time</th>
            {canStartFrom && <td className="row-action" />}
          </tr>
        </thead>
        <tbody>
          {tasks.map((task) => {
            const key = task.path.join('\n');
            const index = sessionIndexOf(run, task);
            const session = run.sessions[index];
            return (
              <tr
                key={key}
                ref={session && index === shown ? bringIntoView : undefined}
                className={classes(session && index === shown && 'selected')}
                onClick={() => session && onSession(index)}
              >
                <td style={{ paddingLeft: task.path.length * 16 - 4 }}>
                  {session ? (
                    <button type="button" aria-pressed={index === shown}>
                      {task.path.at(-1)}
                    </button>
                  ) : (
                    <>
                      {task.path.at(-1)} <small>{sentence(task.type)}</small>
                    </>
                  )}
                </td>
                <td>
                  <span className="inline">
                    <StatusIcon status={task.status} size={13} />
                    {session?.status === 'running' ? <Progress session={session} /> : sentence(task.status)}
                  </span>
                </td>
                {session ? <SessionCells session={session} /> : <td colSpan={WRITTEN.length + 2} />}
                <td className="numeric">{task.startTime && formatElapsed(task)}</td>
                {canStartFrom && (
                  <td className="row-action">
                    <IconButton
                      icon={Play}
                      label={`Start from ${task.path.at(-1)}`}
                      onClick={() => showRunWith(bench, { ...requestOf(run), from: task.path.join('.') })}
                    />
                  </td>
                )}
              </tr>
            );
          })}
        </tbody>
      </table>
    </Scroller>
  );
}
