import { columnDatatype } from '../model/column-type';
import type { Source, Target } from '../model/definition';
import { type Port, portSchema } from '../model/port';
/** What zod gives is slow to copy, and a copy of it is not. */
export const PLAIN_PORT: Port = { ...portSchema.parse({ name: '-', type: 'string' }) };

export function columnPorts({ columns, databaseType }: Source | Target, direction: Port['direction']): Port[] {
  return columns
    .filter((column) => column.type)
    .map((column) => ({ ...PLAIN_PORT, ...columnDatatype(column, databaseType), name: column.name, direction }));
}
