import { parentPort } from 'node:worker_threads';
import { launch } from './launch';
import type { Task } from './threads';

parentPort?.once('message', ({ bundle, given }: Task) => launch(bundle, given));
