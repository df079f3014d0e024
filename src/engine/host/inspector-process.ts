import { createRequire } from 'node:module';
import { isMainThread, type MessagePort, parentPort, Worker, workerData } from 'node:worker_threads';
import { endProcess } from '../launch/end-process';
import { link, threadChannel } from './channel';

if (isMainThread) {
  // Rows keep a thread busy, so this one only passes messages on, and ends the process with its host.
  const thread = new Worker(createRequire(import.meta.url).resolve('#inspector'), { workerData: process.argv[2] });
  process.on('message', (text) => thread.postMessage(text));
  thread.on('message', (text) => process.send?.(text));
  thread.on('exit', (code) => process.exit(code));
  process.on('disconnect', endProcess);
  if (!process.connected) endProcess();
} else {
  import('../inspect/inspection-work').then(({ inspectionWork }) =>
    link(threadChannel(parentPort as MessagePort), inspectionWork(workerData), () => {}),
  );
}
