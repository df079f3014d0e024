import { once } from 'node:events';
import { MessageChannel, type MessagePort, receiveMessageOnPort } from 'node:worker_threads';
import type { StartThread } from '../../launch/threads';
import { type ErrorInfo, PortsideError, STOPPED } from '../../model/error';
import type { Login } from '../server/driver';
import type { SqliteStart } from '../sqlite/service';
import type { Service } from './service';

const POLL_MS = 50;
const CANCEL_EVERY_MS = 250;
/** The value of the signal once the thread has ended. */
export const ENDED = -1;

type Opening = { login: Login } | { sqlite: SqliteStart };

export interface ThreadData {
  database: Opening;
  port: MessagePort;
  /** Counts the replies. */
  signal: Int32Array;
}

export type Request = { method: string; operands: unknown[] } | 'cancel';
export type Reply = { value: unknown; error?: ErrorInfo };
type Operands<F> = F extends (...operands: infer O) => unknown ? O : never;
type Result<F> = F extends (...operands: never) => infer R ? Awaited<R> : never;

/** What ends a transaction is never cancelled, or nobody could say how it ended. */
const UNSTOPPABLE = ['commit', 'rollback', 'close'];

const stopped = (): PortsideError => new PortsideError(STOPPED, 'The session was stopped.');

/** The way from a thread that blocks to the connector thread, which answers in the order in which it is asked. */
export class Link<S extends Service> {
  /** Those that have been asked and not yet answered, oldest first. */
  private readonly waiting: Partial<Reply>[] = [];

  constructor(
    private readonly port: MessagePort,
    private readonly signal: Int32Array,
    private readonly stopRequested: () => boolean,
  ) {}

  /** Asks now, and gives the function that waits for the answer. */
  send<M extends keyof S & string>(method: M, ...operands: Operands<S[M]>): () => Result<S[M]> {
    const reply: Partial<Reply> = {};
    const isStoppable = !UNSTOPPABLE.includes(method);
    this.waiting.push(reply);
    this.port.postMessage({ method, operands } satisfies Request);
    return () => {
      while (!('value' in reply)) this.receive(isStoppable);
      if (reply.error) throw new PortsideError(reply.error.code, reply.error.message);
      return reply.value as Result<S[M]>;
    };
  }

  call<M extends keyof S & string>(method: M, ...operands: Operands<S[M]>): Result<S[M]> {
    return this.send(method, ...operands)();
  }

  /** Gives up all that was asked and is not yet answered. */
  abandon(): void {
    // A cancel can reach the server between two statements, and miss both.
    for (let due = 0; this.waiting.length; this.receive(false)) {
      if (performance.now() < due) continue;
      this.port.postMessage('cancel' satisfies Request);
      due = performance.now() + CANCEL_EVERY_MS;
    }
  }

  private receive(isStoppable: boolean): void {
    const seen = Atomics.load(this.signal, 0);
    const received = receiveMessageOnPort(this.port);
    if (received) Object.assign(this.waiting.shift() as object, received.message);
    else if (seen === ENDED) {
      const error = { code: 'connection-lost', message: "The connection was lost, for the database's driver ended." };
      for (const reply of this.waiting.splice(0)) Object.assign(reply, { value: undefined, error });
    } else if (Atomics.wait(this.signal, 0, seen, POLL_MS) === 'timed-out' && isStoppable && this.stopRequested()) {
      this.abandon();
      throw stopped();
    }
  }
}

export interface LinkServices {
  stopRequested(): boolean;
  startThread: StartThread;
}

/** Starts a connector thread, and waits until it has opened its database. */
export async function openLink<S extends Service>(
  database: Opening,
  { stopRequested, startThread }: LinkServices,
): Promise<{ link: Link<S>; dialect: string }> {
  const { port1, port2 } = new MessageChannel();
  const signal = new Int32Array(new SharedArrayBuffer(4));
  const given: ThreadData = { database, port: port2, signal };
  const worker = startThread({ bundle: 'connector-thread', given }, [port2]);
  const watch = setInterval(() => stopRequested() && worker.emit('error', stopped()), POLL_MS);
  try {
    const [{ value, error }] = (await once(worker, 'message')) as [Reply];
    if (error) throw new PortsideError(error.code, error.message);
    return { link: new Link(port1, signal, stopRequested), dialect: value as string };
  } catch (error) {
    // It ends itself, for ending it from here could abort the process.
    worker.postMessage('end');
    throw error;
  } finally {
    // From here on, the signal tells of the thread's end.
    worker.on('error', () => {}).unref();
    clearInterval(watch);
  }
}
