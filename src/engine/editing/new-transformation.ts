import { isFileDefinition } from '../model/column-type';
import { fileFormatSchema, type Source, type Target } from '../model/definition';
import type { Port } from '../model/port';
import { byName } from '../model/repository';
import {
  type Transformation,
  type TransformationOf,
  type TransformationType,
  transformationSchema,
} from '../model/transformation';
import { columnPorts } from '../validation/column-ports';
import { datatypeOf } from './datatypes';
import { madePort } from './derived-ports';
import { renamePort } from './edit-ports';
import { freeName } from './names';

export type NewType = Exclude<TransformationType, 'other'>;

/** The prefix that PowerCenter's conventions give each type, and what it starts with. */
const STARTS: Record<NewType, { prefix: string; ports?: Port[]; groups?: object[] }> = {
  'source-qualifier': { prefix: 'SQ' },
  expression: { prefix: 'EXP' },
  filter: { prefix: 'FIL' },
  router: { prefix: 'RTR', groups: [{ name: 'NEWGROUP1' }, { name: 'DEFAULT1', default: true }] },
  lookup: { prefix: 'LKP' },
  'update-strategy': { prefix: 'UPD' },
  sequence: { prefix: 'SEQ', ports: [madePort('NEXTVAL', 'bigint'), madePort('CURRVAL', 'bigint')] },
  aggregator: { prefix: 'AGG' },
  sorter: { prefix: 'SRT' },
  rank: { prefix: 'RNK', ports: [madePort('RANKINDEX', 'integer', { generated: 'rank-index' })] },
  joiner: { prefix: 'JNR' },
  union: { prefix: 'UN' },
  normalizer: { prefix: 'NRM' },
  'transaction-control': { prefix: 'TC' },
  sql: { prefix: 'SQL', ports: [madePort('SQLError', 'string', { precision: 4096 })] },
  'stored-procedure': { prefix: 'SP' },
  custom: { prefix: 'CT' },
  'mapplet-input': { prefix: 'IN' },
  'mapplet-output': { prefix: 'OUT' },
};

export const NEW_TYPES = Object.keys(STARTS) as NewType[];

export const canBeReusable = (type: TransformationType): boolean =>
  !['source-qualifier', 'mapplet-input', 'mapplet-output', 'other'].includes(type);

/** `EXP_STAGE_ORDERS` for the mapping `m_stage_orders`. */
export function nameFor(type: NewType, subject: string): string {
  const stem = subject.replace(/^(m|mplt)_/i, '').replace(/[^\p{L}\p{N}_]/gu, '_');
  return `${STARTS[type].prefix}_${stem.slice(0, 24).toUpperCase()}`;
}

export function newTransformation(type: NewType, name: string): Transformation {
  const { prefix, ...start } = STARTS[type];
  return transformationSchema.parse({ ...start, type, name });
}

/** Gives a Lookup the columns of a table or file. A column that it has already keeps its settings. */
export function lookUpIn(lookup: TransformationOf<'lookup'>, definition: Source | Target): TransformationOf<'lookup'> {
  const columns = columnPorts(definition, 'output');
  let moved = lookup;
  for (const { name } of lookup.ports.filter((port) => !port.lookup && byName(columns, port.name)))
    moved = renamePort(moved, name, freeName(`IN_${name}`, [...moved.ports, ...columns]));
  const isFile = isFileDefinition(definition);
  const { dateFormat, thousandSeparator, decimalSeparator } = definition;
  return {
    ...moved,
    sourceType: isFile ? 'file' : 'database',
    table: definition.name,
    format: isFile ? (definition.format ?? fileFormatSchema.parse({})) : undefined,
    ...(isFile && { dateFormat, thousandSeparator, decimalSeparator }),
    ports: [
      ...columns.map((port) => ({ ...(byName(moved.ports, port.name) ?? port), ...datatypeOf(port), lookup: true })),
      ...moved.ports.filter((port) => !port.lookup),
    ],
  };
}
