#!/usr/bin/env node
import { forkWorker } from '../engine/host/fork-worker';
import { commandFirst } from './command-first';

const args = commandFirst(process.argv.slice(2));
// A run's process starts while this one is still reading its arguments.
const spare = args[0] === 'run' ? forkWorker() : undefined;
await (await import('./program')).runProgram(args, spare);
spare?.child.kill('SIGKILL');
