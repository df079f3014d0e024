import { totalmem } from 'node:os';
import type { Worker } from 'node:worker_threads';
import { bootThread, startThread } from '../launch/threads';

export interface Thread {
  worker: Worker;
  /** Resolves to the cause. */
  death: Promise<Error>;
}

/** Three quarters of the machine's memory, or of a container's share. Node's own limit stops at 4 GB. */
function heapMegabytes(): number {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  return Math.floor((memory * 0.75) / 2 ** 20);
}

export function bootSessionThread(): Thread {
  const worker = startThread({ bundle: 'session-thread' }, [], bootThread({ maxOldGenerationSizeMb: heapMegabytes() }));
  const death = new Promise<Error>((resolve) => {
    worker.on('error', resolve).on('exit', () => resolve(new Error('Its thread ended.')));
  });
  return { worker, death };
}
