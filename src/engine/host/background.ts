import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import type { BirpcReturn } from 'birpc';
import { describeError, PortsideError } from '../model/error';
import type { BackgroundWork } from './background-thread';
import { link, threadChannel } from './channel';

/** A thread for work that takes seconds on a large workspace, so that the host goes on answering. */
export class Background {
  private started?: { thread: Worker; work: BirpcReturn<BackgroundWork, object> };

  constructor(private readonly root: string) {}

  /** Starts the thread, or another where the last one has died. */
  get work(): BirpcReturn<BackgroundWork, object> {
    if (this.started) return this.started.work;
    const thread = new Worker(createRequire(import.meta.url).resolve('#background-thread'), { workerData: this.root });
    const work = link<BackgroundWork, object>(threadChannel(thread), {}, () => {
      this.started = undefined;
    });
    thread.on('error', (error) => work.$close(new PortsideError('fault', describeError(error).message)));
    this.started = { thread, work };
    return work;
  }

  /** What the thread has been asked is done first. Ending it from here could abort the process. */
  async close(): Promise<void> {
    // The only answer is the thread's end.
    await this.started?.work.end().catch(() => {});
  }
}
