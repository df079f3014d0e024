import { endProcess } from '../launch/end-process';
import type { Start } from '../launch/launch';
import type { RunRequest } from '../model/run-summary';
import { describeRunError } from '../state/describe-run-error';
import type { Thread } from './boot-session-thread';
import { codeUses } from './code-uses';
import { executeRun } from './execute-run';
import { halts } from './halt';
import { type FromWorker, STOP_GRACE_MS, type ToWorker } from './protocol';
import type { SessionExecutor } from './session-executor';
import { sessionThreads } from './session-threads';

const stopper = new AbortController();

const send = (message: FromWorker): Promise<unknown> => new Promise((sent) => process.send?.(message, sent));

async function work(root: string, request: RunRequest, execute: SessionExecutor): Promise<FromWorker> {
  try {
    const run = await executeRun(root, request, {
      execute,
      signal: stopper.signal,
      onProgress: (run) => send({ type: 'progress', run }),
    });
    return { type: 'done', run };
  } catch (error) {
    return { type: 'error', error: describeRunError(error) };
  }
}

function halt(reason: unknown): void {
  stopper.abort(reason);
  setTimeout(endProcess, STOP_GRACE_MS);
}

export const start: Start<Thread> = (keepCode, first) => {
  const threads = sessionThreads(first);
  const uses: string[] = [];
  const execute: SessionExecutor = (job, services) => {
    uses.push(...codeUses(job));
    return threads(job, services);
  };
  process.on('message', async (message: ToWorker) => {
    if (message.type === 'stop') return halt(halts.stopped);
    if (message.certificates) process.env.NODE_EXTRA_CA_CERTS = message.certificates;
    const outcome = await work(message.root, message.request, execute);
    keepCode(uses);
    await send(outcome);
    endProcess();
  });
  process.on('disconnect', () => halt(halts.orphaned));
  // A terminal sends these to the host and the worker alike.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => halt(halts.stopped));
};
