import { type MessagePort, parentPort } from 'node:worker_threads';
import type { Start } from '../../launch/launch';
import { schemeOf } from '../../model/connection-url';
import { describeError, type ErrorInfo } from '../../model/error';
import type { Driver } from '../server/driver';
import { DRIVERS } from '../server/drivers';
import { failureOf } from '../server/errors';
import { SqliteService } from '../sqlite/service';
import { ENDED, type Reply, type Request, type ThreadData } from './link';
import type { Service } from './service';

const explain = ({ database }: ThreadData, error: unknown, isOpen: boolean): ErrorInfo =>
  'login' in database ? failureOf(database.login, error, isOpen) : describeError(error);

async function open({ database }: ThreadData): Promise<{ service: Service; dialect: string }> {
  if ('sqlite' in database) return { service: new SqliteService(database.sqlite), dialect: 'sqlite' };
  const { Server } = await import('../server/server');
  const connect = async (): Promise<Driver> => (await DRIVERS[schemeOf(database.login.url)]()).connect(database.login);
  const driver = await connect();
  return { service: new Server(driver, connect), dialect: driver.dialect.name };
}

function serve(given: ThreadData, service: Service, keepCode: () => void): void {
  const { port, signal } = given;
  let last = Promise.resolve();
  async function answer(method: string, operands: unknown[]): Promise<void> {
    if (method === 'close') keepCode();
    try {
      const value = await (service[method as keyof Service] as (...operands: unknown[]) => unknown)(...operands);
      port.postMessage({ value } satisfies Reply);
    } catch (error) {
      port.postMessage({ value: undefined, error: explain(given, error, true) } satisfies Reply);
    }
    Atomics.add(signal, 0, 1);
    Atomics.notify(signal, 0);
    if (method === 'close') port.close();
  }
  port.on('message', (request: Request) => {
    if (request === 'cancel') service.cancel();
    else last = last.then(() => answer(request.method, request.operands));
  });
}

const opener = parentPort as MessagePort;
const announce = (reply: Reply): void => opener.postMessage(reply);

export const start: Start<ThreadData> = (keepCode, given) => {
  process.on('exit', () => {
    Atomics.store(given.signal, 0, ENDED);
    Atomics.notify(given.signal, 0);
  });
  opener.once('message', () => process.exit()).unref();
  open(given).then(
    ({ service, dialect }) => {
      serve(given, service, keepCode);
      announce({ value: dialect });
    },
    (error) => announce({ value: undefined, error: explain(given, error, false) }),
  );
};
