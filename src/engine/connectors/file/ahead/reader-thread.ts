import { WORD_BYTES } from '../../../expression/values/words';
import type { Start } from '../../../launch/launch';
import { describeError } from '../../../model/error';
import { CodePage } from '../code-page';
import { openReader } from '../open-reader';
import { RecordBatch } from '../record-batch';
import { MAX_FIELDS } from '../row-scanner';
import {
  arraysOf,
  copyRecords,
  ENDED,
  type Note,
  READING,
  type Ring,
  SENT,
  SLOTS,
  STARTING,
  STATE,
  TAKEN,
} from './ring';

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

function readFile(ring: Ring, path: string, batch: RecordBatch, keepCode: () => void): void {
  const { options, slots, signals } = ring;
  const arrays = arraysOf(batch);
  const reader = openReader({ ...options, path, codePage: new CodePage(options.layout) });
  try {
    while (reader.read(batch)) {
      batch.scanNumbers();
      if (!awaitSlot(ring)) return;
      const { count, used, faults } = batch;
      const slot = slots[signals[SENT] % SLOTS];
      const text = batch.bytes.subarray(0, used + WORD_BYTES);
      const fits = text.length <= slot.bytes.length;
      if (fits) slot.bytes.set(text);
      copyRecords(arrays, slot.arrays, batch);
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
  const { paths, fields, numbers, signals } = ring;
  process.on('exit', () => send(ring, { error: { code: 'fault', message: 'The thread that read a file has ended.' } }));
  if (Atomics.compareExchange(signals, STATE, STARTING, READING) === ENDED) return;
  Atomics.notify(signals, STATE);
  const batch = new RecordBatch(fields, MAX_FIELDS);
  for (const { field, point } of numbers) batch.addNumbers(field, point);
  try {
    for (const path of paths) if (awaitSlot(ring)) readFile(ring, path, batch, keepCode);
  } catch (error) {
    send(ring, { error: describeError(error) });
  }
};
