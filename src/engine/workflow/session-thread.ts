import { availableParallelism } from 'node:os';
import { type MessagePort, parentPort } from 'node:worker_threads';
import { openSqlite } from '../connectors/sqlite/driver';
import type { Start } from '../launch/launch';
import { withSpareThread } from '../launch/threads';
import type { LaneData } from '../session/lanes/lanes';
import { runLane } from '../session/lanes/run-lane';
import { runSession } from '../session/run-session';
import { openState } from '../state/open-state';
import { sessionState } from '../state/session-state';
import { codeUses } from './code-uses';
import type { FromThread, ToThread } from './protocol';

const port = parentPort as MessagePort;
const send = (message: FromThread): void => port.postMessage(message);

export const start: Start<LaneData | undefined> = (keepCode, lane) => {
  if (lane) return runLane(lane);
  const startThread = availableParallelism() > 1 ? withSpareThread() : undefined;
  // The driver loads now, while the main thread is still reading the workspace.
  openSqlite(':memory:').close();

  port.on('message', async ({ job, record, stopFlag }: ToThread) => {
    const state = openState(job.places.root);
    const result = await runSession(job, {
      state: sessionState(state, record),
      stopRequested: () => Atomics.load(stopFlag, 0) !== 0,
      startThread,
      progress: (counts) => send({ type: 'progress', counts }),
    });
    state.close();
    keepCode(codeUses(job));
    send({ type: 'result', result });
  });
};
