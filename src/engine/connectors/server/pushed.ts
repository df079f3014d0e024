/** With so many batches waiting, the socket is not read. */
const MOST_BATCHES = 4;

/** Takes a result as a library's events give it. */
export interface Inlet<Batch> {
  /** False once the rest is only read to be dropped. */
  isWanted(): boolean;
  add(batch: Batch): void;
  end(error?: Error): void;
}

/**
 * The batches that `start` pushes, at the pace at which they are taken. When they are given up, the query is
 * cancelled, and the connection can be used again.
 */
export async function* pushed<Batch>(
  socket: { pause(): void; resume(): void },
  cancel: () => Promise<unknown>,
  start: (inlet: Inlet<Batch>) => void,
): AsyncGenerator<Batch> {
  const ready: Batch[] = [];
  let isWanted = true;
  let end: { error?: Error } | undefined;
  let wake = (): void => {};
  const news = (): Promise<void> =>
    new Promise((resolve) => {
      wake = resolve;
      socket.resume();
    });
  start({
    isWanted: () => isWanted,
    add(batch) {
      if (isWanted && ready.push(batch) >= MOST_BATCHES) socket.pause();
      wake();
    },
    end(error) {
      end ??= { error };
      wake();
    },
  });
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
    socket.resume();
  }
}
