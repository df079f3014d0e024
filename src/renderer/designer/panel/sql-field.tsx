import { type ReactNode, useId } from 'react';
import { type DiagramNode, isMapplet, linkName } from '../../../engine/editing/diagram';
import { lookupSql, qualifierSql, updateSql } from '../../../engine/editing/generate-sql';
import { SqlEditor } from '../../code/sql-editor';
import { isSqlPart } from '../../code/sql-hints';
import { useBench } from '../../state/context';
import { sqlWords } from './box-words';
import { useBox } from './use-box';

interface SqlFieldProps {
  node: DiagramNode;
  property: string;
  label: string;
  value: string;
}

export function SqlField({ node, property, label, value }: SqlFieldProps): ReactNode {
  const { host } = useBench();
  const slot = useId();
  const box = useBox(node);
  const { id, flow, step, check, set } = box;
  const generators: Partial<Record<DiagramNode['type'], () => string>> = step
    ? {
        'source-qualifier': () => qualifierSql(step, check.steps),
        lookup: () => lookupSql(step),
        target: () => updateSql(step),
      }
    : {};
  const statement = generators[node.type];
  // A part is validated inside the whole statement.

  const request = { id, label, instance: linkName(node) };
  return (
    <SqlEditor
      {...{ label, value }}
      words={sqlWords(box)}
      onChange={(text) => set({ [property]: text })}
      generate={property === 'query' || property === 'updateOverride' ? statement : undefined}
      validate={
        isMapplet(flow)
          ? undefined
          : () =>
              host.checkSql(slot, {
                ...request,
                mapping: flow,
                sql: isSqlPart(property) && statement ? statement() : value,
              })
      }
    />
  );
}
