import { produce } from 'immer';
import type { SavedRename } from '../../engine/host/carry-saved';
import type { Content } from '../../engine/host/document-api';
import { PortsideError } from '../../engine/model/error';
import type { Layout } from '../../engine/model/layout';
import type { TestChange } from '../../engine/model/mapping-test';
import type { Found, ObjectId, ObjectKind, ObjectOf } from '../../engine/model/repository';
import type { Settings } from '../../engine/model/settings';
import type { KeptValues } from '../../engine/state/carry-values';
import { type Document, documentOf, loadDocument, putDocuments, saved } from './documents';
import { doStep, joinStep, redo, type Step, settlingTime, undo } from './history';
import { tellFailure } from './notices';
import type { Bench } from './store';
import { closeTab, isSame, openObject } from './tabs';

/** Changes the object and its layout in place. They are Immer drafts, and what it returns is ignored. */
export type Recipe<K extends ObjectKind> = (object: ObjectOf<K>, layout: Layout) => unknown;

/** Without content, the object is deleted. */
export interface ObjectChange extends Pick<Document, 'id' | 'content'> {
  /** What undoing it brings back, where that is more than the window holds. */
  was?: Content;
  /** The object that this one is, under a new name. */
  from?: ObjectId;
}

/** What was kept between runs, the object's tab and the Run button all follow a new name. */
function followRename(bench: Bench, from: ObjectId, to: ObjectId): void {
  const carry = (table: KeptValues, path = ({ name }: ObjectId): string[] => [name]): void =>
    void bench.host
      .carryValues(table, [from.folder, ...path(from)], [to.folder, ...path(to)])
      .catch(tellFailure(bench));
  // A session that runs outside any workflow stands in for one.
  const alone = (session: string): string[] => [session, 'session', session];
  if (['mapping', 'mapplet', 'transformation'].includes(to.kind)) carry('sequences');
  if (['mapplet', 'worklet'].includes(to.kind))
    bench.host.carrySaved({ id: to, from: from.name, to: to.name }).catch(tellFailure(bench));
  if (to.kind === 'workflow') carry('variables');
  if (to.kind === 'session') carry('variables', ({ name }) => alone(name));
  // A bare mapping's values lie under the name of a session that may also exist, and whose own they then are.
  const hasSession = ({ folder, name }: ObjectId): boolean =>
    bench.getState().catalogue.objects.some((each) => isSame(each, { folder, kind: 'session', name: `s_${name}` }));
  if (to.kind === 'mapping' && ![from, to].some(hasSession)) carry('variables', ({ name }) => alone(`s_${name}`));
  const followed = (id?: ObjectId): ObjectId | undefined => (isSame(id, from) ? to : id);
  bench.setState(({ tabs, active, runTarget }) => ({
    tabs: tabs.filter(({ id }) => !isSame(id, to)).map((tab) => (isSame(tab.id, from) ? { id: to } : tab)),
    active: followed(active),
    runTarget: followed(runTarget),
  }));
}

function apply(bench: Bench, changes: ObjectChange[], tests: TestChange[]): void {
  if (tests.length) bench.host.changeTests(tests).catch(tellFailure(bench));
  putDocuments(
    bench,
    changes.map(({ id, content }) => {
      const { versions, error } = documentOf(bench, id) as Document;
      // Any other failure may be mended by this very change.
      return { id, content, versions, isUnsaved: true, error: error?.code === 'conflict' ? error : undefined };
    }),
  );
  for (const { id, from } of changes) if (from) followRename(bench, from, id);
  for (const { id } of changes.filter(({ content }) => !content)) {
    if (isSame(bench.getState().runTarget, id)) bench.setState({ runTarget: undefined });
    if (bench.getState().tabs.some((tab) => isSame(tab.id, id))) closeTab(bench, id);
  }
  setTimeout(saved, settlingTime(), bench);
}

function stepOf(bench: Bench, changes: ObjectChange[], tests: TestChange[]): Step {
  const before = changes.map(({ id, was }) => ({
    id,
    content: was ?? documentOf(bench, id)?.content,
    from: changes.find(({ from }) => isSame(from, id))?.id,
  }));
  const testsBefore = tests.map((test) => ({ ...test, before: test.after, after: test.before }));
  return {
    ids: changes.map(({ id }) => id),
    undo: () => apply(bench, before, testsBefore),
    redo: () => apply(bench, changes, tests),
  };
}

/** Changes objects that have been loaded, and mapping tests, as one step of the history. */
export const commit = (bench: Bench, changes: ObjectChange[], tests: TestChange[] = []): void =>
  doStep(bench, stepOf(bench, changes, tests));

/** What has to change along with a renamed part of an object. The objects' changes are made from them as they then are. */
export interface Followers {
  changes(): ObjectChange[];
  tests: TestChange[];
}

/** Adds to the edit that has just been made, once its followers have been found. The next key need not wait for that. */
export function followEdit(bench: Bench, finding: Promise<Followers>): void {
  const edit = bench.getState().done.at(-1);
  finding
    .then(({ changes, tests }) => {
      const { done } = bench.getState();
      const step = stepOf(bench, changes(), tests);
      if (!edit || !done.includes(edit) || step.ids.length + tests.length === 0) return;
      (edit === done.at(-1) ? joinStep : doStep)(bench, step);
    })
    .catch(tellFailure(bench));
}

/** Takes the values of sequences along with the edit that has just renamed their owner, and back if that is undone. */
export function carrySequences(bench: Bench, from: string[], to: string[]): void {
  const carry = (a: string[], b: string[]) => (): void =>
    void bench.host.carryValues('sequences', a, b).catch(tellFailure(bench));
  joinStep(bench, { ids: [], redo: carry(from, to), undo: carry(to, from) });
}

/** The same for the edit that has just renamed a part under whose name variables are saved. */
export function carrySaved(bench: Bench, { from, to, ...holder }: SavedRename): void {
  // The host finds the holder in the files, which an earlier rename may not have reached yet.
  const carry = (a: string, b: string) => (): void =>
    void saved(bench)
      .then(() => bench.host.carrySaved({ ...holder, from: a, to: b }))
      .catch(tellFailure(bench));
  joinStep(bench, { ids: [], redo: carry(from, to), undo: carry(to, from) });
}

/** Edits an object that is loaded, and saves it. Its name and a source's database change only by a rename. */
export function editObject<K extends ObjectKind>(bench: Bench, id: ObjectId<K>, recipe: Recipe<K>): void {
  const before = documentOf(bench, id)?.content as Content<K> | undefined;
  const content = before && produce(before, (draft: Content<K>) => void recipe(draft.object, draft.layout));
  if (content !== before) commit(bench, [{ id, content }]);
}

/** Saves, creates or deletes any objects as one step, and resolves when that is on disk. */
export async function changeObjects(bench: Bench, changes: ObjectChange[], tests?: TestChange[]): Promise<void> {
  const documents = await Promise.all(changes.map(({ id }) => loadDocument(bench, id)));
  const { error } = documents.find((document) => document.error) ?? {};
  if (error) throw new PortsideError(error.code, error.message);
  commit(bench, changes, tests);
  await saved(bench);
}

/** Makes new objects as one step, and opens the last of them. It refuses a name that is taken. */
export async function createObjects(bench: Bench, objects: Found<ObjectKind>[]): Promise<void> {
  const taken = objects.find(({ id }) => bench.getState().catalogue.objects.some((each) => isSame(each, id)))?.id;
  if (taken) {
    throw new PortsideError(
      'name-taken',
      `${taken.folder} already has a ${taken.kind} ${taken.name}. Choose another name.`,
    );
  }
  const changes = objects.map(({ id, object }) => ({ id, content: { object, layout: {} } }));
  await changeObjects(bench, changes);
  openObject(bench, changes[changes.length - 1].id);
}

/** Edits portside.yaml in place, as a step of the history. */
export function editSettings(bench: Bench, recipe: (settings: Settings) => unknown): void {
  const before = bench.getState().catalogue.settings;
  const after = produce(before, (draft) => void recipe(draft));
  const put = (settings: Settings) => (): void => {
    bench.setState(({ catalogue }) => ({ catalogue: { ...catalogue, settings } }));
    bench.host.saveSettings(settings).catch(tellFailure(bench));
  };
  if (after !== before) doStep(bench, { ids: [], undo: put(before), redo: put(after) });
}

/** Brings what a step changed to the front, so that nothing is undone out of sight. */
function show(bench: Bench, step: Step | undefined): void {
  const present = step?.ids.filter((id) => documentOf(bench, id)?.content) ?? [];
  if (present.length) openObject(bench, present.find((id) => isSame(id, bench.getState().active)) ?? present[0]);
}

export const undoEdit = (bench: Bench): void => show(bench, undo(bench));
export const redoEdit = (bench: Bench): void => show(bench, redo(bench));
