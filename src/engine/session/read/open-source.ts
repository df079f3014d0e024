import type { Database, Query } from '../../connectors/database';
import { isNumeric, kindOf } from '../../expression/value';
import { columnDatatype } from '../../model/column-type';
import { counted } from '../../model/counted';
import { PortsideError } from '../../model/error';
import type { SourceNode } from '../../model/graph';
import type { Datatype } from '../../model/port';
import { byName, sameName } from '../../model/repository';
import type { NodeOf, ReadRequest } from '../../transformations/contract';
import { sourcesOf } from '../../validation/check-streams';
import { isOfType, type Step } from '../../validation/step';
import type { BoundConnection, FileBinding, TableBinding } from '../bindings';
import { type Group, wholeProperty } from '../compile/group';
import { type Context, READER } from '../context';
import { NodeSql } from '../node-sql';
import { keptColumns } from '../reporter';
import { FILE_NAME, FileInput } from './file-input';
import type { Input } from './input';
import { queryInput } from './packed-input';
import { type QueriedSource, sourceQuery } from './source-query';

export interface OpenSource {
  input: Input;
  /** The field for each request. Undefined where nothing is linked to its port. */
  fields: (number | undefined)[];
}

/** Whether an integer past 2^53 could reach one of the ports, and would have to be read with care. */
export const needsExactIntegers = (query: Query, ports: (Datatype | undefined)[], highPrecision: boolean): boolean =>
  ports.some((port, index) => {
    const kind = port && kindOf(port, highPrecision);
    const mayHoldIntegers = ['number', 'unknown'].includes(query.columns[index]?.storage);
    return mayHoldIntegers && (kind === 'bigint' || kind === 'decimal' || kind === 'string');
  });

/** Ports read a blob or a long integer as well from its text, unless they are binary. */
export const isTextual = (ports: Datatype[]): boolean => ports.every(({ type }) => type !== 'binary');

export const hasNoEmptyString = ({ standIn, databaseType }: BoundConnection): boolean =>
  standIn && databaseType === 'Oracle';

export function feedOf(step: Step, { name }: ReadRequest): { node: SourceNode; column: string } | undefined {
  const feed = [...step.feeds].find(([port]) => port.name === name)?.[1];
  return feed && { node: feed.step.node as SourceNode, column: feed.port.name };
}

function openFile(
  group: Group,
  step: Step,
  node: SourceNode,
  binding: FileBinding,
  requests: ReadRequest[],
): OpenSource {
  const input = new FileInput(group, step.node.name, binding);
  const fields = requests.map((request) => {
    const column = request.column ?? feedOf(step, request)?.column;
    if (column === undefined) return undefined;
    if (byName(node.definition.columns, column)?.fileName) return FILE_NAME;
    const occurrences = input.fields.flatMap(({ name }, index) => (sameName(name, column) ? [index] : []));
    if (occurrences.length) return occurrences[request.occurrence ?? 0];
    throw new PortsideError(
      'invalid-port',
      `${step.node.name}.${request.name}: the source ${node.name} has no field ${column}.`,
    );
  });
  return { input, fields };
}

/** What a Source Qualifier asks of its database. */
export interface QualifierQuery<R> {
  label: string;
  /** As the user wrote it, or would have. */
  text: string;
  /** The request that takes each of its columns. */
  read: R[];
  isOneTable: boolean;
  /** The table or instance, for messages. */
  name: string;
  /** The position of a column that tells the rows apart. */
  key?: number;
}

export function qualifierQuery<R extends ReadRequest>(
  context: Pick<Context, 'analysis' | 'bindings' | 'variables'>,
  step: Step,
  sql: Pick<NodeSql, 'expand' | 'spelling' | 'about'> & { database: Pick<Database, 'dialect'> },
  requests: R[],
): QualifierQuery<R> {
  const { analysis, bindings } = context;
  const node = step.node as NodeOf<'source-qualifier'>;
  const { properties } = node;
  const nodes = sourcesOf(step, analysis.steps).map((source) => source.node as SourceNode);
  const binding = bindings.of(nodes[0]) as TableBinding;
  const [override, join, filter] = [properties.query, properties.join, properties.filter].map((text) =>
    sql.expand(text),
  );
  const isOverridden = Boolean(override.trim());
  const sources = (isOverridden ? [] : nodes).map(
    (each): QueriedSource => ({ node: each, table: sql.spelling(bindings.of(each) as TableBinding) }),
  );
  const read = isOverridden ? requests : requests.filter((request) => feedOf(step, request));
  const columns = read.flatMap((request) => {
    const feed = feedOf(step, request);
    return feed
      ? [{ source: sources.find((source) => source.node === feed.node) as QueriedSource, name: feed.column }]
      : [];
  });
  const sortedPorts = wholeProperty(context, `${node.name}: Number Of Sorted Ports`, properties.sortedPorts);
  const label = isOverridden ? 'SQL override' : 'query';
  const text = isOverridden
    ? override
    : sql.about(label, () =>
        sourceQuery({
          dialect: sql.database.dialect,
          sources,
          columns,
          join,
          filter,
          sortedPorts,
          distinct: properties.distinct,
        }),
      );
  const keys =
    nodes.length === 1 && !isOverridden ? nodes[0].definition.columns.filter((column) => column.primaryKey) : [];
  const isNumbered = keys.length === 1 && isNumeric(kindOf(columnDatatype(keys[0], binding.databaseType), false));
  const key = isNumbered ? columns.findIndex(({ name }) => name === keys[0].name) : -1;
  const isOneTable = !isOverridden && nodes.length === 1;
  return {
    label,
    text,
    read,
    isOneTable,
    name: isOneTable ? binding.table : node.name,
    key: key < 0 ? undefined : key,
  };
}

function openTable(group: Group, step: Step, binding: TableBinding, requests: ReadRequest[]): OpenSource {
  const { context } = group;
  const { node } = step;
  if (!isOfType(node, 'source-qualifier'))
    throw new PortsideError('unsupported', `${node.name}: a Normalizer can read only a file.`);
  const { properties } = node;
  const sql = new NodeSql(context, node, binding.connection);
  const { label, text, read, name, key, isOneTable } = qualifierQuery(context, step, sql, requests);
  context.record.log(READER, 'RR_4010', `SQ instance [${node.name}] SQL Query [${text}]`);
  const query = sql.query(label, text, !hasOwnSql(properties));
  if (query.columns.length < read.length) {
    throw new PortsideError(
      'override-columns',
      `${node.name}: the SQL override gives ${counted(query.columns.length, 'column')} for ${counted(read.length, 'linked port')}.`,
    );
  }

  const exact = needsExactIntegers(query, read, context.session.highPrecision);
  if (context.checkpoints)
    sql.about(label, () => context.checkpoints?.witnessRows(node.name, query.open({ exact: true })));
  const isWhole = !hasOwnSql(properties) && !properties.distinct && isOneTable && read.length > 0;
  const { connection } = binding;
  const table = isWhole ? binding.table : undefined;
  const users = context.bindings
    .all()
    .filter(({ binding: each }) => each.access === 'table' && each.connection.location === connection.location);
  const snapshot = group.disturbs(connection);
  const alone = users.length === 1 && !snapshot && !context.probe;
  const reading = { exact, textual: isTextual(read), table, snapshot, alone };
  const options = { name, columns: keptColumns(read), key, emptyIsNull: hasNoEmptyString(connection) };
  const input = queryInput(query, reading, options, (work) => sql.about(label, work));
  return { input, fields: requests.map((request) => (read.includes(request) ? read.indexOf(request) : undefined)) };
}

/** Whether a node's properties hold SQL that may need translating. Sorting counts, for databases differ in it. */
export function hasOwnSql(properties: object): boolean {
  const { query, filter, join, sortedPorts } = properties as Record<string, string | number | undefined>;
  return [query, filter, join].some((text) => `${text ?? ''}`.trim()) || Boolean(sortedPorts);
}

/** Opens what a reader reads. A table that the load will disturb is copied now, before anything is written. */
export function openSource(group: Group, step: Step, requests: ReadRequest[]): OpenSource {
  const { bindings, analysis, replay } = group.context;
  const rejects = replay?.source(step, requests, analysis.steps);
  if (rejects) return rejects;
  const nodes = sourcesOf(step, analysis.steps).map(({ node }) => node as SourceNode);
  const binding = bindings.of(nodes[0]) as FileBinding | TableBinding;
  return binding.access === 'file'
    ? openFile(group, step, nodes[0], binding, requests)
    : openTable(group, step, binding, requests);
}
