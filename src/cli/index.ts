#!/usr/bin/env node
import { forkWorker } from '../engine/host/fork-worker';
import { launch } from '../engine/launch/launch';
import { commandFirst } from './command-first';
import type { Invocation } from './program';

const args = commandFirst(process.argv.slice(2));
// A run's process starts while this one is still reading its arguments.
launch<Invocation>('program', { args, spare: args[0] === 'run' ? forkWorker() : undefined });
