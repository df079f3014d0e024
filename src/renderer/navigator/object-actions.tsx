import { type ReactNode, useState } from 'react';
import type { Use } from '../../engine/editing/rename-object';
import type { Content } from '../../engine/host/document-api';
import { counted } from '../../engine/model/counted';
import { PortsideError } from '../../engine/model/error';
import { freeName, nameFault } from '../../engine/model/names';
import type { ObjectId } from '../../engine/model/repository';
import { FormDialog } from '../form/form-dialog';
import { TextInput } from '../form/inputs';
import { FormRow } from '../form/property-form';
import { closeThen, Dialog } from '../parts/dialog';
import { useBench, useBenchState } from '../state/context';
import { loadDocument, saved } from '../state/documents';
import { changeObjects } from '../state/edits';
import { tellFailure } from '../state/notices';
import type { Bench } from '../state/store';
import { openObject } from '../state/tabs';
import { loadedValue, useLoad } from '../state/use-load';
import { namesInFolder } from './folders';
import { kinds } from './kinds';

/** An object with all that lies beside it. */
async function wholeOf(bench: Bench, id: ObjectId): Promise<Content> {
  await saved(bench);
  const { content, error } = await loadDocument(bench, id);
  if (!content) throw new PortsideError('invalid-file', error?.message ?? `${id.name} is not in the workspace.`);
  return { ...content, original: await bench.host.readOriginal(id) };
}

async function rename(bench: Bench, from: ObjectId, to: ObjectId): Promise<void> {
  const whole = await wholeOf(bench, from);
  const [renamed, ...users] = await bench.host.planRename(from, to);
  const followed = await Promise.all(
    users.map(async ({ id, object }) => ({
      id,
      content: { layout: (await loadDocument(bench, id)).content?.layout ?? {}, object },
    })),
  );
  const changes = [
    { id: to, content: { ...whole, object: renamed.object }, from },
    { id: from, was: whole },
    ...followed,
  ];
  await changeObjects(bench, changes, await bench.host.followObjectInTests(from, to.name));
}

async function duplicate(bench: Bench, from: ObjectId, to: ObjectId): Promise<void> {
  const whole = await wholeOf(bench, from);
  const own = { name: to.name, ...('database' in whole.object && { database: to.database ?? '' }) };
  await changeObjects(bench, [{ id: to, content: { ...whole, object: { ...whole.object, ...own } } }]);
  openObject(bench, to);
}

const Unreadable = ({ ids }: { ids: ObjectId[] }): ReactNode =>
  ids.length > 0 && (
    <p className="warning">These cannot be read, and may use it too: {ids.map(({ name }) => name).join(', ')}.</p>
  );

function NameDialog({ id, isCopy }: { id: ObjectId; isCopy: boolean }): ReactNode {
  const bench = useBench();
  const { objects } = useBenchState(({ catalogue }) => catalogue);
  const [database, setDatabase] = useState(id.database ?? '');
  const taken = namesInFolder(
    objects.filter((other) => (other.database ?? '').toUpperCase() === database.toUpperCase()),
    id.folder,
    id.kind,
  );
  const [name, setName] = useState(isCopy ? freeName(id.name, taken) : id.name);
  const usage = loadedValue(useLoad(async () => (isCopy ? undefined : bench.host.whereUsed(id)), []));
  const to = { ...id, name, database: database || undefined };
  const isUnchanged = !isCopy && name === id.name && database === (id.database ?? '');
  const action = isCopy ? 'Duplicate' : 'Rename';
  return (
    <FormDialog
      title={`${action} ${id.name}`}
      action={action}
      fault={isUnchanged ? undefined : nameFault(name, taken)}
      onSubmit={() => isUnchanged || (isCopy ? duplicate : rename)(bench, id, to)}
    >
      <FormRow label="Name">
        <TextInput label="Name" value={name} onChange={setName} />
      </FormRow>
      {id.kind === 'source' && (
        <FormRow label="Database name">
          <TextInput label="Database name" value={database} onChange={setDatabase} />
        </FormRow>
      )}
      {usage && usage.uses.length > 0 && (
        <p className="muted">{counted(usage.uses.length, 'reference')} will follow.</p>
      )}
      {(id.kind === 'source' || id.kind === 'target') && (
        <p className="muted">Its table or file goes by this name too, unless a mapping or a session names another.</p>
      )}
      {usage && <Unreadable ids={usage.unreadable} />}
    </FormDialog>
  );
}

function Uses({ uses }: { uses: Use[] }): ReactNode {
  const bench = useBench();
  return (
    <ul aria-label="Uses">
      {uses.map(({ id, instance }, index) => (
        <li key={index}>
          <button
            type="button"
            className="link"
            onClick={({ currentTarget }) =>
              closeThen(currentTarget, () => openObject(bench, id, instance ? { instance } : undefined))
            }
          >
            {id.name}
          </button>{' '}
          <small>
            {kinds[id.kind].label} in {id.folder}
            {instance && `, at ${instance}`}
          </small>
        </li>
      ))}
    </ul>
  );
}

export const showRename = (bench: Bench, id: ObjectId): void =>
  bench.setState({ dialog: <NameDialog id={id} isCopy={false} /> });

export const showDuplicate = (bench: Bench, id: ObjectId): void =>
  bench.setState({ dialog: <NameDialog id={id} isCopy /> });

export async function showUses(bench: Bench, id: ObjectId): Promise<void> {
  await saved(bench);
  const { uses, unreadable } = await bench.host.whereUsed(id);
  bench.setState({
    dialog: (
      <Dialog title={`Where ${id.name} is used`}>
        {uses.length ? <Uses uses={uses} /> : <p>Nothing in this workspace uses it.</p>}
        <Unreadable ids={unreadable} />
      </Dialog>
    ),
  });
}

export async function showDelete(bench: Bench, id: ObjectId): Promise<void> {
  const was = await wholeOf(bench, id);
  const { uses, unreadable } = await bench.host.whereUsed(id);
  const remove = (): Promise<void> => changeObjects(bench, [{ id, was }]).catch(tellFailure(bench));
  bench.setState({
    dialog: (
      <Dialog title={`Delete ${id.name}?`} dismiss="Cancel" actions={{ Delete: remove }}>
        <p>{uses.length ? 'These use it, and will miss it:' : 'Nothing in this workspace uses it.'}</p>
        {uses.length > 0 && <Uses uses={uses} />}
        <Unreadable ids={unreadable} />
        <p className="muted">Undo brings it back, for as long as this window is open.</p>
      </Dialog>
    ),
  });
}
