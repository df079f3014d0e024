import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep, win32 } from 'node:path';
import { PortsideError } from '../model/error';
import { expand, type Parameters } from '../model/parameters';
import type { Connection, DirectoryRole } from '../model/settings';

export interface RunConnection extends Connection {
  /** Its URL is the user's own for this run, and not the workspace's. */
  isGiven?: boolean;
  /** One that was given with the URL. It is never stored or logged. */
  password?: string;
}

/** Where a run finds its files and databases. Every path is absolute. */
export interface Places {
  root: string;
  /** Where Custom code and procedures lie, if not under `root`. */
  codeRoot?: string;
  /** The workspace's directory for each kind of file. */
  directories: Record<DirectoryRole, string>;
  /** Directories given for this run, which replace the directory of every such file. */
  replaced: Partial<Record<DirectoryRole, string>>;
  connections: RunConnection[];
  /** Files that the user named for this run. */
  allowed: string[];
  /** Files that the user named as sources. */
  readable?: string[];
  /** The user has agreed to shell commands, Custom code and paths elsewhere. */
  trusted: boolean;
}

export const STATE_DIRECTORY = '.portside';

/** The folders in the state directory that `$PMTempDir` and its like stand for. Portside keeps nothing of its own there. */
export const SERVICE_FOLDERS = {
  SessionLog: 'SessLogs',
  WorkflowLog: 'WorkflowLogs',
  Cache: 'Cache',
  Temp: 'Temp',
  Storage: 'Storage',
  ExtProc: 'ExtProc',
};

/** A name as part of a file's name, the same on every file system. */
export const fileNamePart = (name: string): string =>
  name.toUpperCase().replace(/[^A-Z0-9_-]/gu, (character) => `%${character.codePointAt(0)?.toString(16)}`);

/** Follows links as far as the path exists. */
export function realPath(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
}

export function isInside(directory: string, path: string): boolean {
  const steps = relative(realPath(directory), realPath(path));
  return steps.split(sep)[0] !== '..' && !isAbsolute(steps);
}

export function requireTrust(places: Places, what: string): void {
  if (places.trusted) return;
  throw new PortsideError('untrusted', `${what} needs your consent. If you trust this workspace, run with --trust.`);
}

/** Refuses a path outside the workspace and the places that the user gave, unless the workspace is trusted. */
export function permitted(places: Places, path: string): string {
  const open = [places.root, ...Object.values(places.replaced), ...places.allowed];
  if (!open.some((place) => isInside(place, path))) requireTrust(places, `${path} is outside the workspace, and`);
  return path;
}

const isInServiceFolder = (root: string, path: string): boolean =>
  Object.values(SERVICE_FOLDERS).some((folder) => isInside(join(root, STATE_DIRECTORY, folder), path));

/** The workspace's settings and objects, and hidden places such as `.git`, which can name commands to run. */
function steers(root: string, path: string): boolean {
  const steps = relative(realPath(root), realPath(path)).split(sep);
  const isServed =
    steps.length > 2 && steps[0] === STATE_DIRECTORY && Object.values(SERVICE_FOLDERS).includes(steps[1]);
  const [first, ...rest] = isServed ? steps.slice(1) : steps;
  const isHidden = [first, ...rest.slice(0, -1)].some((step) => step.startsWith('.'));
  return first !== '..' && (isHidden || /^(Folders|portside\.yaml)$/i.test(first));
}

/** As `permitted`, for a file that is to be written or removed. */
export function changeable(places: Places, path: string): string {
  if (!Object.values(places.replaced).includes(dirname(path)) && steers(places.root, path))
    requireTrust(places, `${path} is among the workspace's own files, and changing it`);
  return permitted(places, path);
}

/** Whether a path holds although its directory has yet to be made, so that a source finds what a target has written. */
function awaitsDirectory({ root, directories }: Places, role: DirectoryRole, path: string): boolean {
  if (role === 'target') return [root, ...Object.values(directories)].some((place) => isInside(place, path));
  const isOutput = isInServiceFolder(root, path) || isInside(directories.target, path);
  return role === 'source' && isOutput && !existsSync(join(directories.source, basename(path)));
}

/**
 * The path of a file that a session or workflow names. A directory that does not exist here, as most in an export
 * do not, stands for the workspace's own, but for one that a variable such as `$PMTempDir` puts in the workspace.
 */
export function locate(
  places: Places,
  role: DirectoryRole,
  { directory, file }: { directory: string; file: string },
  parameters: Parameters,
): string {
  const parts = [directory, file].map((part) => expand(part, parameters).trim().replaceAll('\\', '/'));
  const named = win32.isAbsolute(parts[1]) || !parts[0] ? parts[1] : parts.join('/');
  const name = win32.basename(named);
  if (!name || name === '..') throw new PortsideError('file-name', `"${named}" does not name a file.`);
  const replaced = places.replaced[role];
  if (replaced) return permitted(places, join(replaced, name));
  const path = resolve(places.root, named);
  if (role === 'source' && places.readable?.includes(path)) return path;
  const own = [...Object.values(places.directories), ...Object.values(places.replaced)];
  // A device such as /dev/null cannot be replaced by a staged file, and would lose the rows.
  const isHere =
    named.includes('/') && !named.startsWith('/dev/') && (own.includes(dirname(path)) || existsSync(dirname(path)));
  const isToCome = !isHere && isAbsolute(named) && awaitsDirectory(places, role, path);
  const check = role === 'target' || role === 'reject' ? changeable : permitted;
  return check(places, isHere || isToCome ? path : join(places.directories[role], name));
}
