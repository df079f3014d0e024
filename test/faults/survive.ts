import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { listRuns } from '../../src/engine/host/run-history';
import { isAlive } from '../support/is-alive';
import { scratch } from '../support/scratch';
import { launch } from './launch';
import { keysIn, targetsOf, temporaryFiles } from './workspace';

export const PHASES = ['start', 'rows', 'commit', 'end'];

export function copyOf(template) {
  const root = scratch();
  cpSync(template, root, { recursive: true });
  return root;
}

const countsOf = ({ json }) =>
  json.sessions[0].targets.map(({ inserted, updated, deleted, rejected }) => [inserted, updated, deleted, rejected]);

/** Runs a workflow twice unbroken, to learn its moments and what it should leave. */
export async function rehearse(template, name) {
  const [root, trace] = [copyOf(template), join(scratch(), 'trace')];
  const before = targetsOf(root);
  const first = await launch(root, name, { trace });
  expect(first, first.stderr).toMatchObject({ status: 0 });
  const after = targetsOf(root);
  expect(after).not.toEqual(before);
  const calls = readFileSync(trace, 'utf8').trim().split('\n');
  const bounds = [
    0,
    calls.findIndex((call) => /^[1-9].* (warehouse\.db|state\.db INSERT INTO staged)/.test(call)),
    calls.findIndex((call) => /state\.db (REPLACE INTO sequences|DELETE FROM commit_steps)/.test(call)),
    calls.findLastIndex((call) => call.includes('UPDATE commit_steps')) + 1,
    calls.length,
  ];
  const moments = Object.fromEntries(PHASES.map((phase, at) => [phase, calls.slice(bounds[at], bounds[at + 1])]));
  return { template, name, before, after, moments, counts: [countsOf(first), countsOf(await launch(root, name))] };
}

/** Checks every promise about a run that was cut off, and says what it had done: `nothing`, `part` or `all`. */
export async function checkSurvival({ name, before, after, counts }, root, broken) {
  if (broken.worker) await expect.poll(() => isAlive(broken.worker), { timeout: 20_000 }).toBe(false);
  const [run] = listRuns(root);
  const left = targetsOf(root);
  expect(left.integrity).toBe('ok');
  const written = ['database', 'file'].filter((target) => before[target] !== after[target]);
  for (const target of ['database', 'file']) expect([before[target], after[target]]).toContain(left[target]);
  const done = written.filter((target) => left[target] === after[target]);

  const session = run?.sessions[0];
  expect([run?.status, session?.status]).not.toContain('running');
  if (broken.status === 0) expect(run.status).toBe('succeeded');
  if (run?.status === 'succeeded' || session?.status === 'succeeded') expect(done).toEqual(written);
  else if (done.length) expect(session.error.message).toContain('It had begun to commit');
  for (const step of session?.commit?.filter(({ state }) => state === 'done') ?? [])
    expect(done).toContain(step.location.endsWith('.db') ? 'database' : 'file');
  const kept = session?.commit?.flatMap(({ staged }) => staged ?? []) ?? [];
  if (written.length === 1 || session?.commit?.[0].state === 'done') expect(kept).toEqual([]);
  const keptKeys = kept.flatMap((path) => keysIn(readFileSync(path, 'utf8')));
  const spent = new Set([...left.tableKeys, ...left.fileKeys, ...keptKeys]);

  const next = await launch(root, name);
  expect(next, next.stderr).toMatchObject({ status: 0 });
  expect(countsOf(next)).toEqual(counts[done.length ? 1 : 0]);
  const last = targetsOf(root);
  for (const keys of ['tableKeys', 'fileKeys'])
    expect(last[keys].slice(left[keys].length).filter((key) => spent.has(key))).toEqual([]);
  expect(temporaryFiles(root)).toEqual([]);
  return { done: !done.length ? 'nothing' : done.length < written.length ? 'part' : 'all', run, keptKeys };
}
