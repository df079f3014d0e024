import { WORD_BYTES } from '../../../expression/values/words';
import type { Start } from '../../../launch/launch';
import { describeError } from '../../../model/error';
import { CodePage } from '../code-page';
import { openReader } from '../open-reader';
import { RecordBatch } from '../record-batch';
import { ENDED, type Note, partsOf, READING, type Ring, SENT, SLOTS, STARTING, STATE, TAKEN } from './ring';

function send({ port, signals }: Ring, note: Partial<Note>): void {
  port.postMessage(note);
  Atomics.add(signals, SENT, 1);
  Atomics.notify(signals, SENT);
}

/** False once the session wants no more. */
function awaitSlot({ signals }: Ring): boolean {
  for (;;) {
    const taken = Atomics.load(signals, TAKEN);
    if (Atomics.load(signals, STATE) !== READING) return false;
    if (signals[SENT] - taken < SLOTS) return true;
    Atomics.wait(signals, TAKEN, taken);
  }
}

function readFile(ring: Ring, path: string, batches: RecordBatch[], keepCode: () => void): void {
  const { options, texts, signals } = ring;
  const reader = openReader({ ...options, path, codePage: new CodePage(options.layout) });
  try {
    for (;;) {
      if (!awaitSlot(ring)) return;
      const slot = signals[SENT] % SLOTS;
      const batch = batches[slot];
      if (!reader.read(batch)) break;
      batch.scanNumbers();
      const { count, used, faults } = batch;
      const text = batch.bytes.subarray(0, used + WORD_BYTES);
      const fits = text.length <= texts[slot].length;
      if (fits) texts[slot].set(text);
      const { position, emptyRows } = reader;
      send(ring, { count, used, position, emptyRows, faults, bytes: fits ? undefined : new Uint8Array(text) });
    }
  } finally {
    reader.close();
  }
  keepCode();
  send(ring, { count: 0, position: reader.position, emptyRows: reader.emptyRows });
}

export const start: Start<Ring> = (keepCode, ring) => {
  const { paths, fields, numbers, arrays, signals } = ring;
  process.on('exit', () => send(ring, { error: { code: 'fault', message: 'The thread that read a file has ended.' } }));
  if (Atomics.compareExchange(signals, STATE, STARTING, READING) === ENDED) return;
  Atomics.notify(signals, STATE);
  const batches = Array.from({ length: SLOTS }, (_, slot) => new RecordBatch(fields, partsOf(arrays, slot)));
  for (const batch of batches) batch.numbers = numbers;
  try {
    for (const path of paths) if (awaitSlot(ring)) readFile(ring, path, batches, keepCode);
  } catch (error) {
    send(ring, { error: describeError(error) });
  }
};
