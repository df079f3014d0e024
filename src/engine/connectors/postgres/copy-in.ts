import type pg from 'pg';

/** The server works on one chunk while the next is made. */
export const CHUNK_BYTES = 1 << 16;

interface CopyConnection {
  query(sql: string): void;
  sendCopyFromChunk(bytes: Buffer): void;
  endCopyFrom(): void;
}

/**
 * Runs a COPY whose data is all at hand, and gives its count of rows. pg-copy-streams forgets its connection
 * when a row is refused, and then uses it if its stream was still draining.
 */
export const copyIn = (client: pg.Client, sql: string, chunks: Iterable<Buffer>): Promise<number> =>
  new Promise((resolve, reject) => {
    let count = 0;
    const query = {
      submit: (connection: CopyConnection) => connection.query(sql),
      handleCopyInResponse(connection: CopyConnection) {
        for (const bytes of chunks) connection.sendCopyFromChunk(bytes);
        connection.endCopyFrom();
      },
      handleCommandComplete({ text }: { text: string }) {
        count = Number(text.split(' ')[1]);
      },
      handleReadyForQuery: () => resolve(count),
      handleError: reject,
    };
    client.query(query as unknown as pg.Submittable);
  });
