import type { Batch } from '../changes/batch';
import { BatchPacker } from '../changes/batch-packer';

export async function* packed(stream: AsyncIterator<unknown[][]>): AsyncGenerator<Batch> {
  const packer = new BatchPacker();
  for await (const rows of { [Symbol.asyncIterator]: () => stream }) {
    for (const row of rows) {
      packer.allow(row.length);
      for (const value of row) packer.value(value);
      packer.endRow(0);
      if (packer.isFull) yield packer.take();
    }
    if (packer.rows) yield packer.take();
  }
}
