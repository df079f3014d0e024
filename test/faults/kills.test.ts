import { rmSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BLOWS, launch } from './launch';
import { checkSurvival, copyOf, rehearse } from './survive';
import { enlargedSample, ROWS, SAMPLES } from './workspace';

const IS_FULL = process.env.MODE === 'full';
const MOMENTS = IS_FULL ? 200 : 5;
const AT_ONCE = 8;
const PHASE_TURNS = ['commit', 'rows', 'commit', 'rows', 'end', 'commit', 'rows', 'start', 'commit', 'rows', 'end'];

const exactly = (call) => `^${call.replaceAll('.', '\\.')}$`;

async function rehearseAll() {
  const [usual, large] = [enlargedSample(), enlargedSample({ isLarge: true })];
  const names = IS_FULL ? ['wf_notes', 'wf_file', ...SAMPLES] : ['wf_notes', SAMPLES[0]];
  return Promise.all([...names.map((name) => rehearse(usual, name)), rehearse(large, 'wf_notes')]);
}

/** At every fourth moment the worker runs on, so that the kill may land inside a call, such as SQLite's commit. */
function chooseKills(rehearsals) {
  return fc.sample(fc.noBias(fc.nat()), { seed: 9, numRuns: MOMENTS }).flatMap((chance, index) => {
    const rehearsal = rehearsals[index % rehearsals.length];
    const phase = PHASE_TURNS[index % PHASE_TURNS.length];
    const call = rehearsal.moments[phase][chance % rehearsal.moments[phase].length];
    const waitMs = index % 4 === 3 ? 0 : undefined;
    return ['worker', 'every process'].map((victim) => ({ rehearsal, phase, call, victim, waitMs }));
  });
}

test.skipIf(process.platform === 'win32')(
  `a run survives a kill of its worker, and of every process, at ${MOMENTS} moments`,
  { timeout: 3_600_000 },
  async () => {
    const kills = chooseKills(await rehearseAll());
    const [tally, failures] = [{ kills: kills.length, landed: 0 }, []];
    const count = (name) => Object.assign(tally, { [name]: (tally[name] ?? 0) + 1 });

    async function attempt({ rehearsal, phase, call, victim, waitMs }) {
      const root = copyOf(rehearsal.template);
      const moment = exactly(call);
      const broken = await launch(root, rehearsal.name, { moment, waitMs, blow: BLOWS[victim] });
      const { done, run, keptKeys } = await checkSurvival(rehearsal, root, broken);
      rmSync(root, { recursive: true });
      if (!broken.worker || run?.status === 'succeeded') return;
      expect(run?.status ?? 'failed').toBe('failed');
      for (const name of ['landed', `in ${phase}`, `committed ${done}`]) count(name);
      if (keptKeys.length) count('kept a staged file');
    }

    await Promise.all(
      Array.from({ length: AT_ONCE }, async () => {
        for (let kill = kills.shift(); kill; kill = kills.shift()) {
          const label = `${kill.rehearsal.name}, ${kill.victim}, at ${kill.call}`;
          if (IS_FULL && kills.length % 50 === 0) console.log(`${kills.length} kills to go, ${failures.length} failed`);
          await attempt(kill).catch((error) => failures.push(`${label}: ${error.stack.slice(0, 700)}`));
        }
      }),
    );

    if (IS_FULL) console.log(tally);
    expect(failures).toEqual([]);
    expect(tally.landed).toBeGreaterThan(tally.kills / 4);
  },
);

test.skipIf(process.platform === 'win32')(
  'a kill between the steps of a commit is made good, or else keeps the rows until the session succeeds',
  { timeout: 3_600_000 },
  async () => {
    const rehearsal = await rehearse(enlargedSample(), 'wf_notes');
    const calls = rehearsal.moments.commit.filter(
      (call) => IS_FULL || /renameSync|UPDATE commit_steps SET #1$/.test(call),
    );
    const outcomes = await Promise.all(
      calls.map(async (call) => {
        const root = copyOf(rehearsal.template);
        const broken = await launch(root, 'wf_notes', { moment: exactly(call), blow: BLOWS['every process'] });
        return checkSurvival(rehearsal, root, broken);
      }),
    );
    const halves = outcomes.filter(({ done }) => done === 'part');

    if (IS_FULL) console.log(outcomes.map(({ done }, index) => `${calls[index]}: ${done}`));
    expect(outcomes[calls.findIndex((call) => call.includes('renameSync'))].done).toBe('all');
    expect(halves.map(({ keptKeys }) => keptKeys.length)).toEqual([ROWS + 1]);
  },
);
