import { produce } from 'immer';
import { withDoors } from '../../engine/editing/derived-ports';
import { type Flow, isMapplet } from '../../engine/editing/diagram';
import { followInstance, followMappingVariable, type Runners } from '../../engine/editing/follow-instance';
import { type Named, namesOf, renamedIn } from '../../engine/editing/names';
import { followPort, type PortRename, portRename, type Use } from '../../engine/editing/rename-object';
import type { TestChange } from '../../engine/model/mapping-test';
import type { ObjectId } from '../../engine/model/repository';
import { groupBy } from '../parts/group-by';
import { documentOf, loadDocument } from '../state/documents';
import type { Followers, ObjectChange } from '../state/edits';
import type { Bench } from '../state/store';
import { keyOf } from '../state/tabs';

const ofKind = (uses: Use[], kind: ObjectId['kind']): ObjectId[] =>
  uses.map(({ id }) => id).filter((id) => id.kind === kind);

/** The places where some objects are used, directly or through a shortcut. Their documents are loaded. */
async function loadUses(bench: Bench, ids: ObjectId[]): Promise<Use[]> {
  const direct = (await Promise.all(ids.map((id) => bench.host.whereUsed(id)))).flatMap(({ uses }) => uses);
  await Promise.all(direct.map(({ id }) => loadDocument(bench, id)));
  const shortcuts = ofKind(direct, 'shortcut');
  return shortcuts.length ? [...direct, ...(await loadUses(bench, shortcuts))] : direct;
}

/** Changes the object of each use in place, and gives the documents that differ then. */
function changesOf<T extends Use>(bench: Bench, uses: T[], change: (object: never, use: T) => void): ObjectChange[] {
  return [...groupBy(uses, ({ id }) => keyOf(id)).values()].flatMap((own) => {
    const before = documentOf(bench, own[0].id)?.content;
    const content = produce(before, (draft) => {
      for (const use of own) if (draft) change(draft.object as never, use);
    });
    return content === before ? [] : { id: own[0].id, content };
  });
}

/** The mapping itself, or each place where a mapping has the mapplet, with what its instances' names start with there. */
async function holdersOf(bench: Bench, id: ObjectId): Promise<{ mapping: ObjectId; prefix: string }[]> {
  if (id.kind === 'mapping') return [{ mapping: id, prefix: '' }];
  const uses = await loadUses(bench, [id]);
  return uses.flatMap((use) => (use.id.kind === 'mapping' ? { mapping: use.id, prefix: `${use.instance}.` } : []));
}

/** Asks once for each mapping, since a test can take only one change. */
async function testsOf<T extends { mapping: ObjectId }>(
  all: T[],
  ask: (mapping: ObjectId, own: T[]) => Promise<TestChange[]>,
): Promise<TestChange[]> {
  const groups = [...groupBy(all, ({ mapping }) => keyOf(mapping)).values()];
  return (await Promise.all(groups.map((own) => ask(own[0].mapping, own)))).flat();
}

/** The sessions, worklets and workflows that run a mapping. */
async function runnersOf(bench: Bench, mapping: ObjectId): Promise<(Use & Runners)[]> {
  const uses = await loadUses(bench, [mapping]);
  const sessions = ofKind(uses, 'session');
  const names = { mappings: namesOf([mapping, ...ofKind(uses, 'shortcut')]), sessions: namesOf(sessions) };
  const all = [...uses, ...(await loadUses(bench, sessions))];
  return all.filter((use) => use.id.kind !== 'shortcut').map((use) => ({ ...use, ...names }));
}

/** Sessions' settings and tests follow an instance of a mapping or a mapplet. */
export async function instanceFollowers(bench: Bench, id: ObjectId, from: string, to: string): Promise<Followers> {
  const holders = await holdersOf(bench, id);
  const renames = await Promise.all(
    holders.map(async ({ mapping, prefix }) =>
      (await runnersOf(bench, mapping)).map((use) => ({ ...use, from: prefix + from, to: prefix + to })),
    ),
  );
  return {
    changes: () => changesOf(bench, renames.flat(), followInstance),
    tests: await testsOf(holders, (mapping, own) =>
      bench.host.followInstanceInTests(
        mapping,
        own.map(({ prefix }) => [prefix + from, prefix + to]),
      ),
    ),
  };
}

/** Sessions and tests follow a mapping's parameter or variable. */
export async function variableFollowers(
  bench: Bench,
  id: ObjectId<'mapping'>,
  from: string,
  to: string,
): Promise<Followers> {
  const renames = (await runnersOf(bench, id)).map((use) => ({ ...use, from, to }));
  return {
    changes: () => changesOf(bench, renames, followMappingVariable),
    tests: await bench.host.followVariableInTests(id, from, to),
  };
}

/** Tests follow the ports of some instances, each given with the mapping or mapplet that holds it. */
async function portTests(bench: Bench, renames: (PortRename & { holder: ObjectId })[]): Promise<TestChange[]> {
  const placed = await Promise.all(
    renames.map(async ({ holder, ...rename }) =>
      (await holdersOf(bench, holder)).map(({ mapping, prefix }) => ({
        ...rename,
        mapping,
        instance: prefix + rename.instance,
      })),
    ),
  );
  return testsOf(placed.flat(), (mapping, own) => bench.host.followPortsInTests(mapping, own));
}

/** Other mappings' links and tests follow the ports or columns of a definition. `after` has them in the same order. */
export async function portFollowers(bench: Bench, id: ObjectId, before: Named[], after: Named[]): Promise<Followers> {
  const names = renamedIn(before, after);
  const uses = (await loadUses(bench, [id])).filter((use) => use.id.kind.startsWith('mapp'));
  const renames = uses.flatMap(({ id: holder, instance = '' }) => {
    const flow = documentOf(bench, holder)?.content?.object as Flow | undefined;
    const rename = flow && portRename(flow, id, instance, names);
    return rename ? { ...rename, holder } : [];
  });
  return {
    changes: () =>
      changesOf(bench, uses, (flow: Flow, { instance = '' }) => followPort(flow, id.kind, instance, new Map(names))),
    tests: await portTests(bench, renames),
  };
}

/** Tests follow the ports of a flow's own transformations, and the links to a mapplet those that it shows. */
export async function ownPortFollowers(bench: Bench, holder: ObjectId, before: Flow, after: Flow): Promise<Followers> {
  const renames = before.transformations
    .map(({ name, ports }, index) => ({
      holder,
      instance: name,
      names: renamedIn(ports, after.transformations[index].ports),
    }))
    .filter(({ names }) => names.length);
  const shown =
    isMapplet(before) && isMapplet(after) && (await portFollowers(bench, holder, withDoors(before).ports, after.ports));
  return { changes: shown ? shown.changes : () => [], tests: await portTests(bench, renames) };
}
