import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { splitPassword } from '../model/connection-url';
import { PortsideError } from '../model/error';
import { byName } from '../model/repository';
import type { RunRequest } from '../model/run-summary';
import type { Settings } from '../model/settings';
import { hasConsent, namedFiles } from '../state/consent';
import { type Places, SERVICE_FOLDERS, STATE_DIRECTORY } from '../workspace/places';

export function runPlaces(root: string, settings: Settings, request: Omit<RunRequest, 'name'>): Places {
  const given = { source: request.sourceDir, target: request.targetDir, reject: request.rejectDir };
  const replaced = Object.entries(given).filter((entry): entry is [string, string] => Boolean(entry[1]));
  for (const [role, path] of replaced) {
    // The directories that a run writes to are made when they are needed.
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? role !== 'source') continue;
    throw new PortsideError('usage', `--${role}-dir ${path} is not a directory.`);
  }
  const connections = Object.entries(request.connections ?? {}).map(([name, url]) => ({
    ...(byName(settings.connections, name) ?? { name, databaseType: '', passwordVariable: '' }),
    ...splitPassword(url),
    isGiven: true,
  }));
  const directories = Object.entries(settings.directories).map(([role, path]) => [role, resolve(root, path)]);
  return {
    root,
    directories: Object.fromEntries(directories),
    replaced: Object.fromEntries(replaced),
    connections: [...connections, ...settings.connections.filter(({ name }) => !byName(connections, name))],
    allowed: [...connections.flatMap(({ url }) => /^sqlite:(.+)/s.exec(url)?.[1] ?? []), ...namedFiles(root, 'write')],
    readable: namedFiles(root, 'read'),
    trusted: Boolean(request.trust) || hasConsent(root),
  };
}

/** PowerCenter's directories. `isGiven` marks one that the run replaces, and that nothing else may then set. */
export function serviceDirectories({
  root,
  directories,
  replaced,
}: Places): { name: string; path: string; isGiven: boolean }[] {
  const roles = { SourceFile: 'source', LookupFile: 'source', TargetFile: 'target', BadFile: 'reject' } as const;
  return [
    ['Root', root],
    ...Object.entries(roles).map(([name, role]) => [name, replaced[role] ?? directories[role], replaced[role]]),
    ...Object.entries(SERVICE_FOLDERS).map(([name, folder]) => [name, join(root, STATE_DIRECTORY, folder)]),
  ].map(([name, path, given]) => ({ name: `$PM${name}Dir`, path: path as string, isGiven: Boolean(given) }));
}
