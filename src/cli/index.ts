#!/usr/bin/env node
import { forkWorker } from '../engine/host/fork-worker';

// A run's process starts while this one is still reading its arguments.
const spare = process.argv[2] === 'run' ? forkWorker() : undefined;
await (await import('./program')).runProgram(spare);
spare?.child.kill('SIGKILL');
