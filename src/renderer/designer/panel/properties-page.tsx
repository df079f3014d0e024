import type { ReactNode } from 'react';
import { type DiagramNode, definitionOf } from '../../../engine/editing/diagram';
import { namesOf } from '../../../engine/editing/names';
import { isFileDefinition } from '../../../engine/model/column-type';
import {
  type Source,
  sourceInstanceSchema,
  spellingProperties,
  targetInstanceSchema,
} from '../../../engine/model/definition';
import { type Transformation, transformationSchemas } from '../../../engine/model/transformation';
import { SQL_KEYS, sqlHints } from '../../code/sql-hints';
import { FileFormatForm } from '../../form/file-format-form';
import { CheckBox } from '../../form/inputs';
import { type FieldHints, FormRow, PropertyForm } from '../../form/property-form';
import type { Field } from '../../parts/fields';
import { useBenchState } from '../../state/context';
import { ExpressionField } from './expression-field';
import { ModuleField } from './module-field';
import { SqlField } from './sql-field';
import { useBox } from './use-box';

const SPELLING = Object.keys(spellingProperties);
const DYNAMIC = ['insertElseUpdate', 'updateElseInsert', 'outputOldValues', 'updateCondition', 'synchronize'];

const HINTS: Record<string, FieldHints> = {
  currentValue: { help: 'Runs go on from the last value that was issued, unless this is higher.' },
  module: { label: 'TypeScript module', placeholder: 'Custom/NAME.ts' },
  maxRows: { label: 'Max Output Row Count (0 for all)' },
  continueOnError: { label: 'Continue on SQL Error within row' },
  ...Object.fromEntries(['table', 'owner'].map((key) => [key, { placeholder: 'As defined' }])),
};

/** What has a page of its own, or does not apply while the other properties are as they are. */
function omitted(transformation: Transformation, isReused: boolean): string[] {
  const always = ['type', 'condition', 'strategy', 'cobol', 'powerCenterType', 'description'];
  if (transformation.type === 'sql') return [...always, ...(isReused ? ['mode'] : [])];
  if (transformation.type !== 'lookup') return always;
  const { sourceType, dynamic, persistent } = transformation;
  return [
    ...always,
    ...(isReused ? ['dynamic'] : []),
    ...(sourceType === 'file'
      ? ['connection', 'query', 'filter']
      : ['caseSensitive', 'nullOrdering', 'sortedInput', ...SPELLING]),
    ...(dynamic ? [] : DYNAMIC),
    ...(persistent ? [] : ['cacheName', 'recache']),
  ];
}

const sqlField =
  (node: DiagramNode) =>
  ({ key, label }: Field, value: string): ReactNode => <SqlField {...{ node, label, value }} property={key} />;

function DefinitionProperties({ node }: { node: DiagramNode }): ReactNode {
  const { library, set, reset } = useBox(node);
  const definition = node.instance && (definitionOf(library, node.instance)?.object as Source | undefined);
  if (!definition || node.type === 'mapplet')
    return <p className="note">This instance has no properties of its own.</p>;
  const schema = node.type === 'target' ? targetInstanceSchema : sourceInstanceSchema;
  const { dateFormat, thousandSeparator, decimalSeparator } = definition;
  const value = schema.parse({ dateFormat, thousandSeparator, decimalSeparator });
  const overrides = node.instance?.overrides ?? {};
  const omit = isFileDefinition(definition) ? ['table', 'owner', ...SQL_KEYS] : SPELLING;
  return (
    <PropertyForm
      {...{ schema, value, overrides }}
      omit={omit.filter((key) => !overrides[key])}
      hints={{ ...HINTS, ...sqlHints(schema, { ...value, ...overrides }, sqlField(node)) }}
      onChange={set}
      onReset={reset}
    />
  );
}

/** A qualifier reads the sources that it is linked from. Others can take part in its join. */
function AssociatedSources({ node, sources }: { node: DiagramNode; sources: string[] }): ReactNode {
  const { flow, step, set } = useBox(node);
  const linked = new Set([...(step?.feeds.values() ?? [])].map((feed) => feed.step.node.name));
  const others = namesOf(flow.instances.filter(({ kind, name }) => kind === 'source' && !linked.has(name)));
  return others.map((name) => (
    <FormRow key={name} label={`Join the source ${name} too`}>
      <CheckBox
        label={`Join the source ${name} too`}
        value={sources.includes(name)}
        onChange={(isOn) => set({ sources: isOn ? [...sources, name] : sources.filter((each) => each !== name) })}
      />
    </FormRow>
  ));
}

export function PropertiesPage({ node }: { node: DiagramNode }): ReactNode {
  const { set, reset } = useBox(node);
  const { connections } = useBenchState(({ catalogue }) => catalogue.settings);
  const { transformation, instance } = node;
  if (!transformation) return <DefinitionProperties node={node} />;
  const schema = transformationSchemas[transformation.type];
  const label = 'Update Dynamic Cache Condition';
  const hints: Record<string, FieldHints> = {
    ...HINTS,
    ...sqlHints(schema, transformation, sqlField(node)),
    table: {},
    connection: { suggestions: ['$Source', '$Target', ...namesOf(connections)] },
    updateCondition: {
      control: transformation.type === 'lookup' && (
        <ExpressionField
          {...{ node, label }}
          value={transformation.updateCondition}
          onChange={(text) => set({ updateCondition: text })}
        />
      ),
    },
  };
  const form = { schema, hints, value: transformation, overrides: instance?.overrides, onChange: set, onReset: reset };
  return (
    <>
      <PropertyForm {...form} omit={[...omitted(transformation, Boolean(instance)), 'tracing']} />
      {transformation.type === 'source-qualifier' && <AssociatedSources node={node} sources={transformation.sources} />}
      {transformation.type === 'lookup' && transformation.sourceType === 'file' && !instance && (
        <FileFormatForm format={transformation.format} onChange={(format) => set({ format })} />
      )}
      {(transformation.type === 'custom' || transformation.type === 'stored-procedure') && (
        <ModuleField transformation={transformation} onName={(module) => set({ module })} />
      )}
      <PropertyForm {...form} only={instance ? ['tracing'] : ['tracing', 'description']} />
    </>
  );
}
