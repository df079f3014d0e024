import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';

/** The shell starts a page sooner, having no browser's window to draw around it. */
const NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];

const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
  'C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe',
];

const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((place) => NAMES.map((name) => join(place, name)));

const named = process.env.PORTSIDE_CHROMIUM;

export const executablePath = (named ? [named] : [...onPath, chromium.executablePath(), ...USUAL_PLACES]).find(
  existsSync,
);

export const NO_BROWSER = 'there is no Chromium. Run `npx playwright install chromium`, or set PORTSIDE_CHROMIUM.';

/** The browser reaches nothing but the test's own server. */
export const args = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];
