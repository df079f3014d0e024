import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createWriteStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join, win32 } from 'node:path';
import { pipeline } from 'node:stream/promises';
import sirv from 'sirv';
import { WebSocketServer } from 'ws';
import { describeError, PortsideError } from '../model/error';
import { Workspace } from '../workspace/workspace';
import { socketChannel } from './channel';
import { createHost, type Host } from './host';
import { readPage } from './page';

const LOOPBACK = '127.0.0.1';
const REFUSAL = 'Open the address that `portside serve` printed.\n';

export interface Served {
  url: string;
  close(): Promise<void>;
}

/**
 * The path after the token, or undefined for a request that is not from the window. The token is part of the path
 * because a cookie would also go to every other port of this machine.
 */
function admittedPath({ headers, method, socket, url = '' }: IncomingMessage, token: string): string | undefined {
  const isOurHost = [LOOPBACK, 'localhost'].some((name) => headers.host === `${name}:${socket.localPort}`);
  const onlyReads = method === 'GET' && !headers.upgrade;
  const isOurOrigin = headers.origin ? headers.origin === `http://${headers.host}` : onlyReads;
  const prefix = Buffer.from(`/${token}/`);
  const given = Buffer.from(url).subarray(0, prefix.length);
  const hasToken = given.length === prefix.length && timingSafeEqual(given, prefix);
  return isOurHost && isOurOrigin && hasToken ? url.slice(prefix.length - 1) : undefined;
}

/** A browser does not tell where a dropped file lies, so it sends a copy. */
async function receiveFile(request: IncomingMessage, directory: string, name: string): Promise<string> {
  const path = join(await mkdtemp(join(directory, 'file-')), win32.basename(name));
  await pipeline(request, createWriteStream(path, { flags: 'wx' }));
  return path;
}

async function listen(server: Server, port: number): Promise<number> {
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const cause = code === 'EADDRINUSE' ? 'is in use' : `cannot be used (${code})`;
    throw new PortsideError('port', `Port ${port} ${cause}. Choose another with --port, or leave it out.`);
  }
  return (server.address() as AddressInfo).port;
}

/** Serves the window on loopback. Port 0 takes any free port. */
export async function serve(host: Host, rendererDirectory: string, wantedPort: number): Promise<Served> {
  const token = randomBytes(24).toString('base64url');
  const assets = sirv(rendererDirectory, { extensions: [] });
  const sockets = new WebSocketServer({ noServer: true });
  const hosts = new Map([[host.root, host]]);
  let uploads: Promise<string> | undefined;

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    response.setHeader('X-Content-Type-Options', 'nosniff').setHeader('Content-Type', 'text/plain; charset=utf-8');
    const path = admittedPath(request, token);
    if (!path) return response.writeHead(403).end(REFUSAL);
    const { pathname, searchParams } = new URL(`http://${LOOPBACK}${path}`);
    if (request.method === 'POST' && pathname === '/upload') {
      uploads ??= mkdtemp(join(tmpdir(), 'portside-uploads-'));
      return response.end(await receiveFile(request, await uploads, searchParams.get('name') ?? 'file'));
    }
    if (pathname === '/') {
      const { html, headers } = await readPage(rendererDirectory);
      return response.writeHead(200, headers).end(html);
    }
    if (!pathname.startsWith('/assets/')) return response.writeHead(404).end();
    response.removeHeader('Content-Type');
    request.url = pathname;
    return assets(request, response);
  }

  /** A window may ask for another workspace, whose host then lasts as long as the server. */
  function hostFor(root: string | null): Host | undefined {
    const workspace = new Workspace(root ?? host.root);
    if (!hosts.has(workspace.root) && workspace.exists) hosts.set(workspace.root, createHost(workspace.root));
    return hosts.get(workspace.root);
  }

  const server = createServer((request, response) => {
    respond(request, response).catch((error) => response.writeHead(500).end(describeError(error).message));
  });
  server.on('upgrade', (request, stream, head) => {
    stream.on('error', () => stream.destroy());
    const [path, query] = admittedPath(request, token)?.split('?') ?? [];
    const wanted = path === '/socket' && hostFor(new URLSearchParams(query).get('workspace'));
    if (!wanted) return stream.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    sockets.handleUpgrade(request, stream, head, (socket) => {
      socket.on('error', () => socket.terminate());
      wanted.connect(socketChannel(socket));
    });
  });

  const port = await listen(server, wantedPort);
  return {
    url: `http://${LOOPBACK}:${port}/${token}/`,
    async close() {
      for (const socket of sockets.clients) socket.terminate();
      server.close().closeAllConnections();
      await Promise.all([
        ...[...hosts.values()].map((other) => other === host || other.close()),
        uploads?.then((path) => rm(path, { recursive: true, force: true })),
      ]);
    },
  };
}
