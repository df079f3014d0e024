import type { CustomRow } from '../../../resources/types/custom';
import { RowError } from '../expression/row-error';
import { display } from '../expression/values/display';
import { describeError, PortsideError } from '../model/error';
import { isInput, type Port } from '../model/port';

const plain = (value: unknown): unknown =>
  typeof value !== 'object' || value instanceof Uint8Array ? value : display(value);

/** Gives the function that makes a row as users' code sees it: dates and exact decimals are text. */
export function plainRows(ports: Port[]): (values: unknown[]) => CustomRow {
  const empty = Object.fromEntries(ports.map(({ name }) => [name, null]));
  return (values) => {
    const row: Record<string, unknown> = { ...empty };
    for (let index = 0; index < ports.length; index++) row[ports[index].name] = plain(values[index]);
    return row as CustomRow;
  };
}

/**
 * The values that users' code gave, in port order. An input that it leaves out passes through. A name that is no port
 * is a mistake that would lose its value.
 */
export function portValues(instance: string, ports: Port[], given: object, input: CustomRow): unknown[] {
  const stray = Object.keys(given).find(
    (key, at) => key !== ports[at]?.name && !ports.some(({ name }) => name === key),
  );
  if (stray !== undefined) {
    const names = ports.map(({ name }) => name).join(', ');
    throw new PortsideError(
      'custom-code',
      `${instance}: the code gives "${stray}", but the output ports are ${names}.`,
    );
  }
  return ports.map((port) => {
    const { name } = port;
    const value: unknown = Object.hasOwn(given, name) ? (given as CustomRow)[name] : isInput(port) ? input[name] : null;
    if (typeof value === 'boolean') return Number(value);
    if (value instanceof Date) return value.toISOString().slice(0, -1);
    if (typeof value !== 'object' || value === null || value instanceof Uint8Array) return value ?? null;
    throw new PortsideError(
      'custom-code',
      `${instance}.${name}: the code gives an object, and a port takes text, a number or null.`,
    );
  });
}

/** Runs users' code. What it throws rejects the row, unless that is one of our own reasons to end the session. */
export function guarded<T>(instance: string, code: () => T): T | RowError {
  try {
    const result = code();
    if (result instanceof Promise) throw new PortsideError('custom-code', `${instance}: the code must not be async.`);
    return result;
  } catch (error) {
    if (error instanceof PortsideError) throw error;
    return error instanceof RowError ? error : new RowError('custom-error', describeError(error).message);
  }
}
