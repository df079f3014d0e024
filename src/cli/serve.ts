import { statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { PortsideError } from '../engine/model/error';
import { STOP_GRACE_MS } from '../engine/workflow/protocol';
import { addCommand, type CommonOptions, report } from './command';

/** Long enough for runs to be stopped and recorded. A thread that is busy for longer ends with the process. */
const CLOSE_GRACE_MS = STOP_GRACE_MS + 1000;

export interface ServeOptions extends CommonOptions {
  port: number;
  open: boolean;
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError('A port is a number up to 65535.');
}

/** Adds a command that shows the window, and may have to serve it. */
export function addWindowCommand(program: Command, name: string, description: string): Command {
  return addCommand(program, name, description)
    .option('--port <number>', 'the port to serve on; 0 takes any free one', parsePort, 0)
    .option('--no-open', 'print the address without opening a browser')
    .hook('preAction', (command) => {
      const { workspace } = command.opts<CommonOptions>();
      if (statSync(workspace, { throwIfNoEntry: false })?.isDirectory()) return;
      throw new PortsideError(
        'no-workspace',
        `There is no folder ${workspace}. Make it with "portside init", or name another with -w.`,
      );
    });
}

export async function serveWorkspace(options: ServeOptions): Promise<void> {
  const { createHost } = await import('../engine/host/host');
  const { serve } = await import('../engine/host/serve');
  const host = createHost(options.workspace);
  const rendererDirectory = dirname(createRequire(import.meta.url).resolve('#page'));
  const { url, close } = await serve(host, rendererDirectory, options.port).catch(async (error) => {
    await host.close();
    throw error;
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    // One Ctrl+C can arrive twice, since npm passes it on.
    process.on(signal, () => {
      setTimeout(() => process.removeAllListeners(signal).kill(process.pid, signal), CLOSE_GRACE_MS).unref();
      return Promise.all([close(), host.close()]);
    });
  }
  report(options, { url }, () => `Portside is serving ${options.workspace} at\n\n  ${url}\n\nPress Ctrl+C to stop.`);
  if (!options.open || !process.stdout.isTTY) return;
  const { default: open } = await import('open');
  await open(url).catch(() => process.stderr.write('No browser could be started. Open the address in one.\n'));
}

export function addServe(program: Command): void {
  addWindowCommand(program, 'serve', 'open the workbench in a browser').action(serveWorkspace);
}
