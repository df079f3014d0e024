import type { Sqlite } from './driver';

const DETERMINISTIC = 0x800;
/** SQLite calls these deterministic, though each can read the clock. So can some of the translator's. */
const TIMELY = ['date', 'time', 'datetime', 'julianday', 'unixepoch', 'strftime', 'timediff'];

/** Whether a query's rows depend only on its values and on stored tables. Its program shows what views hide. */
export function isRepeatable(database: Sqlite, sql: string, values: number): boolean {
  const program = database.prepare(`EXPLAIN ${sql}`).all(Array(values).fill(null)) as { opcode: string; p4: string }[];
  const isPure = database
    .prepare(`SELECT min(builtin AND flags & ${DETERMINISTIC}) FROM pragma_function_list WHERE name = ?`)
    .pluck();
  return program.every(({ opcode, p4 }) => {
    if (opcode !== 'Function' && opcode !== 'PureFunc') return opcode !== 'VOpen';
    const name = p4.slice(0, p4.lastIndexOf('('));
    return !TIMELY.includes(name) && isPure.get(name);
  });
}
