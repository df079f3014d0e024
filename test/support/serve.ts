import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { CLI } from './cli';

/** Starts the built `portside serve`, or `open`, and waits for its address. */
export async function startServing(root, { command = 'serve', cli = CLI, env = {} } = {}) {
  const server = spawn(process.execPath, [cli, command, '--json', '-w', root], { env: { ...process.env, ...env } });
  let stderr = '';
  server.stderr.on('data', (text) => {
    stderr += text;
  });
  const exited = once(server, 'exit');
  const [line] = await Promise.race([once(createInterface(server.stdout), 'line'), exited]);
  const url = JSON.parse(line)?.url;
  if (!url) throw new Error(`portside ${command} did not start: ${stderr}`);
  return {
    url,
    pid: server.pid,
    stderr: () => stderr,
    async stop() {
      server.kill('SIGINT');
      const [status, signal] = await exited;
      return status ?? signal;
    },
  };
}
