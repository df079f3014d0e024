import { cpSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { portside } from '../support/cli';
import { startServing } from '../support/serve';
import { args, executablePath } from './browser';
import { Workbench } from './pages/workbench';

/** Gives a test a fresh copy of the sample, in `root`. */
export const withSample = base.extend({
  sample: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const directory = mkdtempSync(join(tmpdir(), 'portside-sample-'));
      expect(portside(['init', '--sample', '-w', directory])).toMatchObject({ status: 0 });
      await use(directory);
      rmSync(directory, { recursive: true });
    },
    { scope: 'worker' },
  ],
  root: async ({ sample }, use) => {
    const directory = realpathSync(mkdtempSync(join(tmpdir(), 'portside-ui-')));
    const root = join(directory, 'sample');
    cpSync(sample, root, { recursive: true });
    await use(root);
    rmSync(directory, { recursive: true, force: true, maxRetries: 5 });
  },
});

/** Serves the sample to Chromium. Any console error or CSP violation fails the test. */
export const test = withSample.extend({
  launchOptions: [{ executablePath, args }, { scope: 'worker' }],
  server: async ({ root }, use) => {
    const server = await startServing(root, { env: { XDG_CONFIG_HOME: join(root, '..', 'settings') } });
    await use(server);
    await server.stop();
  },
  bench: async ({ page, server, root }, use) => {
    const bench = new Workbench(page, root);
    await bench.watchForFaults();
    await page.goto(server.url);
    await use(bench);
    expect(bench.faults).toEqual([]);
  },
});

/** Each file of journeys starts with this. The global setup says why they are skipped. */
export const needsBrowser = () => test.skip(!executablePath);

export { expect };
