import { availableParallelism } from 'node:os';
import { PortsideError } from '../model/error';
import { bootSessionThread, type Thread } from './boot-session-thread';
import type { FromThread, ToThread } from './protocol';
import type { SessionExecutor } from './session-executor';

/** More than the cores, since a session also waits for its disk and its commands. */
const MOST_THREADS = availableParallelism() + 2;

function describeDeath(cause: NodeJS.ErrnoException): PortsideError {
  return cause.code === 'ERR_WORKER_OUT_OF_MEMORY'
    ? new PortsideError('out-of-memory', 'The session ran out of memory.')
    : new PortsideError('fault', `The session crashed: ${cause.message}`);
}

/** Runs sessions on threads that it reuses. */
export function sessionThreads(first: Thread): SessionExecutor {
  const idle = [first];
  const queue: (() => void)[] = [];
  let busy = 0;

  return async (job, { record, signal, progress }) => {
    if (busy++ >= MOST_THREADS) await new Promise<void>((resolve) => queue.push(resolve));
    const thread = idle.pop() ?? bootSessionThread();
    const stopFlag = new Int32Array(new SharedArrayBuffer(4));
    const stop = (): number => Atomics.store(stopFlag, 0, 1);
    signal.addEventListener('abort', stop);
    if (signal.aborted) stop();
    try {
      return await new Promise((resolve, reject) => {
        thread.death.then((cause) => reject(describeDeath(cause)));
        thread.worker.removeAllListeners('message').on('message', (message: FromThread) => {
          if (message.type === 'progress') return progress(message.counts);
          idle.push(thread);
          resolve(message.result);
        });
        thread.worker.postMessage({ job, record, stopFlag } satisfies ToThread);
      });
    } finally {
      signal.removeEventListener('abort', stop);
      busy--;
      queue.shift()?.();
    }
  };
}
