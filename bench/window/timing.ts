import { expect } from '../../test/ui/fixtures';

export const ROUNDS = 7;
export const FRONT = '[role=tabpanel]:not([inert])';

/** The milliseconds from the key or click that `act` makes to the first frame with the selector, or without it. */
export async function timed(page, act, selector, isPresent = true) {
  const watch = await page.evaluateHandle(
    (wanted) => {
      let start = 0;
      const listening = new AbortController();
      for (const type of ['keydown', 'pointerdown'])
        addEventListener(type, (event) => (start ||= event.timeStamp), { capture: true, signal: listening.signal });
      const done = new Promise((resolve) => {
        function look() {
          if (!start || Boolean(document.querySelector(wanted.selector)) !== wanted.isPresent)
            return requestAnimationFrame(look);
          listening.abort();
          // A message is delivered after this frame has been painted.
          const { port1, port2 } = new MessageChannel();
          port1.onmessage = () => resolve(performance.now() - start);
          port2.postMessage('');
        }
        look();
      });
      return { done };
    },
    { selector, isPresent },
  );
  await act();
  return watch.evaluate(({ done }) => done);
}

/** Measures on a page that is loaded afresh each time, once the sample's mapping shows. */
export async function afresh({ page }, measure) {
  const times = [];
  while (times.length < ROUNDS) {
    await page.evaluate(() => localStorage.clear());
    await page.reload();
    await page.locator('.react-flow__node').first().waitFor();
    await page.waitForTimeout(1000);
    times.push(await measure());
  }
  return times;
}

/** Times the opening of an object from the palette. */
export async function opening({ page, dialog }, name) {
  await page.keyboard.press('ControlOrMeta+k');
  await dialog.getByRole('textbox').fill(name);
  return timed(page, () => page.keyboard.press('Enter'), `${FRONT}[aria-label="${name}"] .wire`);
}

export const employees = (count) =>
  `EMPNO,ENAME,JOB,SAL,DEPTNO\n${Array.from({ length: count }, (_, row) => `${row},NAME${row},CLERK,${1000 + (row % 9000)}.50,10\n`).join('')}`;

export function report(what, times, goal) {
  const sorted = times.map(Math.round).sort((a, b) => a - b);
  const median = sorted[Math.floor(sorted.length / 2)];
  console.log(`${what}: median ${median} ms, from ${sorted[0]} to ${sorted.at(-1)}; the goal is ${goal} ms`);
  expect.soft(median, what).toBeLessThan(goal);
}
