import { PortsideError } from '../model/error';
import type { Mapping, Mapplet } from '../model/mapping';
import {
  byName,
  type Found,
  type ObjectId,
  type ObjectKind,
  type ObjectOf,
  type Repository,
  sameName,
} from '../model/repository';
import type { Transformation } from '../model/transformation';
import { describeId, idKey } from '../workspace/object-id';
import { type Reference, referencesIn, resolver } from './references';

/** A place where an object is used. */
export interface Use {
  id: ObjectId;
  instance?: string;
}

interface User extends Found<ObjectKind> {
  /** They belong to `object`, which is a copy. */
  references: Reference[];
}

const isDefinition = ({ kind }: ObjectId): boolean => kind === 'source' || kind === 'target';

/** A Lookup names a table and no object. It stands for the folder's definition of that table, if there is just one. */
function lookupsOf({ id, object }: Found<ObjectKind>, wanted: ObjectId, all: ObjectId[]): Reference[] {
  const isNamesake = (other: ObjectId): boolean =>
    isDefinition(other) && sameName(other.folder, id.folder) && sameName(other.name, wanted.name);
  if (!isNamesake(wanted) || all.filter(isNamesake).length > 1) return [];
  const own = id.kind === 'transformation' ? [object as Transformation] : [];
  return ('transformations' in object ? object.transformations : own).flatMap((lookup) =>
    lookup.type === 'lookup' && sameName(lookup.table, wanted.name)
      ? { ...wanted, instance: lookup.name, redirect: ({ name }) => Object.assign(lookup, { table: name }) }
      : [],
  );
}

function usersOf(repository: Repository, wanted: ObjectId): { users: User[]; unreadable: ObjectId[] } {
  const resolve = resolver(repository);
  const all = repository.list();
  const users: User[] = [];
  const unreadable: ObjectId[] = [];
  const referencesTo = (found: Found<ObjectKind>): Reference[] => [
    ...referencesIn(found.id, found.object).filter((reference) => {
      const meant = sameName(reference.name, wanted.name) && resolve(reference);
      return meant && idKey(meant) === idKey(wanted);
    }),
    ...lookupsOf(found, wanted, all),
  ];
  for (const id of all.filter(({ kind, folder }) => kind === 'shortcut' || sameName(folder, wanted.folder))) {
    try {
      const shared = repository.get(id) as ObjectOf<ObjectKind>;
      if (!referencesTo({ id, object: shared }).length) continue;
      const object = structuredClone(shared);
      users.push({ id, object, references: referencesTo({ id, object }) });
    } catch (error) {
      if (!(error instanceof PortsideError)) throw error;
      unreadable.push(id);
    }
  }
  return { users, unreadable };
}

/** `unreadable` are the objects that may use it too. */
export function whereUsed(repository: Repository, wanted: ObjectId): { uses: Use[]; unreadable: ObjectId[] } {
  const { users, unreadable } = usersOf(repository, wanted);
  const uses = users.flatMap(({ id, references }) =>
    [...new Set(references.map(({ instance }) => instance))].map((instance) => ({ id, instance })),
  );
  return { uses, unreadable };
}

/** The object under its new id, and then each object that used it, changed to follow. It writes nothing. */
export function renameObject(repository: Repository, from: ObjectId, to: ObjectId): Found<ObjectKind>[] {
  const isTaken = idKey(from) !== idKey(to) && repository.list().some((id) => idKey(id) === idKey(to));
  if (isTaken) throw new PortsideError('name-taken', `There is already a ${describeId(to)}. Choose another name.`);
  const original = repository.get(from);
  if (!original) throw new PortsideError('unknown-object', `There is no ${describeId(from)}.`);
  const { users } = usersOf(repository, from);
  for (const reference of users.flatMap(({ references }) => references)) reference.redirect(to);
  const isItself = ({ id }: User): boolean => idKey(id) === idKey(from);
  const object = { ...(users.find(isItself)?.object ?? original), name: to.name };
  if ('database' in object) object.database = to.database ?? '';
  return [{ id: to, object }, ...users.filter((user) => !isItself(user)).map(({ id, object }) => ({ id, object }))];
}

/** Makes a mapping's links follow the ports of an instance's definition. `names` has the new by the old in upper case. */
export function followPort(
  { instances, links }: Mapping | Mapplet,
  kind: ObjectKind,
  instance: string,
  names: ReadonlyMap<string, string>,
): void {
  if (!instances.some((each) => each.kind === kind && each.name === instance)) return;
  const renamed = (port: string): string => names.get(port.toUpperCase()) ?? port;
  for (const link of links) {
    if (kind !== 'target' && sameName(link.from, instance)) link.output = renamed(link.output);
    if (kind !== 'source' && sameName(link.to, instance)) link.input = renamed(link.input);
  }
}

/** Renamed ports of one instance, as a mapping test knows it. */
export interface PortRename {
  instance: string;
  /** The table's name, where that can stand for the instance. */
  table?: string;
  /** The part of a test in which the instance's name means another instance. */
  except?: 'given' | 'expect';
  /** The new by the old in upper case. */
  names: [string, string][];
}

/** Undefined where the use is a Lookup's, whose ports are its own. */
export function portRename(
  { instances }: Mapping | Mapplet,
  { kind, name }: ObjectId,
  instance: string,
  names: PortRename['names'],
): PortRename | undefined {
  if (!instances.some((each) => each.kind === kind && each.name === instance)) return undefined;
  const hasTwin =
    kind === 'target' && instances.some((each) => each.kind === 'source' && sameName(each.name, instance));
  const isTable = (kind === 'source' || kind === 'target') && !byName(instances, name);
  return {
    instance,
    names,
    table: isTable ? name : undefined,
    except: kind === 'source' ? 'expect' : hasTwin ? 'given' : undefined,
  };
}
