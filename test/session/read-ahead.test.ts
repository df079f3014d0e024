import { availableParallelism } from 'node:os';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { load } from '../support/load';

const COLUMNS = 'ID integer; V string(400000); N decimal(9,2)';
const ODD_LINES = ['1,"a\n2,b,3\n",4', 'x,no number,1', '', '4,too,many,fields', '5,"é""€",-.5', '6,\0,1', '7,"open,1'];
const lines = (count) => Array.from({ length: count }, (_, id) => `${id},name ${id},${id / 4}`);

/** A running total keeps the mapping on one thread, and shows the order of its rows. */
async function outcome(S, threadsFrom, more) {
  const run = await load({
    sources: { S: { columns: COLUMNS, ...S } },
    targets: { T: { columns: `${COLUMNS}; W double`, format: {} } },
    transformations: { EXP: { type: 'expression', ports: [...COLUMNS.split('; '), 'W double = CUME(N)'] } },
    links: ['SQ_S -> EXP -> T'],
    threadsFrom,
    ...more,
  });
  const kept = ['rejected', 'altered'].map((each) => run.kept(each).map(({ id, ...row }) => row));
  expect(run.log.includes('Another thread reads S ahead.')).toBe(threadsFrom === 0);
  const error = run.error && { ...run.error, message: run.error.message.replaceAll(run.root, '') };
  const emptyRows = /passed over .*/.exec(run.log)?.[0];
  return { text: run.file('TgtFiles/T.out'), kept, altered: run.altered, read: run.sources, error, emptyRows };
}

async function bothWays(S, more) {
  const alone = await outcome(S, Number.POSITIVE_INFINITY, more);
  expect(await outcome(S, 0, more)).toEqual(alone);
  return alone;
}

describe.skipIf(availableParallelism() < 2)('a thread that reads ahead gives what the session would read', () => {
  test('from a file with odd lines, quoted line breaks and a record that no slot holds', async () => {
    const odd = fc.array(fc.tuple(fc.nat(49_999), fc.constantFrom(...ODD_LINES)), { minLength: 20, maxLength: 30 });
    const samples = fc.sample(odd, { seed: 20270102, numRuns: 2 });
    for (const [index, onLoss] of ['reject', 'powercenter'].entries()) {
      const all = lines(50_000).with(777, `8,${'é'.repeat(300_000)},1`);
      for (const [at, line] of samples[index]) all[at] = line;
      const { text, kept } = await bothWays({ text: all.join(index ? '\r\n' : '\n') }, { session: { onLoss } });

      expect(text.length).toBeGreaterThan(1_000_000);
      expect(kept[0].length).toBeGreaterThan(0);
    }
  });

  test('from a list of files, some of them empty', async () => {
    const texts = ['', lines(3).join('\n'), ...Array(7).fill(''), `${lines(2).join('\n')}\nx,,\n\n`];
    const files = Object.fromEntries(texts.map((text, index) => [`SrcFiles/${index}.txt`, text]));
    const list = texts.map((_, index) => `${index}.txt`).join('\n');
    const { read, kept } = await bothWays({ text: list, settings: { fileList: true } }, { files });

    expect([read[0].read, kept[0].length]).toEqual([6, 1]);
  });

  test('up to the bytes that fail the session', async () => {
    const text = Buffer.concat([Buffer.from(lines(20_000).join('\n')), Buffer.of(10, 0xff, 10)]);
    const [alone, ahead] = [await outcome({ text }, 1e9, { fails: true }), await outcome({ text }, 0, { fails: true })];

    expect(alone.error.message).toContain('20001');
    expect([ahead.error, ahead.text]).toEqual([alone.error, undefined]);
  });
});
