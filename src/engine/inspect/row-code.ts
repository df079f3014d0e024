import { atScale, display } from '../expression/values/display';
import type { RowValues } from '../model/inspection';
import type { Port } from '../model/port';
import { CALL_RESULT, type Sighting } from '../session/probe';
import type { Values } from '../transformations/contract';
import { isOfType } from '../validation/step';

export type ShownColumn = Pick<Port, 'name' | 'type' | 'precision' | 'scale'>;

/** A Router's outputs are shown under the names of its inputs, so that the rows of all its groups line up. */
export function shownValues({ step: { node } }: Pick<Sighting, 'step'>, values: Values): Values {
  if (!isOfType(node, 'router')) return values;
  const renamed = node.ports.flatMap(({ name, field }) => {
    const value = values.get(name);
    return value ? [[field || name, value] as const] : [];
  });
  return new Map(renamed);
}

/** The ports that have a value, in their order, and the code of an object that holds those values as text. */
export function rowCode({ group, step }: Sighting, values: Values): { columns: ShownColumn[]; code: string } {
  const columns = [...step.node.ports, { name: CALL_RESULT, type: 'string', precision: 0, scale: 0 } as const]
    .filter(({ name }) => values.get(name))
    .map(({ name, type, precision, scale }) => ({ name, type, precision, scale }));
  const named = (cells: unknown[]): RowValues =>
    Object.fromEntries(columns.map((column, index) => [column.name, display(atScale(cells[index], column))]));
  return { columns, code: group.program.call(named, `[${columns.map(({ name }) => values.get(name)?.code)}]`) };
}
