import { type ReactNode, useId } from 'react';
import { sourceInstanceSchema, spellingProperties, targetInstanceSchema } from '../../../engine/model/definition';
import type { GraphNode } from '../../../engine/model/graph';
import type { Overrides } from '../../../engine/model/property';
import { transformationSchemas } from '../../../engine/model/transformation';
import { SqlEditor } from '../../code/sql-editor';
import { isSqlPart, sqlHints } from '../../code/sql-hints';
import type { Word } from '../../code/words';
import { PropertyForm } from '../../form/property-form';
import { useBench } from '../../state/context';
import { saved } from '../../state/documents';
import { changeInstance, effective, instanceSettings, type SessionEditing } from './session-editing';

const SPELLING = Object.keys(spellingProperties);

const SCHEMAS = { source: sourceInstanceSchema, target: targetInstanceSchema };

interface InstanceOverridesProps {
  editing: SessionEditing;
  node: GraphNode;
  isFile: boolean;
  /** What its SQL can name. */
  words: Word[];
}

/** An instance's properties, with those that the session overrides marked. */
export function InstanceOverrides({ editing, node, isFile, words }: InstanceOverridesProps): ReactNode {
  const bench = useBench();
  const slot = useId();
  const { overrides } = instanceSettings(editing, node.name);
  const put = (next: object): void => changeInstance(editing, node.name, { overrides: next as Overrides });
  const schema = node.kind === 'transformation' ? transformationSchemas[node.properties.type] : SCHEMAS[node.kind];

  async function validate(label: string, sql: string): Promise<string> {
    await saved(bench);
    const id = { folder: editing.folder, name: effective(editing).mapping };
    return bench.host.checkSql(slot, { id, session: editing.address, instance: node.name, label, sql });
  }
  const hints = sqlHints(schema, { ...node.properties, ...overrides }, ({ key, label }, value) => (
    <SqlEditor
      {...{ label, value, words }}
      onChange={(text) => put({ ...overrides, [key]: text })}
      validate={isSqlPart(key) ? undefined : () => validate(label, value)}
    />
  ));

  return (
    <PropertyForm
      {...{ schema, hints, overrides }}
      value={node.properties}
      only={isFile && node.kind !== 'transformation' ? SPELLING : undefined}
      omit={['description', 'powerCenterType', ...(isFile ? [] : SPELLING)]}
      onReset={(key) => put(Object.fromEntries(Object.entries(overrides).filter(([other]) => other !== key)))}
      onChange={(change) => put({ ...overrides, ...change })}
    />
  );
}
