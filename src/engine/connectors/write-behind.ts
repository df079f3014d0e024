import { closeSync, fdatasync, openSync } from 'node:fs';

const SYNC_BYTES = 4 * 2 ** 20;

/**
 * Gets the disk going while rows are still made, so that the last sync has less to wait for. It has a descriptor of its
 * own, so the writer's still hears of any fault.
 */
export class WriteBehind {
  private unsynced = 0;
  private descriptor: number | undefined;
  private syncs: Promise<unknown>[] = [];

  constructor(private readonly path: string) {}

  wrote(bytes: number): void {
    this.unsynced += bytes;
    if (this.unsynced < SYNC_BYTES) return;
    this.unsynced = 0;
    const descriptor = this.descriptor ?? openSync(this.path, 'r+');
    this.descriptor = descriptor;
    this.syncs.push(new Promise((done) => fdatasync(descriptor, done)));
  }

  async close(): Promise<void> {
    const { descriptor } = this;
    this.descriptor = undefined;
    await Promise.all(this.syncs.splice(0));
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
