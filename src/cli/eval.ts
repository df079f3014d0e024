import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Command } from 'commander';
import type { Answer } from '../engine/expression/answer';
import type { Diagnostic } from '../engine/expression/contract';
import type { Timestamp } from '../engine/expression/values/timestamp';
import { PortsideError } from '../engine/model/error';
import { addCommand, type CommonOptions, report } from './command';

interface Options extends CommonOptions {
  jsonl?: boolean;
  highPrecision?: boolean;
  now?: string;
}

const SHOWN_AROUND = 60;

/** The message, and under it the line with the characters marked. */
function pointAt(text: string, { message, start, end }: Diagnostic): string {
  const before = (
    text
      .slice(Math.max(0, start - SHOWN_AROUND), start)
      .split(/[\r\n]/)
      .at(-1) ?? ''
  ).replaceAll('\t', ' ');
  const [rest] = text.slice(start, start + SHOWN_AROUND).split(/[\r\n]/);
  const marks = '^'.repeat(Math.max(1, Math.min(end - start, rest.length)));
  return `${message}\n  ${before}${rest}\n  ${' '.repeat(before.length)}${marks}`;
}

function print(text: string, result: Answer, options: Options): void {
  const { type, value, message, diagnostics } = result;
  const reasons = diagnostics?.map((diagnostic) => pointAt(text, diagnostic)) ?? (message ? [message] : []);
  for (const reason of reasons) process.stderr.write(`portside: ${reason}\n`);
  const shown = type === 'error' ? '' : `${value ?? 'NULL'}` || "''";
  report(options, result, () => shown, diagnostics ? 2 : type === 'error' ? 1 : 0);
}

async function clockOf(text: string | undefined): Promise<Timestamp | undefined> {
  if (text === undefined) return undefined;
  const { parseIso } = await import('../engine/expression/values/timestamp');
  const now = parseIso(text);
  if ('message' in now) throw new PortsideError('usage', `--now: ${now.message}`);
  return now;
}

async function run(text: string | undefined, options: Options, { args }: Command): Promise<void> {
  if (text !== undefined && /^--[\w-]+(?:=.*)?$/.test(text))
    throw new PortsideError('usage', `eval has no option ${text}.`);
  if (args.length > 1 || (text === undefined) !== Boolean(options.jsonl)) {
    throw new PortsideError(
      'usage',
      'Give either one expression, in quotes, or --jsonl to read them from standard input.',
    );
  }
  const { answer, answerLine } = await import('../engine/expression/answer');
  const now = await clockOf(options.now);
  const { highPrecision = false } = options;
  if (text !== undefined) return print(text, answer(text, highPrecision, now), options);
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Number.POSITIVE_INFINITY })) {
    if (line.trim() === '') continue;
    const output = `${JSON.stringify(answerLine(line, highPrecision, now))}\n`;
    if (!process.stdout.write(output)) await once(process.stdout, 'drain');
  }
}

export function addEval(program: Command): void {
  addCommand(program, 'eval [expression]', "compute an expression by PowerCenter's rules")
    .option('--jsonl', 'read {"expr", "highPrecision"} lines, and write a {"type", "value"} line for each')
    .option('--high-precision', 'keep decimals exact to 28 digits')
    .option('--now <time>', "a fixed clock: 'YYYY-MM-DD HH:MM:SS'")
    // An expression may start with a minus sign.
    .allowUnknownOption()
    .allowExcessArguments()
    .action(run);
}
