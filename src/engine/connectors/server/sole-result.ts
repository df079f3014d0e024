import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { writing } from '../staged-file';

/** Batches in a file that has no name, so that nothing is left of it however the process ends. */
class Spool<Batch> {
  private readonly path = join(tmpdir(), `portside-${randomUUID()}`);
  private readonly descriptor = writing(this.path, () => openSync(this.path, 'wx+', 0o600));
  private readonly sizes: number[] = [];

  constructor() {
    unlinkSync(this.path);
  }

  add(batch: Batch): void {
    const bytes = serialize(batch);
    writing(this.path, () => writeFileSync(this.descriptor, bytes));
    this.sizes.push(bytes.length);
  }

  *batches(): Generator<Batch> {
    let position = 0;
    for (const size of this.sizes) {
      const bytes = Buffer.allocUnsafeSlow(size);
      position += readSync(this.descriptor, bytes, 0, size, position);
      yield deserialize(bytes);
    }
  }

  close(): void {
    closeSync(this.descriptor);
  }
}

/**
 * Shares a connection that can do nothing else while a result is being read. A result is streamed until the
 * connection is needed, and then the rest of it is put aside on disk. So it never shows a later write.
 */
export class SoleResult {
  private putAside?: () => Promise<void>;

  /** To be awaited before anything is sent. */
  async free(): Promise<void> {
    const { putAside } = this;
    this.putAside = undefined;
    await putAside?.();
  }

  /** `source` has to leave the connection usable when it is ended early. */
  async *stream<Batch>(source: AsyncGenerator<Batch>): AsyncGenerator<Batch> {
    await this.free();
    let spool: Spool<Batch> | undefined;
    let spooling: Promise<void> | undefined;
    const fill = async (): Promise<void> => {
      spool = new Spool();
      for await (const batch of source) spool.add(batch);
    };
    this.putAside = () => {
      spooling = fill();
      return spooling;
    };
    try {
      for (let next = await source.next(); !next.done; next = await source.next()) yield next.value;
      // Whoever needed the connection may have taken an error for its own, and gone on.
      await spooling;
      if (spool) yield* spool.batches();
    } finally {
      if (!spool) this.putAside = undefined;
      spool?.close();
      await source.return(undefined);
    }
  }
}
