import { PortsideError } from '../model/error';
import type { RunRequest, RunSummary } from '../model/run-summary';
import { listRuns } from './runs';
import { type RunHandle, startRun } from './start-run';

const POLL_MS = 1000;
const POLLED_RUNS = 8;

/** The runs that this host has started, and news of those that another process runs on the same workspace. */
export class LiveRuns {
  private readonly own = new Map<RunHandle, number | undefined>();
  private lastSeen = new Set<string>();
  private readonly poller = setInterval(() => this.poll(), POLL_MS).unref();

  constructor(
    private readonly root: string,
    private readonly onChange: (run: RunSummary) => void,
  ) {}

  /** `started` gives the run's number. Both promises reject when the run is refused. */
  start(request: RunRequest): { started: Promise<number>; done: Promise<RunSummary> } {
    let onStart: (runId: number) => void;
    const report = (run: RunSummary): RunSummary => {
      this.own.set(handle, run.runId);
      this.onChange(run);
      onStart(run.runId);
      return run;
    };
    const handle = startRun(this.root, request, report);
    this.own.set(handle, undefined);
    const done = handle.done.then(report).finally(() => this.own.delete(handle));
    const started = new Promise<number>((resolve, reject) => {
      onStart = resolve;
      done.catch(reject);
    });
    // A caller waits for one of the two.
    started.catch(() => {});
    return { started, done };
  }

  stop(runId: number): void {
    const [handle] = [...this.own].find(([, id]) => id === runId) ?? [];
    if (!handle) {
      throw new PortsideError(
        'not-running',
        `Run ${runId} has ended, or was started elsewhere. Stop it where it was started.`,
      );
    }
    handle.stop();
  }

  async close(): Promise<void> {
    clearInterval(this.poller);
    const handles = [...this.own.keys()];
    for (const handle of handles) handle.stop();
    await Promise.allSettled(handles.map(({ done }) => done));
  }

  private poll(): void {
    const seen = new Set<string>();
    try {
      for (const run of listRuns(this.root, POLLED_RUNS)) {
        const state = JSON.stringify(run);
        seen.add(state);
        if (!this.lastSeen.has(state) && ![...this.own.values()].includes(run.runId)) this.onChange(run);
      }
      this.lastSeen = seen;
    } catch {
      // A window that asks for a history that cannot be read is told why.
    }
  }
}
