import { createRequire } from 'node:module';
import { type MessagePort, type ResourceLimits, SHARE_ENV, Worker } from 'node:worker_threads';
import type { Bundle } from './launch';

/** What a thread that has booted is to do. */
export interface Task {
  bundle: Bundle;
  given?: unknown;
}

/** `ports` are those among what is given. */
export type StartThread = (task: Task, ports: MessagePort[]) => Worker;

export const bootThread = (resourceLimits?: ResourceLimits): Worker =>
  new Worker(createRequire(import.meta.url).resolve('#thread'), { env: SHARE_ENV, resourceLimits });

export function startThread(task: Task, ports: MessagePort[], thread = bootThread()): Worker {
  thread.postMessage(task, ports);
  return thread;
}

/** Boots a thread now, for the first task that comes. Booting takes longer than a session takes to be ready for it. */
export function withSpareThread(): StartThread {
  const spares = [bootThread()];
  spares[0].on('error', () => spares.pop()).unref();
  return (task, ports) => startThread(task, ports, spares.pop());
}
