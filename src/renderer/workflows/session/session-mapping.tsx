import type { ReactNode } from 'react';
import { isFileDefinition } from '../../../engine/model/column-type';
import { fileFormatSchema } from '../../../engine/model/definition';
import type { Graph, GraphNode } from '../../../engine/model/graph';
import { byName } from '../../../engine/model/repository';
import { type SessionInstance, sessionInstanceSchema } from '../../../engine/model/session';
import { variableWords, type Word } from '../../code/words';
import { FileFormatForm } from '../../form/file-format-form';
import { CheckBox, Select } from '../../form/inputs';
import { type FieldHints, FormRow, PropertyForm } from '../../form/property-form';
import { Section } from '../../form/section';
import { sentence } from '../../parts/fields';
import { InstanceOverrides } from './instance-overrides';
import { changeInstance, instanceSettings, type SessionEditing, useConnectionNames } from './session-editing';

/** With more sources, lookups and targets than this, each starts closed. */
const MOST_OPEN = 5;

const READ_FILE = ['directory', 'file', 'fileList', 'command'];
const WRITE_FILE = ['directory', 'file', 'append', 'header', 'headerCommand', 'footerCommand', 'command'];
const REJECTS = ['rejectDirectory', 'rejectFile'];

const UPDATES = {
  updateAsUpdate: 'Update as Update',
  updateElseInsert: 'Update else Insert',
  updateAsInsert: 'Update as Insert',
  none: 'Reject',
};

const typeOf = (node: GraphNode): string => (node.kind === 'transformation' ? node.properties.type : node.kind);

function isFile(node: GraphNode, { access }: SessionInstance): boolean {
  if (node.kind === 'transformation') return node.properties.type === 'lookup' && node.properties.sourceType === 'file';
  return access === 'as-defined' ? isFileDefinition(node.definition) : access === 'file';
}

/** What a session says about where a node reads or writes. A table's reader is its qualifier. */
function fieldsFor(node: GraphNode, settings: SessionInstance): string[] {
  const file = isFile(node, settings);
  if (node.kind === 'source') return ['access', ...(file ? READ_FILE : settings.connection ? ['connection'] : [])];
  if (node.kind === 'target')
    return ['access', ...(file ? WRITE_FILE : ['connection', 'truncate', 'insert', 'delete'])];
  if (file) return READ_FILE;
  return ['source-qualifier', 'lookup', 'sql', 'stored-procedure'].includes(node.properties.type) ? ['connection'] : [];
}

function NodeForm({ editing, node, words }: { editing: SessionEditing; node: GraphNode; words: Word[] }): ReactNode {
  const settings = instanceSettings(editing, node.name);
  const onChange = (change: Partial<SessionInstance>): void => changeInstance(editing, node.name, change);
  const isTarget = node.kind === 'target';
  const file = isFile(node, settings);
  const { format, overrides } = settings;
  const own = node.kind === 'transformation' ? node.properties : node.definition;
  const usual = 'connection' in own ? own.connection : typeOf(node).startsWith('source') ? '$Source' : '$Target';
  const hints: Record<string, FieldHints> = {
    access: {
      label: isTarget ? 'Writer' : 'Reader',
      options: { 'as-defined': 'As defined', file: 'File', database: 'Relational' },
    },
    connection: { suggestions: [...useConnectionNames(), '$Source', '$Target'], placeholder: usual },
    directory: { placeholder: "The workspace's" },
    file: {
      label: 'File name',
      placeholder: `${('table' in own && own.table) || own.name}.${isTarget ? 'out' : 'csv'}`,
    },
    fileList: { label: 'The file lists the files to read' },
    command: { label: 'Or a shell command' },
    rejectDirectory: { placeholder: "The workspace's" },
  };
  const form = { schema: sessionInstanceSchema, value: settings, hints, onChange };
  const update =
    (['updateElseInsert', 'updateAsInsert', 'updateAsUpdate'] as const).find((key) => settings[key]) ?? 'none';
  const fields = fieldsFor(node, settings);
  const properties = <InstanceOverrides {...{ editing, node, words }} isFile={file} />;
  if (fields.length === 0) return properties;
  return (
    <>
      <PropertyForm {...form} only={fields} />
      {isTarget && !file && (
        <FormRow label="Rows to update">
          <Select
            label="Rows to update"
            value={update}
            options={UPDATES}
            onChange={(key) =>
              onChange({
                updateAsUpdate: key === 'updateAsUpdate',
                updateAsInsert: key === 'updateAsInsert',
                updateElseInsert: key === 'updateElseInsert',
              })
            }
          />
        </FormRow>
      )}
      {isTarget && <PropertyForm {...form} only={REJECTS} />}
      {file && (
        <FormRow label="A file format of this session's own">
          <CheckBox
            label="A file format of this session's own"
            value={Boolean(format)}
            onChange={(on) =>
              onChange({ format: on ? ('format' in own && own.format) || fileFormatSchema.parse({}) : undefined })
            }
          />
        </FormRow>
      )}
      {file && format && <FileFormatForm format={format} onChange={(next) => onChange({ format: next })} />}
      <Section title="Override the mapping's properties" startsOpen={Object.keys(overrides).length > 0}>
        {properties}
      </Section>
    </>
  );
}

/** Where each source, lookup and target lies, and what the session overrides in the mapping. */
export function SessionMapping({
  editing,
  nodes,
  variables,
}: { editing: SessionEditing } & Pick<Graph, 'nodes' | 'variables'>): ReactNode {
  const tables = new Set(nodes.flatMap(({ properties }) => ('table' in properties && properties.table) || []));
  const words = [...Array.from(tables, (text) => ({ text, group: 'Tables' })), ...variableWords(variables)];
  const settingsOf = (node: GraphNode): SessionInstance => instanceSettings(editing, node.name);
  const readsTables = nodes.some((node) => node.kind === 'source' && !isFile(node, settingsOf(node)));
  const isBound = (node: GraphNode): boolean =>
    fieldsFor(node, settingsOf(node)).length > 0 && (readsTables || typeOf(node) !== 'source-qualifier');
  const rank = (node: GraphNode): number => ({ source: 0, 'source-qualifier': 1, target: 3 })[typeOf(node)] ?? 2;
  const bound = nodes.filter(isBound).sort((a, b) => rank(a) - rank(b));
  const strays = (editing.use ?? editing.session).instances.filter(({ name }) => !byName(nodes, name));
  const sections = (some: GraphNode[], startsOpen: boolean): ReactNode =>
    some.map((node) => (
      <Section key={node.kind + node.name} title={node.name} note={sentence(typeOf(node))} startsOpen={startsOpen}>
        <NodeForm {...{ editing, node, words }} />
      </Section>
    ));
  return (
    <>
      {sections(bound, bound.length <= MOST_OPEN)}
      <Section title="Other transformations">
        {sections(
          nodes.filter((node) => !isBound(node)),
          false,
        )}
      </Section>
      {strays.map((stray) => (
        <p key={stray.name} className="note">
          The mapping has no {stray.name}.{' '}
          <button
            type="button"
            className="link"
            onClick={() =>
              editing.editSettings((draft) =>
                Object.assign(draft, { instances: draft.instances.filter(({ name }) => name !== stray.name) }),
              )
            }
          >
            Remove its settings
          </button>
        </p>
      ))}
    </>
  );
}
