import type pg from 'pg';
import type { Batch } from '../changes/batch';
import { BatchPacker } from '../changes/batch-packer';
import { RowParser } from './copy-text';

/** With so many waiting, the socket is not read. */
const MOST_BATCHES = 4;

/**
 * A query's rows by COPY, which makes no string of a value. Nothing else can run on the connection until the last has
 * been taken. `types` are the columns' OIDs.
 */
export async function* copyOut(
  client: pg.Client,
  sql: string,
  types: number[],
  cancel: () => Promise<unknown>,
): AsyncGenerator<Batch> {
  const packer = new BatchPacker();
  const parser = new RowParser(packer, types);
  const { stream } = client.connection;
  const ready: Batch[] = [];
  let isWanted = true;
  let end: { error?: Error } | undefined;
  let wake = (): void => {};
  const news = (): Promise<void> =>
    new Promise((resolve) => {
      wake = resolve;
      stream.resume();
    });
  const finish = (error?: Error): void => {
    end = { error };
    stream.resume();
    wake();
  };
  const query = {
    submit: (connection: { query(sql: string): void }) => connection.query(`COPY (${sql}\n) TO STDOUT`),
    handleCopyData({ chunk }: { chunk: Buffer }) {
      if (!isWanted) return;
      parser.add(chunk);
      if (!packer.isFull) return;
      if (ready.push(packer.take()) >= MOST_BATCHES) stream.pause();
      wake();
    },
    handleCommandComplete: () => packer.rows && ready.push(packer.take()),
    handleReadyForQuery: () => finish(),
    handleError: finish,
  };
  client.query(query as unknown as pg.Submittable);
  try {
    while (!end || ready.length) {
      if (ready.length) yield ready.shift() as Batch;
      else await news();
    }
    if (end.error) throw end.error;
  } finally {
    isWanted = false;
    // The rest is read and dropped, if the server cannot be told to stop.
    if (!end) await cancel().catch(() => {});
    while (!end) await news();
  }
}
