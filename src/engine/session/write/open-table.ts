import type { TableColumn, TableInfo, WriterOptions } from '../../connectors/database';
import type { Program } from '../../expression/program';
import { RowError } from '../../expression/row-error';
import { hasBytes, spanOperands, withSpan } from '../../expression/span-code';
import type { Value } from '../../expression/value';
import { PortsideError } from '../../model/error';
import type { TargetNode } from '../../model/graph';
import type { Port } from '../../model/port';
import { byName, sameName } from '../../model/repository';
import type { Operator } from '../../transformations/contract';
import { valueAt } from '../../transformations/values';
import { keyFault, UPDATE_PORT } from '../../validation/check-session';
import type { Step } from '../../validation/step';
import type { TableBinding } from '../bindings';
import type { Group } from '../compile/group';
import { WRITER } from '../context';
import { NodeSql } from '../node-sql';
import { hasNoEmptyString } from '../read/open-source';
import { keptColumns } from '../reporter';
import type { Ledger } from './ledger';
import { TableTarget } from './table-target';
import { toDatabase } from './to-database';

function overrideOf(sql: NodeSql, node: TargetNode, linked: Port[]): WriterOptions['override'] {
  const parameters: number[] = [];
  const text = sql.expand(node.properties.updateOverride).replace(UPDATE_PORT, (whole, written?: string) => {
    if (!written) return whole;
    const index = linked.findIndex(({ name }) => sameName(name, written.replaceAll('"', '')));
    if (index < 0)
      throw new PortsideError(
        'unknown-port',
        `${node.name}: the update override uses :TU.${written}, which is not a linked column.`,
      );
    parameters.push(index);
    return sql.placeholder(linked[index]);
  });
  if (!text.trim()) return undefined;
  const label = 'update override';
  return { sql: sql.about(label, () => sql.translateOne(text)), parameters, place: `${node.name}, ${label}: ` };
}

function columnOf(table: TableInfo, node: TargetNode, { name }: Port): TableColumn {
  const column = byName(table.columns, name);
  if (column) return column;
  const names = table.columns.map((each) => each.name).join(', ');
  throw new PortsideError(
    'missing-column',
    `${node.name}: the table ${table.name} has no column ${name}. It has ${names}.`,
  );
}

/** Writes the code that gives the packer one value. Text that lies in a buffer goes as it is. */
function pack(program: Program, packer: string, value: Value): string {
  if (!hasBytes(value)) return `${packer}.value(${value.code});`;
  return `${packer}.span(${spanOperands(withSpan(program, value).span).join(', ')});`;
}

/** Prepares a table for a target instance, and gives the code that writes to it. */
export function openTable(group: Group, step: Step, binding: TableBinding, ledger: Ledger, linked: Port[]): Operator {
  const { context, program } = group;
  const { record, session } = context;
  const node = step.node as TargetNode;
  const { connection, settings } = binding;
  const sql = new NodeSql(context, node, connection);
  const table = sql.database.describe(binding.table, binding.schema) as TableInfo;
  const columns = linked.map((port) => columnOf(table, node, port));
  const fault = keyFault(step);
  const keys = fault
    ? []
    : linked.flatMap(({ name }, index) => (byName(node.definition.columns, name)?.primaryKey ? [index] : []));
  const shown = node.ports.filter(({ name }) => byName(table.columns, name));
  const override = overrideOf(sql, node, linked);
  const writer =
    group.writers.get(node) ??
    sql.database.writer({
      table,
      columns,
      keys: keys.map((index) => ({ index, isDate: linked[index].type === 'date/time' })),
      shown: shown.map(({ name }) => name),
      override,
    });
  const rules = {
    settings,
    onLoss: session.onLoss,
    keyFault: fault,
    hasOverride: Boolean(override),
    keys,
    shown: keptColumns(shown),
  };
  const target = new TableTarget(writer, ledger, rules);
  ledger.queue = context.transaction.addQueue(writer.queue);
  context.transaction.participants.push({ settle: writer.release, committed() {}, rolledBack() {} });
  group.afterRows.push(writer.release);

  const key = keys.map((index) => linked[index].name).join(', ') || 'none';
  record.log(
    WRITER,
    'WRT_8124',
    `Target Table ${table.name} (${node.name}): columns ${columns.map(({ name }) => name).join(', ')}; key ${key}${override ? `; update ${override.sql}` : ''}`,
  );
  if (settings.truncate) {
    group.beforeRows.push(() => {
      if (context.checkpoints?.admits(sql.database) === false) return;
      const { truncate } = sql.database.dialect;
      if (truncate && !(sql.database.run(truncate(table.sql)) instanceof RowError))
        return record.log(WRITER, 'WRT_8051', `Target table ${table.name} truncated.`);
      const result = sql.database.run(`DELETE FROM ${table.sql}`);
      if (result instanceof RowError)
        throw new PortsideError(
          'truncate',
          `${node.name}: the table ${table.name} cannot be emptied: ${result.message}.`,
        );
      record.log(WRITER, 'WRT_8051', `Target table ${table.name} truncated: ${result.changes} rows removed.`);
    });
  }

  return {
    receive(row) {
      const values = linked.map((port, index) =>
        toDatabase(row.at(port), valueAt(row.values, port), {
          port,
          column: columns[index],
          isStrict: connection.standIn,
          emptyIsNull: hasNoEmptyString(connection),
        }),
      );
      const [self, packer] = [program.bind(target), program.bind(writer.queue.packer)];
      const type = row.type.code;
      const write = (): void => {
        program.block(`if (${self}.takes(${type}))`, () => {
          const cells = values.map((value) => pack(program, packer, value));
          for (const cell of cells) program.line(cell);
          program.line(`${self}.write(${type});`);
        });
        program.line(`else ${self}.turnAway(${type}, [${values.map(({ code }) => code).join(', ')}]);`);
      };
      if (!context.checkpoints) return write();
      const checkpoints = program.bind(context.checkpoints);
      program.block(`if (${checkpoints}.admits(${program.bind(sql.database)}))`, () => {
        write();
        program.line(`${checkpoints}.rowWritten();`);
      });
    },
  };
}
