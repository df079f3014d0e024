import type { Sqlite } from '../connectors/sqlite/driver';
import { allSteps, type Step } from '../model/flow-plan';
import { formatLocalTime } from '../model/local-time';
import type { LogLine } from '../model/run';
import type { RunSummary, TaskRun } from '../model/run-summary';
import { saveRun } from '../state/run-store';
import type { RunTarget } from './find-target';
import { type Sourced, shown } from './values';

const REPORT_MS = 100;

export type Log = (code: string, text: string, severity?: LogLine['severity']) => void;

/** Keeps a run's summary, in the workspace's state and before whoever watches. */
export class RunJournal {
  readonly summary: RunSummary;
  private readonly tasks: Map<Step, TaskRun>;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly state: Sqlite,
    { name, folder, kind, flow }: RunTarget,
    dryRun: boolean,
    private readonly onProgress: (run: RunSummary) => void,
  ) {
    this.tasks = new Map(
      allSteps(flow).map((step) => {
        return [
          step,
          { path: step.path, type: step.kind === 'task' ? step.task.type : step.kind, status: 'not-started' },
        ];
      }),
    );
    const lists = { sessions: [], tasks: [...this.tasks.values()], standIns: [], parameters: [], log: [] };
    this.summary = { status: 'running', runId: 0, name, folder, kind, startTime: Date.now(), dryRun, ...lists };
  }

  task(step: Step): TaskRun {
    return this.tasks.get(step) as TaskRun;
  }

  readonly log: Log = (code, text, severity = 'INFO') => {
    const { log } = this.summary;
    log.push({ id: log.length + 1, time: formatLocalTime(Date.now()), severity, thread: 'WORKFLOW', code, text });
    this.changed();
  };

  noteValues(path: string[], values: Iterable<Sourced>): void {
    for (const { name, value, origin } of values)
      this.summary.parameters.push({ path, name, value: shown(name, value), origin });
  }

  /** Saves and reports soon. A save that fails here is made again, and reported, at the next `save`. */
  changed(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.onProgress(this.summary);
      try {
        saveRun(this.state, this.summary);
      } catch {}
    }, REPORT_MS);
  }

  /** Saves now, and reports soon. A report of each short session would take longer than the session. */
  save(): void {
    saveRun(this.state, this.summary);
    this.changed();
  }

  /** Saves for the last time. Whoever watches is given the summary as the run's result. */
  close(): void {
    clearTimeout(this.timer);
    saveRun(this.state, this.summary);
  }
}
