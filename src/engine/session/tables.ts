import type { Column } from '../model/definition';
import { PortsideError } from '../model/error';
import { byName, sameName } from '../model/repository';
import { isOfType, type Step } from '../validation/step';
import type { TableBinding } from './bindings';
import { type Context, MAPPING } from './context';

interface TableContext extends Pick<Context, 'bindings'> {
  transaction: Pick<Context['transaction'], 'database'>;
  record: Pick<Context['record'], 'log'>;
}

const storedColumns = ({ columns }: TableBinding): Column[] =>
  columns.filter((column) => column.type && !column.fileName);

/** The tables that steps name themselves. A query of the user's may not read the table that its node names. */
function namedTables({ bindings }: TableContext, steps: Step[]): { step: Step; binding: TableBinding }[] {
  const rank = ({ node }: Step): number => ['target', 'source', 'transformation'].indexOf(node.kind);
  return steps
    .toSorted((a, b) => rank(a) - rank(b))
    .flatMap((step) => {
      const binding = bindings.of(step.node);
      const isQueried = isOfType(step.node, 'lookup') && step.node.properties.query.trim();
      return binding?.access === 'table' && binding.table && !isQueried ? [{ step, binding }] : [];
    });
}

/**
 * Creates the tables that are missing: on a stand-in all of them, and elsewhere those of targets.
 * One table may have several definitions, and gets the columns of them all.
 */
export function createMissingTables(context: TableContext, steps: Step[], onStandIns: boolean): void {
  const tables = namedTables(context, steps).filter(({ binding }) => binding.connection.standIn === onStandIns);
  for (const { step, binding } of tables) {
    const { connection, table, schema, databaseType } = binding;
    const database = context.transaction.database(connection);
    if ((!onStandIns && step.node.kind !== 'target') || database.describe(table, schema)) continue;
    const columns = storedColumns(binding);
    for (const { binding: other } of onStandIns ? tables : []) {
      if (other.connection.location !== connection.location || !sameName(other.table, table)) continue;
      columns.push(
        ...storedColumns(other)
          .filter(({ name }) => !byName(columns, name))
          .map((column) => ({ ...column, primaryKey: false, notNull: false })),
      );
    }
    if (!columns.length)
      throw new PortsideError('invalid-property', `${step.node.name}: its definition has no columns.`);
    database.createTable(table, columns, databaseType, schema);
    context.record.log(MAPPING, 'TM_6827', `Created the table ${table} on ${connection.name}, from ${step.node.name}.`);
  }
}
