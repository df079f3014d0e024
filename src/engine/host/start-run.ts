import { type ErrorInfo, PortsideError } from '../model/error';
import type { RunRequest, RunSummary } from '../model/run-summary';
import { type Halt, halts } from '../workflow/halt';
import { type FromWorker, STOP_GRACE_MS, type ToWorker } from '../workflow/protocol';
import { forkWorker } from './fork-worker';

export interface RunHandle {
  /** Asks the run to roll back and end, and kills it two seconds later. */
  stop(): void;
  /**
   * Resolves when the run is over, whether it succeeded, failed, was stopped or was killed. Rejects with a
   * PortsideError when it was refused before it began: nothing was then written, and there is no run to list.
   */
  done: Promise<RunSummary>;
}

function describeDeath(stopping: boolean, cause: string): Halt {
  if (stopping) return halts.stopped;
  return { status: 'failed', error: { code: 'interrupted', message: `The process that ran it ${cause}.` } };
}

/** The caller hears of the end even when the state cannot be written, as on a full disk. */
async function closeDead(root: string, run: RunSummary, death: Halt): Promise<RunSummary> {
  const { closeKilledRun } = await import('./run-history');
  try {
    return closeKilledRun(root, run.runId, death);
  } catch {
    return { ...run, ...death, endTime: Date.now() };
  }
}

/** Runs a workflow, session or mapping in a process of its own. `onProgress` is called a few times a second. */
export function startRun(
  root: string,
  request: RunRequest,
  onProgress?: (run: RunSummary) => void,
  { child: worker, ended } = forkWorker(),
): RunHandle {
  // A message can fail only when the worker has gone, and its end is dealt with below.
  const send = (message: ToWorker): boolean => worker.send(message, () => {});
  send({ type: 'start', root, request, certificates: process.env.NODE_EXTRA_CA_CERTS });

  let stopping = false;
  const done = new Promise<RunSummary>((resolve, reject) => {
    let unfinished: RunSummary | undefined;
    let isFinished = false;
    let fault: ErrorInfo | undefined;
    worker.on('message', (message: FromWorker) => {
      if (message.type === 'error') fault = message.error;
      else if (message.type === 'progress') {
        unfinished = message.run;
        onProgress?.(message.run);
      } else {
        // It holds no lock and no file by now, so its end need not be waited for.
        isFinished = true;
        resolve(message.run);
      }
    });
    ended.then((cause) => {
      const death: Halt = fault ? { status: 'failed', error: fault } : describeDeath(stopping, cause);
      if (isFinished) return;
      if (unfinished) resolve(closeDead(root, unfinished, death));
      else reject(new PortsideError(death.error.code, death.error.message));
    });
  });

  const stop = (): void => {
    stopping = true;
    send({ type: 'stop' });
    setTimeout(() => worker.kill('SIGKILL'), STOP_GRACE_MS).unref();
  };
  return { stop, done };
}
