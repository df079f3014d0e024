import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Query } from '../../connectors/database';
import type { StagedFile } from '../../connectors/staged-file';
import type { Program } from '../../expression/program';
import type { RowError } from '../../expression/row-error';
import { isNumeric } from '../../expression/value';
import { display } from '../../expression/values/display';
import { counted } from '../../model/counted';
import { PortsideError } from '../../model/error';
import type { Port } from '../../model/port';
import { sameName } from '../../model/repository';
import type { LookupSource, Narrowing, NodeOf, Values } from '../../transformations/contract';
import { remembered } from '../../transformations/remembered-answers';
import { INSERT, rowType } from '../../transformations/row-type';
import type { PackedStore } from '../../transformations/storage/packed-store';
import type { Step } from '../../validation/step';
import type { Binding, TableBinding } from '../bindings';
import type { Group } from '../compile/group';
import { RowScopes } from '../compile/row-scopes';
import { type Context, MAPPING } from '../context';
import { NodeSql, unknownColumnValue } from '../node-sql';
import { cachePath, readCache, writeCache } from '../persistent-cache';
import { keptColumns, Reporter } from '../reporter';
import { AnswerInput } from './answer-input';
import { CursorInput, cursorFrom } from './cursor-input';
import { FileInput } from './file-input';
import type { Input } from './input';
import { hasNoEmptyString, hasOwnSql, isTextual, needsExactIntegers } from './open-source';
import { queryInput } from './packed-input';

interface Opened {
  input: Input;
  /** The field for each port. */
  fields: number[];
}

/** A row that is left out of a cache makes lookups miss, and so would change other rows unseen. */
class StrictReporter extends Reporter {
  override reject(error: RowError, port: string | undefined): never {
    const { place, line } = this.context.trail.current;
    const cause = `${place} ${line}, ${this.name}${port ? `.${port}` : ''}: ${error.message}`;
    throw new PortsideError('lookup-row', `${cause} A lookup cannot leave out a row, so mend the row or the port.`);
  }
}

/** An override's columns go to the ports of their names, and failing that to the ports in order. */
function positionsIn(query: Query, node: NodeOf<'lookup'>, ports: Port[]): number[] {
  const named = ports.map((port) => query.columns.findIndex(({ name }) => sameName(name, port.name)));
  if (!named.includes(-1)) return named;
  const all = node.ports.filter((port) => port.lookup);
  const listed = [all, ports].find((each) => each.length === query.columns.length);
  if (listed) return ports.map((port) => listed.indexOf(port));
  throw new PortsideError(
    'override-columns',
    `${node.name}: the SQL override gives ${counted(query.columns.length, 'column')} for ${counted(all.length, 'lookup port')}.`,
  );
}

/** Wraps a lookup's query in one that takes the values of the condition. */
function narrowed(sql: NodeSql, base: string, query: Query, narrowing: Narrowing[], positions: number[]): string {
  const { dialect } = sql.database;
  const conditions = narrowing.map(({ operator, value: { kind } }, index) => {
    const column = { ...query.columns[positions[index]], name: dialect.fold(`c${positions[index]}`) };
    return dialect.comparison(
      column,
      operator,
      index + 1,
      kind === 'date' ? kind : isNumeric(kind) ? 'number' : 'other',
    );
  });
  return `WITH portside_lookup (${query.columns.map((_, index) => `c${index}`).join(', ')}) AS (${base}\n) SELECT * FROM portside_lookup WHERE ${conditions.join(' AND ')}`;
}

/** The rows behind a Lookup: a file, a table, a query, or a persistent cache of one of them. */
export class LookupRows implements LookupSource {
  readonly signature: string;
  readonly order: LookupSource['order'];
  readonly isWritten: boolean;
  private readonly context: Context;
  private readonly binding: Binding;
  private readonly override: string = '';
  private readonly filter: string = '';
  private isFromCache = false;

  constructor(
    private readonly group: Group,
    private readonly node: NodeOf<'lookup'>,
  ) {
    const { context } = group;
    this.context = context;
    const binding = context.bindings.of(node) as Binding;
    this.binding = binding;
    if (binding.access === 'table') {
      const sql = new NodeSql(context, node, binding.connection);
      this.override = sql.expand(node.properties.query).trim();
      this.filter = sql
        .expand(node.properties.filter)
        .trim()
        .replace(/^WHERE\b/i, '');
    }
    const { persistent, cacheName } = node.properties;
    const from =
      binding.access === 'file'
        ? [binding.path, binding.layout.format, binding.spelling, binding.layout.columns]
        : [binding.connection.location, binding.schema + binding.table, this.override, this.filter];
    this.signature = JSON.stringify([from, context.session.highPrecision, persistent && cacheName]);
    this.order =
      binding.access === 'file' ? 'file' : /\bORDER\s+BY\b[\s\S]*--.*$/i.test(this.override) ? 'chosen' : 'none';
    this.isWritten =
      binding.access === 'table' &&
      (Boolean(context.checkpoints) ||
        group.mayChange(binding.connection, this.override || this.filter ? undefined : binding));
  }

  scan(ports: Port[], narrowing: Narrowing[], body: Parameters<LookupSource['scan']>[2]): void {
    const { group, node, context } = this;
    const { input, fields } = this.open(ports, narrowing);
    const reporter = new (context.session.onLoss === 'reject' ? StrictReporter : Reporter)(
      context,
      node.name,
      'reader',
      group.tracing(node),
    );
    context.tally.reporters.push(reporter);
    const scopes = new RowScopes(group, node, reporter);
    group.scan(input, (record) => {
      scopes.record(input, rowType(INSERT), (row) => {
        record.check(row.at());
        const values: Values = new Map(
          ports.map((port, index) => [port.name, record.field(fields[index], port, row.at(port))]),
        );
        body(values, row.at());
        group.program.line(`${group.program.bind(reporter)}.output++;`);
      });
    });
    if (narrowing.length) return;
    const report = (): void =>
      context.record.log(
        MAPPING,
        'DBG_21641',
        `${node.name}: the lookup cache holds ${reporter.output} rows${this.isFromCache ? ', from its persistent file' : ''}.`,
      );
    group.program.line(`${group.program.call(report)};`);
  }

  persist(ports: Port[], store: PackedStore, rows: () => string): void {
    const { node, context, group } = this;
    if (context.probe) return;
    const { program } = group;
    const { persistent, cached, dynamic } = node.properties;
    const saving = (open: () => StagedFile, then?: (file: StagedFile) => void): string => {
      const save = (numbers: Iterable<number>, valuesOf: (row: number) => unknown[]): void => {
        const file = open();
        writeCache({ signature: this.signature, ports, path: file.staged }, numbers, valuesOf);
        then?.(file);
      };
      const valuesOf = program.define('values', ['row'], () => {
        program.line(
          `return [${[
            ...store
              .read(
                'row',
                ports.map(({ name }) => name),
              )
              .values(),
          ]
            .map(({ code }) => code)
            .join(', ')}];`,
        );
      });
      return program.define('save', [], () => program.line(`${program.call(save, rows(), valuesOf)};`));
    };
    const { checkpointPath } = this;
    if (checkpointPath && !existsSync(checkpointPath)) {
      const publish = (file: StagedFile): void => {
        file.sync();
        file.publish();
      };
      group.starts.push(saving(() => context.transaction.scratchFile(checkpointPath), publish));
    }
    if (persistent && cached && (dynamic || !this.isFromCache)) {
      group.ends.push(saving(() => context.transaction.file(cachePath(context.job, node), false)));
    }
  }

  /** Where a session that may be resumed keeps the rows as this load order group first saw them. */
  private get checkpointPath(): string | undefined {
    const { checkpoints, analysis } = this.context;
    const [own, first] = [this.group.steps.find((step) => step.node === this.node), this.group.steps[0]];
    const name = `${analysis.steps.indexOf(own as Step)}-${analysis.steps.indexOf(first)}.db`;
    return checkpoints && this.binding.access === 'table' ? join(checkpoints.directory, name) : undefined;
  }

  private open(ports: Port[], narrowing: Narrowing[]): Opened {
    const { group, node, binding, context, signature, checkpointPath } = this;
    const { persistent, cached, recache } = node.properties;
    const read = (path: string) => readCache({ path, node, signature, ports });
    const kept =
      persistent && cached && !recache
        ? read(context.transaction.readablePath(cachePath(context.job, node)))
        : undefined;
    this.isFromCache = Boolean(kept);
    const saved = kept ?? (checkpointPath && read(checkpointPath));
    if (saved) {
      const input = new CursorInput({
        name: `The cache of ${node.name}`,
        columns: keptColumns(ports),
        open: cursorFrom(saved),
      });
      return { input, fields: ports.map((_, index) => index) };
    }
    if (binding.access === 'table') return this.openTable(binding, ports, narrowing);
    const columns = node.ports.filter((port) => port.lookup);
    return { input: new FileInput(group, node.name, binding), fields: ports.map((port) => columns.indexOf(port)) };
  }

  private openTable(binding: TableBinding, ports: Port[], narrowing: Narrowing[]): Opened {
    const { connection, table } = binding;
    const { node, context, override, filter } = this;
    const sql = new NodeSql(context, node, connection);
    const label = override ? 'SQL override' : 'query';
    const spelled = override ? undefined : sql.spelling(binding);
    const text = spelled
      ? `SELECT ${ports.map(({ name }) => spelled.column(name).sql).join(', ')} FROM ${spelled.sql}${filter && ` WHERE ${filter}`}`
      : override;
    context.record.log(MAPPING, 'DBG_21097', `Lookup Transformation [${node.name}]: SQL [${text}]`);
    const base = hasOwnSql(node.properties) ? sql.about(label, () => sql.translateOne(text)) : text;
    const query = sql.query(label, base, true);
    const fields = positionsIn(query, node, ports);
    const byField = query.columns.map((_, index) => ports[fields.indexOf(index)] as Port | undefined);

    const columns = keptColumns(
      byField.map((port, index) => port ?? { name: query.columns[index].name, type: 'string', precision: 0, scale: 0 }),
    );
    const options = { name: override ? node.name : table, columns, emptyIsNull: hasNoEmptyString(connection) };
    if (!narrowing.length) {
      const reading = {
        exact: needsExactIntegers(query, byField, context.session.highPrecision),
        alone: true,
        textual: isTextual(ports),
        table: hasOwnSql(node.properties) ? undefined : table,
      };
      return { input: queryInput(query, reading, options, (work) => sql.about(label, work)), fields };
    }
    const positions = narrowing.map(({ port }) => fields[ports.indexOf(port)]);
    const asked = sql.query(label, narrowed(sql, base, query, narrowing, positions), true);
    const keys = narrowing.map(({ value }) => value);
    const ask = (...values: unknown[]): unknown[][] => {
      const cursor = asked.ask(
        values.map((value, index) => (keys[index].kind === 'string' ? display(value) : unknownColumnValue(value))),
      );
      let rows = cursor.next() ?? [];
      for (let batch = cursor.next(); batch; batch = cursor.next()) rows = rows.concat(batch);
      context.tick();
      return rows;
    };
    const open = (program: Program): string =>
      remembered(this.group, keys, program.call(ask, ...keys.map(({ code }) => code)), () => sql.repeats(asked));
    return { input: new AnswerInput({ ...options, open }), fields };
  }
}
