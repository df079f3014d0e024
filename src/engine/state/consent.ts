import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { digest } from '../model/digest';
import { realPath } from '../workspace/places';
import { userSettingsPath } from './user-settings';

function consentPath(root: string, kind = 'trusted'): string {
  return userSettingsPath(kind, digest(realPath(root)));
}

export const hasConsent = (root: string): boolean => existsSync(consentPath(root));

/** Gives or takes back the lasting form of `--trust`, for the workspace in this folder. */
export function setConsent(root: string, given: boolean): void {
  const path = consentPath(root);
  if (given) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, `${root}\n`);
  } else rmSync(path, { force: true });
}

/** The files outside the workspace that the user has named for it: to read, or as a database to read and write. */
export function namedFiles(root: string, use: 'read' | 'write'): string[] {
  const path = consentPath(root, use);
  return existsSync(path)
    ? readFileSync(path, 'utf8')
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line))
    : [];
}

export function nameFile(root: string, use: 'read' | 'write', file: string): void {
  if (namedFiles(root, use).includes(file)) return;
  const path = consentPath(root, use);
  mkdirSync(dirname(path), { recursive: true });
  appendFileSync(path, `${JSON.stringify(file)}\n`);
}
