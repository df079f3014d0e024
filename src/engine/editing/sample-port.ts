import type { Kind } from '../expression/value';
import type { Mapping } from '../model/mapping';
import { isInput, type Port, type PortType } from '../model/port';
import { transformationSchemas } from '../model/transformation';
import { PLAIN_PORT } from '../validation/column-ports';
import { type DiagramNode, enters } from './diagram';

/** Names an instance and its port. No user's name has a blank. */
export const SAMPLE = 'The value';

const TYPES: Record<Kind, PortType> = {
  string: 'string',
  integer: 'bigint',
  bigint: 'bigint',
  double: 'double',
  decimal: 'decimal',
  date: 'date/time',
  binary: 'binary',
  null: 'string',
};

/**
 * A mapping whose preview shows what an expression gives for the rows that enter a box. It has one more Expression,
 * with the box's inputs and variables. The value is a variable there, since an error in one rejects the row.
 */
export function withSample(mapping: Mapping, node: DiagramNode, expression: string, kind: Kind, port?: Port): Mapping {
  const result: Port = {
    ...(port ?? { ...PLAIN_PORT, type: TYPES[kind] }),
    name: SAMPLE,
    direction: 'variable',
    expression,
  };
  const inputs = node.ports.filter(isInput).map((each): Port => ({ ...each, direction: 'both', expression: '' }));
  const variables = node.ports.filter(({ direction }) => direction === 'variable');
  const place = variables.findIndex(({ name }) => name === port?.name);
  const ports = [...inputs, ...variables.toSpliced(place < 0 ? variables.length : place, 0, result)];
  const feeds = mapping.links.filter((link) => enters(link, node)).map((link) => ({ ...link, to: SAMPLE }));
  const sample = { ...transformationSchemas.expression.parse({ name: SAMPLE, type: 'expression' }), ports };
  return { ...mapping, transformations: [...mapping.transformations, sample], links: [...mapping.links, ...feeds] };
}
