import { type BirpcReturn, createBirpc } from 'birpc';
import { describeError, PortsideError } from '../model/error';

/** Carries JSON text between the host and a window, or its own thread. */
export interface Channel {
  send(text: string): void;
  listen(onMessage: (text: string) => void, onClose: () => void): void;
}

/** Electron's MessagePortMain, which differs from Node's port. */
export interface MainPort {
  on(event: 'message', listener: (event: { data: string }) => void): unknown;
  on(event: 'close', listener: () => void): unknown;
  postMessage(text: string): void;
  start(): void;
}

export const portChannel = (port: MainPort): Channel => ({
  send: (text) => port.postMessage(text),
  listen(onMessage, onClose) {
    port.on('message', ({ data }) => onMessage(data));
    port.on('close', onClose);
    port.start();
  },
});

/** Either side of a worker thread. */
interface ThreadPort {
  on(event: 'message' | 'exit', listener: (text: string) => void): unknown;
  postMessage(text: string): void;
}

export const threadChannel = (port: ThreadPort): Channel => ({
  send: (text) => port.postMessage(text),
  listen(onMessage, onClose) {
    port.on('message', onMessage);
    port.on('exit', onClose);
  },
});

/** What a browser's WebSocket and that of `ws` have in common. */
interface Socket {
  send(text: string): void;
  addEventListener(event: 'message', listener: (event: { data: unknown }) => void): void;
  addEventListener(event: 'close', listener: () => void): void;
}

export const socketChannel = (socket: Socket): Channel => ({
  send: (text) => socket.send(text),
  listen(onMessage, onClose) {
    socket.addEventListener('message', ({ data }) => onMessage(String(data)));
    socket.addEventListener('close', onClose);
  },
});

/** Offers `local` to the other end of a channel, and returns what that end offers. Its errors keep their code. */
export function link<Remote extends object, Local extends object>(
  channel: Channel,
  local: Local,
  onClose: () => void,
  reword = (message: string): string => message,
): BirpcReturn<Remote, Local> {
  const remote = createBirpc<Remote, Local>(local, {
    post: (text) => channel.send(text),
    on: (onMessage) =>
      channel.listen(
        // Text that is no message has no caller to be told.
        (text) => void Promise.resolve(onMessage(text)).catch(() => {}),
        () => {
          remote.$close(new PortsideError('disconnected', 'The connection to Portside was lost.'));
          onClose();
        },
      ),
    serialize: (message) => JSON.stringify({ ...message, e: message.e && describeError(message.e) }),
    deserialize(text) {
      const message = JSON.parse(text);
      return { ...message, e: message.e && new PortsideError(message.e.code, reword(message.e.message)) };
    },
    resolver: (name, found) => (Object.hasOwn(local, name) ? found : undefined),
    timeout: -1,
  });
  return remote;
}
