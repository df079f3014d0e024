import { type ReactNode, useState } from 'react';
import { START } from '../../engine/editing/edit-flow';
import { canBeReusable, NEW_TYPES, type NewType, newTransformation } from '../../engine/editing/new-transformation';
import { freeName, nameFault } from '../../engine/model/names';
import { type Found, type ObjectId, type ObjectKind, objectSchemas, sameName } from '../../engine/model/repository';
import { FormDialog } from '../form/form-dialog';
import { Select, TextInput } from '../form/inputs';
import { FormRow } from '../form/property-form';
import { sentence } from '../parts/fields';
import { useBench, useBenchState } from '../state/context';
import { createObjects } from '../state/edits';
import type { Bench } from '../state/store';
import { keyOf } from '../state/tabs';
import { currentFolder, namesInFolder } from './folders';
import { kinds } from './kinds';

const NAMES: Partial<Record<ObjectKind, string>> = {
  mapping: 'm_new',
  mapplet: 'mplt_new',
  session: 's_m_new',
  worklet: 'wklt_new',
  workflow: 'wf_new',
};

const SHORTCUT_KINDS = ['source', 'target', 'transformation', 'mapplet', 'mapping'];

export const DATABASE_TYPES = [
  'SQLite',
  'Flat File',
  'Oracle',
  'Microsoft SQL Server',
  'PostgreSQL',
  'MySQL',
  'DB2',
  'Teradata',
  'ODBC',
];

const spelled = (values: string[]): Record<string, string> =>
  Object.fromEntries(values.map((one) => [one, sentence(one)]));

/** The one thing besides its name that an object of some kinds cannot be without. */
function variantsOf(
  kind: ObjectKind,
  folder: string,
  objects: ObjectId[],
): [string, Record<string, string>] | undefined {
  const ids = (wanted: (id: ObjectId) => boolean, text: (id: ObjectId) => [string, string]) =>
    Object.fromEntries(objects.filter(wanted).map(text));
  switch (kind) {
    case 'source':
    case 'target':
      return ['Database type', Object.fromEntries(DATABASE_TYPES.map((type) => [type, type]))];
    case 'transformation':
      return ['Type', spelled(NEW_TYPES.filter(canBeReusable))];
    case 'task':
      return ['Type', spelled(['command', 'email'])];
    case 'session':
      return [
        'Mapping',
        ids(
          (id) => id.kind === 'mapping' && sameName(id.folder, folder),
          ({ name }) => [name, name],
        ),
      ];
    case 'shortcut':
      return [
        'Original',
        ids(
          (id) => SHORTCUT_KINDS.includes(id.kind),
          (id) => [keyOf(id), `${id.folder}/${id.name} (${id.kind})`],
        ),
      ];
    default:
      return undefined;
  }
}

function newObject(id: ObjectId, variant: string, objects: ObjectId[]): Found<ObjectKind> {
  const definition = { databaseType: variant, format: variant === 'Flat File' ? {} : undefined };
  const fields: Partial<Record<ObjectKind, object>> = {
    source: definition,
    target: definition,
    transformation: id.kind === 'transformation' ? newTransformation(variant as NewType, id.name) : {},
    task: { type: variant },
    session: { mapping: variant },
    shortcut: { to: objects.find((each) => keyOf(each) === variant) },
    worklet: START,
    workflow: START,
  };
  return { id, object: objectSchemas[id.kind].parse({ name: id.name, ...fields[id.kind] }) };
}

function NewObject(first: { kind: ObjectKind; folder: string }): ReactNode {
  const bench = useBench();
  const { objects } = useBenchState(({ catalogue }) => catalogue);
  const [kind, setKind] = useState(first.kind);
  const [folder, setFolder] = useState(first.folder);
  const [typed, setTyped] = useState<string>();
  const [chosen, setChosen] = useState('');
  const [question, variants = {}] = variantsOf(kind, folder, objects) ?? [];
  const variant = Object.hasOwn(variants, chosen) ? chosen : (Object.keys(variants)[0] ?? '');
  const taken = namesInFolder(objects, folder, kind);
  const usual = kind === 'session' && variant ? `s_${variant}` : (NAMES[kind] ?? `NEW_${kind.toUpperCase()}`);
  const name = typed ?? freeName(usual, taken);
  const folders = objects.map((id) => id.folder);
  const ownFolder = folders.find((each) => sameName(each, folder)) ?? folder.trim();
  const fault = !ownFolder
    ? 'Name a folder.'
    : question && !variant
      ? `There is no ${question.toLowerCase()} to choose yet.`
      : nameFault(name, taken);
  return (
    <FormDialog
      title={`New ${kinds[kind].label.toLowerCase()}`}
      action="Create"
      fault={fault}
      onSubmit={() => createObjects(bench, [newObject({ folder: ownFolder, kind, name }, variant, objects)])}
    >
      <FormRow label="Name">
        <TextInput label="Name" value={name} onChange={setTyped} />
      </FormRow>
      <FormRow label="Kind">
        <Select
          label="Kind"
          value={kind}
          options={Object.fromEntries(Object.entries(kinds).map(([key, { label }]) => [key, label]))}
          onChange={(next) => setKind(next as ObjectKind)}
        />
      </FormRow>
      {question && (
        <FormRow label={question}>
          <Select label={question} value={variant} options={variants} onChange={setChosen} />
        </FormRow>
      )}
      <FormRow label="Folder">
        <TextInput label="Folder" value={folder} suggestions={folders} onChange={setFolder} />
      </FormRow>
    </FormDialog>
  );
}

export function showNewObject(
  bench: Bench,
  kind: ObjectKind = 'mapping',
  folder = currentFolder(bench.getState()),
): void {
  bench.setState({ dialog: <NewObject {...{ kind, folder }} /> });
}
