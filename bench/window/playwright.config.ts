// Times the built window through `serve`. Usage: npm run bench:window [-- designer|workflows|data]
import { defineConfig } from '@playwright/test';
import journeys from '../../playwright.config';

export default defineConfig({
  ...journeys,
  testDir: '.',
  fullyParallel: false,
  workers: 1,
  globalSetup: '../../test/ui/global-setup.ts',
  outputDir: '../../test-results',
  timeout: 600_000,
  expect: { timeout: 60_000 },
});
