import { relative, resolve } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { printableLines } from './terminal';

export interface CommonOptions {
  workspace: string;
  json?: boolean;
}

/** 0 done; 1 a task, test or comparison failed; 2 wrong usage, unreadable input or invalid objects. */
export type ExitStatus = 0 | 1 | 2;

export const absolute = (path: string): string => resolve(path);

export function wholeNumber(text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number.');
}

/** A command to suggest, on the same workspace. */
export function nextCommand({ workspace }: CommonOptions, words: string): string {
  const named = /\s/.test(workspace) ? `"${workspace}"` : workspace;
  return `portside ${words}${relative('.', workspace) && ` -w ${named}`}`;
}

/** Adds a command with the options that all of them take. */
export function addCommand(program: Command, usage: string, description: string): Command {
  return program
    .command(usage)
    .description(description)
    .option('-w, --workspace <dir>', 'the workspace', (directory) => resolve(directory), process.cwd())
    .option('--json', 'print one JSON value');
}

/** Prints a command's result: the value under `--json`, and otherwise its text. */
export function report(options: CommonOptions, value: unknown, text: () => string, status: ExitStatus = 0): void {
  const output = options.json ? JSON.stringify(value) : printableLines(text());
  if (output) process.stdout.write(`${output}\n`);
  process.exitCode = status;
}
