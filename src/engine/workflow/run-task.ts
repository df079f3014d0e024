import { existsSync, rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { PortsideError } from '../model/error';
import type { TaskStep } from '../model/flow-plan';
import { formatLocalTime, parseLocalTime } from '../model/local-time';
import type { TaskOf, TaskType } from '../model/task';
import { changeable, locate } from '../workspace/places';
import { type Ending, type Frame, topOf } from './frame';
import { runCommands } from './run-commands';
import type { Log } from './run-journal';
import { sendEmail } from './send-email';

type Outcome = Partial<Ending> | undefined;
type Handler<K extends TaskType> = (
  task: TaskOf<K>,
  frame: Frame,
  log: Log,
) => Outcome | void | Promise<Outcome> | Promise<void>;

const WATCH_MS = 200;
/** Short enough to notice that the machine has slept, or that its clock was set. */
const LONGEST_SLEEP_MS = 60_000;

function control({ name, action }: TaskOf<'control'>, frame: Frame): void {
  const [verb, whom] = action.split('-');
  const status = ({ fail: 'failed', stop: 'stopped', abort: 'aborted' } as const)[verb] ?? 'failed';
  const error = {
    code: 'control',
    message: `The Control task ${name} ${status} ${whom === 'me' ? 'itself' : `its ${whom}`}.`,
  };
  const subject = whom === 'workflow' ? topOf(frame) : frame;
  if (whom === 'me') throw new PortsideError(error.code, error.message);
  if (status === 'failed') subject.fail(error);
  else subject.halt({ status, error });
}

function dueTime({ from, seconds, time, variable }: TaskOf<'timer'>, frame: Frame): number {
  if (from === 'time') return parseLocalTime(time);
  if (from !== 'variable')
    return { task: Date.now(), parent: frame.startTime, workflow: topOf(frame).startTime }[from] + seconds * 1000;
  const due = parseLocalTime(frame.variables.display(variable)?.slice(0, 19) ?? '');
  if (Number.isNaN(due)) throw new PortsideError('timer', `${variable} is NULL, so there is no time to wait for.`);
  return due;
}

async function timer(task: TaskOf<'timer'>, frame: Frame, log: Log): Promise<void> {
  const { dryRun, now } = frame.run.request;
  const due = dueTime(task, frame);
  const isSkipped = dryRun || (now && (task.from === 'time' || task.from === 'variable'));
  const excuse = dryRun ? 'in a dry run' : 'on a fixed clock';
  log('LM_36606', `${isSkipped ? `Not waiting, ${excuse},` : 'Waiting'} until ${formatLocalTime(due)}.`);
  while (!isSkipped && Date.now() < due)
    await sleep(Math.min(due - Date.now(), LONGEST_SLEEP_MS), null, { signal: frame.signal });
}

async function eventWait(
  task: TaskOf<'event-wait'>,
  { run, variables, events, signal }: Frame,
  log: Log,
): Promise<void> {
  if (!task.file) return events.wait(task.event, task.pastEvents);
  const path = locate(run.places, 'source', { directory: '', file: task.file }, variables.parameters());
  if (task.deleteFile) changeable(run.places, path);
  log('LM_36608', `${run.request.dryRun ? 'Not waiting, in a dry run,' : 'Waiting'} for the file ${path}.`);
  if (run.request.dryRun) return;
  while (!existsSync(path)) await sleep(WATCH_MS, null, { signal });
  if (task.deleteFile) rmSync(path, { force: true });
}

const handlers: { [K in TaskType]: Handler<K> } = {
  start: () => {},
  command: (task, frame, log) => runCommands(frame, task, () => frame.variables.parameters(), log),
  email: (task, { run, variables }, log) => sendEmail(run, task, variables.parameters(), log),
  decision: ({ condition }, { variables }) => ({ condition: variables.test(condition) }),
  assignment: ({ assignments }, { variables }) => variables.assign(assignments),
  control,
  timer,
  'event-wait': eventWait,
  'event-raise': ({ event }, { events }) => events.raise(event),
  other: ({ powerCenterType }) => {
    throw new PortsideError('unsupported', `Portside cannot run a task of the type ${powerCenterType}.`);
  },
};

/** Throws when the task fails. */
export async function runTask(frame: Frame, { task, path }: TaskStep): Promise<Ending> {
  const log: Log = (code, text, severity) => frame.run.journal.log(code, `${path.join('.')}: ${text}`, severity);
  const outcome = await (handlers[task.type] as Handler<TaskType>)(task, frame, log);
  return { status: 'succeeded', ...outcome };
}
