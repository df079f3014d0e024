import { existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import * as z from 'zod/mini';
import { PortsideError } from '../model/error';
import type { Layout } from '../model/layout';
import {
  type Found,
  type ObjectId,
  type ObjectKind,
  type ObjectOf,
  objectSchemas,
  type Repository,
} from '../model/repository';
import { type Settings, settingsSchema, WORKSPACE_FORMAT } from '../model/settings';
import { formatYaml, storedForm } from './format-yaml';
import {
  FOLDERS_DIRECTORY,
  fold,
  fromFileName,
  idOfFile,
  kindDirectory,
  SIDECARS,
  stemOf,
  toFileName,
} from './object-file';
import { bestMatch, describeId, idKey } from './object-id';
import { checkYaml, faultAt, firstIssue, ISSUE_OPTIONS, parseYaml, readYamlFile, type YamlFile } from './parse-yaml';
import { isInside, STATE_DIRECTORY } from './places';
import { writeFiles } from './write-files';

export const SETTINGS_FILE = 'portside.yaml';

export interface Change extends Found<ObjectKind> {
  /** The XML that the object was imported from. */
  original?: string;
  /** Its canvas positions. Without it they stay as they are. */
  layout?: Layout;
  /** The object's own file already says the same. */
  keepsFile?: boolean;
}

const KINDS = Object.keys(objectSchemas) as ObjectKind[];

export const namesIn = (directory: string): string[] =>
  statSync(directory, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(directory).sort() : [];

const sidecar = (path: string, extension: string): string => path.replace(/\.yaml$/, extension);

/** A source's database is part of its identity, and the object is the authority on it. */
const ownId = ({ folder, kind }: ObjectId, object: ObjectOf<ObjectKind>): ObjectId => ({
  folder,
  kind,
  database: 'database' in object ? object.database : '',
  name: object.name,
});

function toYaml<S extends z.ZodMiniType>(schema: S, value: z.output<S>, what: string): string {
  try {
    return formatYaml(storedForm(schema, value));
  } catch (thrown) {
    const { error } = z.safeEncode(schema, value, ISSUE_OPTIONS);
    throw error ? new PortsideError('invalid-object', `Cannot save ${what}: ${firstIssue(error).cause}`) : thrown;
  }
}

/** A line for each box, so that moving one changes one line. */
const formatLayout = (layout: Layout): string =>
  `{\n${Object.entries(layout)
    .map(([name, place]) => `  ${JSON.stringify(name)}: ${JSON.stringify(place)}`)
    .join(',\n')}\n}\n`;

function parseSettings(file: YamlFile): Settings {
  const value = parseYaml(file);
  const format = Number((value as Partial<Settings> | null)?.format);
  if (!(format > WORKSPACE_FORMAT)) return checkYaml(settingsSchema, value, file);
  throw new PortsideError(
    'newer-format',
    `${file.name} has format ${format}, and this Portside reads format ${WORKSPACE_FORMAT}. Update Portside to open it.`,
  );
}

/** The workspace's .gitignore, if it lacks the rule that keeps state out of git. */
export function ignoreState(root: string): [path: string, content: string][] {
  const path = join(root, '.gitignore');
  const rules = existsSync(path) ? readFileSync(path, 'utf8') : '';
  const rule = `${STATE_DIRECTORY}/`;
  return rules.split(/\r?\n/).includes(rule) ? [] : [[path, `${rules.replace(/[^\n]$/, '$&\n')}${rule}\n`]];
}

/** A folder of YAML files. What it returns is shared between callers, who must copy it to change it. */
export class Workspace implements Repository {
  readonly root: string;
  readonly #parsed = new Map<string, { stamp: string; value: unknown }>();

  /** Touches nothing: the folder becomes a workspace at the first save. */
  constructor(root: string) {
    this.root = resolve(root);
  }

  get exists(): boolean {
    return existsSync(join(this.root, SETTINGS_FILE));
  }

  get settings(): Settings {
    if (!this.exists) return settingsSchema.parse({ format: WORKSPACE_FORMAT });
    return this.#read(join(this.root, SETTINGS_FILE), parseSettings);
  }

  list(): ObjectId[] {
    return namesIn(join(this.root, FOLDERS_DIRECTORY))
      .flatMap((folder) => KINDS.flatMap((kind) => this.#filesIn(folder, kind)))
      .map(({ id }) => id);
  }

  get<K extends ObjectKind>(wanted: ObjectId<K>): ObjectOf<K> | undefined {
    const found = this.#locate(wanted);
    if (!found) return undefined;
    return this.#read(found.path, (file) => {
      const object = checkYaml(objectSchemas[wanted.kind as ObjectKind], parseYaml(file), file);
      const id = ownId(found.id, object);
      if (idKey(id) === idKey(found.id)) return object as ObjectOf<K>;
      throw faultAt(
        file,
        ['name'],
        `the ${describeId(id)} belongs in ${stemOf(id)}.yaml. Rename the file or the ${id.kind}.`,
      );
    });
  }

  /** Whether that very object has a file, be it readable or not. */
  has(id: ObjectId): boolean {
    return this.#locate(id, true) !== undefined;
  }

  isImported(id: ObjectId): boolean {
    return existsSync(this.pathOf(id, 'original'));
  }

  /** Where an object's file, or one of its sidecars, is or would be. */
  pathOf(id: ObjectId, part?: keyof typeof SIDECARS): string {
    const path = this.#locate(id)?.path ?? this.#newPath(id);
    return part ? sidecar(path, SIDECARS[part]) : path;
  }

  /** Saves under the object's own name. Where that is not the id's, the object is renamed, with its sidecars. */
  save<K extends ObjectKind>(id: ObjectId<K>, object: ObjectOf<K>): void {
    const next = ownId(id, object);
    const before = this.#locate({ ...id, database: id.database ?? next.database }, true);
    const isRenamed = before && idKey(before.id) !== idKey(next);
    if (isRenamed && this.#locate(next, true)) {
      throw new PortsideError('name-taken', `There is already a ${describeId(next)}. Choose another name.`);
    }
    this.saveAll([{ id: next, object }]);
    if (!isRenamed) return;
    for (const extension of Object.values(SIDECARS)) {
      const path = sidecar(before.path, extension);
      if (existsSync(path)) renameSync(path, sidecar(this.pathOf(next), extension));
    }
    rmSync(before.path);
  }

  saveSettings(settings: Settings): void {
    this.saveAll([], settings);
  }

  /** Saves all of them, or none. */
  saveAll(changes: readonly Change[], settings?: Settings): void {
    const current = this.settings;
    const files = new Map<string, string>();
    const folders = new Map<string, string>();
    const emptied: string[] = [];
    for (const { id: given, object, original, layout, keepsFile } of changes) {
      if (!folders.has(fold(given.folder))) folders.set(fold(given.folder), given.folder);
      const id = ownId({ ...given, folder: folders.get(fold(given.folder)) as string }, object);
      const path = this.#inside(this.#locate(id, true)?.path ?? this.#newPath(id));
      if (!keepsFile) files.set(path, toYaml(objectSchemas[id.kind], object, `the ${describeId(id)}`));
      if (original) files.set(sidecar(path, SIDECARS.original), original);
      const layoutPath = sidecar(path, SIDECARS.layout);
      if (layout && Object.keys(layout).length) files.set(layoutPath, formatLayout(layout));
      else if (layout) emptied.push(layoutPath);
    }
    if (settings || !this.exists) {
      files.set(join(this.root, SETTINGS_FILE), toYaml(settingsSchema, settings ?? current, SETTINGS_FILE));
    }
    writeFiles(this.exists ? files : new Map([...files, ...ignoreState(this.root)]));
    for (const path of files.keys()) this.#parsed.delete(path);
    for (const path of emptied) rmSync(path, { force: true });
  }

  remove(id: ObjectId): void {
    const path = this.#locate(id)?.path;
    if (!path) return;
    for (const extension of ['.yaml', ...Object.values(SIDECARS)]) {
      rmSync(sidecar(this.#inside(path), extension), { force: true });
    }
  }

  #inside(path: string): string {
    if (isInside(this.root, path)) return path;
    throw new PortsideError('write', `${path} is a link that leads outside the workspace. Replace it with a copy.`);
  }

  #filesIn(folder: string, kind: ObjectKind): { id: ObjectId; path: string }[] {
    const directory = join(this.root, FOLDERS_DIRECTORY, folder, kindDirectory(kind));
    return namesIn(directory).flatMap((fileName) => {
      const id = idOfFile(folder, kind, fileName);
      return id ? [{ id, path: join(directory, fileName) }] : [];
    });
  }

  #folderName(folder: string): string {
    const existing = namesIn(join(this.root, FOLDERS_DIRECTORY));
    return existing.find((name) => fold(fromFileName(name)) === fold(folder)) ?? toFileName(folder);
  }

  #newPath(id: ObjectId): string {
    return join(
      this.root,
      FOLDERS_DIRECTORY,
      this.#folderName(id.folder),
      kindDirectory(id.kind),
      `${stemOf(id)}.yaml`,
    );
  }

  #locate(id: ObjectId, exactly = false): { id: ObjectId; path: string } | undefined {
    if (!id.folder || !id.name) return undefined;
    const path = this.#newPath(id);
    if (existsSync(path)) return { id, path };
    const match = bestMatch(this.#filesIn(this.#folderName(id.folder), id.kind), id);
    return match && (!exactly || idKey(match.id) === idKey(id)) ? match : undefined;
  }

  #read<T>(path: string, parse: (file: YamlFile) => T): T {
    const { ino, size, mtimeMs, ctimeMs } = statSync(path);
    const stamp = `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
    const known = this.#parsed.get(path);
    if (known?.stamp === stamp) return known.value as T;
    const value = parse(readYamlFile(path, relative(this.root, path)));
    this.#parsed.set(path, { stamp, value });
    return value;
  }
}

function enclosingWorkspace(path: string): string | undefined {
  const parent = dirname(path);
  if (parent === path) return undefined;
  return new Workspace(parent).exists ? parent : enclosingWorkspace(parent);
}

export function openWorkspace(root: string): Workspace {
  const workspace = new Workspace(root);
  if (!workspace.exists) {
    const outer = enclosingWorkspace(workspace.root);
    const advice = outer
      ? `It lies in the workspace ${outer}: go there, or name that`
      : 'Run "portside init" there, or name another';
    throw new PortsideError(
      'no-workspace',
      `${workspace.root} is not a workspace: it has no ${SETTINGS_FILE}. ${advice} with -w.`,
    );
  }
  // Reading the settings refuses a newer format before anything else is touched.
  workspace.settings;
  return workspace;
}

/** Opens the workspace, after making it if there is none. */
export function createWorkspace(root: string): Workspace {
  const workspace = new Workspace(root);
  workspace.saveAll([]);
  return workspace;
}
