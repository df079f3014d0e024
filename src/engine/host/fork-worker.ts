import { type ChildProcess, fork } from 'node:child_process';
import { createRequire } from 'node:module';

/** A process that waits to be given one run. */
export interface WorkerProcess {
  child: ChildProcess;
  /** Gives what ended it, as the end of a sentence. */
  ended: Promise<string>;
}

export function forkWorker(): WorkerProcess {
  // Node parses these certificates as it starts, which takes longer than the rest of its start. Few runs need them.
  const { NODE_EXTRA_CA_CERTS: _, ...env } = process.env;
  const child = fork(createRequire(import.meta.url).resolve('#worker'), {
    // Any flag for V8 would have Node compile its own modules afresh.
    execArgv: [],
    env: { ...env, ELECTRON_RUN_AS_NODE: '1' },
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  const ended = new Promise<string>((resolve) => {
    child.on('error', ({ message }) => resolve(`could not start (${message})`));
    child.on('close', (code, signal) => resolve(signal ? `was killed (${signal})` : `ended with status ${code}`));
  });
  return { child, ended };
}
