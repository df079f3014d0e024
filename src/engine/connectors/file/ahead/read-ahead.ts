import { MessageChannel, type MessagePort, receiveMessageOnPort } from 'node:worker_threads';
import { Loss, RowError } from '../../../expression/row-error';
import type { StartThread } from '../../../launch/threads';
import { PortsideError } from '../../../model/error';
import type { RecordBatch, RecordReader } from '../record-batch';
import { ENDED, type Note, type Ring, SENT, SLOTS, STARTING, STATE, TAKEN } from './ring';

/** Twice what other readers take, since each batch has to be handed over. */
const CHUNK_BYTES = 1 << 17;
/** After this, the thread is taken to have failed to start. */
const PATIENCE_MS = 2000;

/** A message keeps an error's fields, and not its class. */
const revived = (fault: RowError): RowError =>
  Object.setPrototypeOf(fault, ('original' in fault ? Loss : RowError).prototype);

/** Reads a source's files in turn on another thread, which splits their records and scans their numbers. */
export class ReadAhead implements RecordReader {
  position = 0;
  emptyRows = 0;
  private readonly texts = Array.from({ length: SLOTS }, () => Buffer.from(new SharedArrayBuffer(CHUNK_BYTES * 2)));
  private readonly signals = new Int32Array(new SharedArrayBuffer(3 * Int32Array.BYTES_PER_ELEMENT));
  private readonly port: MessagePort;
  private received = 0;

  constructor(
    options: Omit<Ring['options'], 'chunkBytes'>,
    paths: string[],
    batch: RecordBatch,
    arrays: Ring['arrays'],
    startThread: StartThread,
  ) {
    const { port1, port2 } = new MessageChannel();
    this.port = port1;
    const given: Ring = {
      options: { ...options, chunkBytes: CHUNK_BYTES },
      paths,
      fields: batch.stride / 2,
      numbers: batch.numbers,
      arrays,
      texts: this.texts,
      signals: this.signals,
      port: port2,
    };
    startThread({ bundle: 'reader-thread', given }, [port2])
      .on('error', () => {})
      .unref();
  }

  /** If it has not, it never will. */
  hasStarted(): boolean {
    Atomics.wait(this.signals, STATE, STARTING, PATIENCE_MS);
    return ![STARTING, ENDED].includes(Atomics.compareExchange(this.signals, STATE, STARTING, ENDED));
  }

  read(batch: RecordBatch): boolean {
    const { signals, received } = this;
    // The last batch has lain in its slot until now.
    Atomics.store(signals, TAKEN, received);
    Atomics.notify(signals, TAKEN);
    while (Atomics.load(signals, SENT) === received) Atomics.wait(signals, SENT, received);
    const slot = this.received++ % SLOTS;
    const { message } = receiveMessageOnPort(this.port) as { message: Note };
    const { count, used, position, emptyRows, bytes, faults, error } = message;
    if (error) throw new PortsideError(error.code, error.message);
    this.position = position;
    this.emptyRows = emptyRows;
    batch.count = count;
    if (count === 0) return false;
    faults?.forEach(revived);
    batch.faults = faults;
    batch.adopt((bytes ? Buffer.from(bytes.buffer) : this.texts[slot]) as Buffer, used);
    batch.first = slot * batch.length;
    return true;
  }

  /** The thread closes each file itself. */
  close(): void {}

  end(): void {
    Atomics.store(this.signals, STATE, ENDED);
    Atomics.add(this.signals, TAKEN, 1);
    Atomics.notify(this.signals, TAKEN);
    this.port.close();
  }
}
