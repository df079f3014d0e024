import type pg from 'pg';
import type { Batch } from '../changes/batch';
import { BatchPacker } from '../changes/batch-packer';
import { pushed } from '../server/pushed';
import { RowParser } from './copy-text';

/** A query's rows by COPY, which makes no string of a value. `types` are the columns' OIDs. */
export const copyOut = (
  client: pg.Client,
  sql: string,
  types: number[],
  cancel: () => Promise<unknown>,
): AsyncGenerator<Batch> =>
  pushed(client.connection.stream, cancel, ({ isWanted, add, end }) => {
    const packer = new BatchPacker();
    const parser = new RowParser(packer, types);
    const query = {
      submit: (connection: { query(sql: string): void }) => connection.query(`COPY (${sql}\n) TO STDOUT`),
      handleCopyData({ chunk }: { chunk: Buffer }) {
        if (!isWanted()) return;
        parser.add(chunk);
        if (packer.isFull) add(packer.take());
      },
      handleCommandComplete: () => packer.rows && add(packer.take()),
      handleReadyForQuery: () => end(),
      handleError: end,
    };
    client.query(query as unknown as pg.Submittable);
  });
