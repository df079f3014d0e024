import type { CustomRow } from '../../../resources/types/custom';
import { Program } from '../expression/program';
import { RowError } from '../expression/row-error';
import { display } from '../expression/values/display';
import { describeError, PortsideError } from '../model/error';
import { isInput, type Port } from '../model/port';

const plain = (value: unknown): unknown =>
  typeof value !== 'object' || value instanceof Uint8Array ? value : display(value);

/** The same text, as the one copy by which V8 knows a property. */
const asKey = (name: string): string => Object.keys({ [name]: 0 })[0];

/** V8 makes a property quick only where a place in the code always names the same one, so each port gets its own. */
function compiled<T>(parameters: string[], body: (program: Program) => string): T {
  const program = new Program();
  return program.build(program.define('ports', parameters, () => program.line(`return ${body(program)};`)));
}

/** Gives the function that makes a row as users' code sees it: dates and exact decimals are text. */
export const plainRows = (ports: Port[]): ((values: unknown[]) => CustomRow) =>
  compiled(
    ['values'],
    (program) =>
      `{ ${ports.map(({ name }, at) => `[${program.bind(asKey(name))}]: ${program.call(plain, `values[${at}]`)}`)} }`,
  );

/**
 * Gives the function that lists the values that users' code gave, in port order. An input that it leaves out passes
 * through. A name that is no port is a mistake that would lose its value.
 */
export function portValues(instance: string, ports: Port[]): (given: object, input: CustomRow) => unknown[] {
  const names = ports.map(({ name }) => asKey(name));
  function keysOf(given: object): string[] {
    const keys = Object.keys(given);
    const stray = keys.find((key, at) => key !== names[at] && !names.includes(key));
    if (stray === undefined) return keys;
    throw new PortsideError(
      'custom-code',
      `${instance}: the code gives "${stray}", but the output ports are ${names.join(', ')}.`,
    );
  }
  function fromObject(value: object | boolean, name: string): unknown {
    if (typeof value === 'boolean') return Number(value);
    if (value instanceof Date) return value.toISOString().slice(0, -1);
    if (value instanceof Uint8Array) return value;
    throw new PortsideError(
      'custom-code',
      `${instance}.${name}: the code gives an object, and a port takes text, a number or null.`,
    );
  }
  const stored = (value: unknown, name: string): unknown =>
    typeof value === 'boolean' || (typeof value === 'object' && value !== null)
      ? fromObject(value, name)
      : (value ?? null);

  return compiled(['given', 'input'], (program) => {
    const keys = program.local(program.call(keysOf, 'given'));
    const values = ports.map((port, at) => {
      const name = program.bind(names[at]);
      const isGiven = `${keys}[${at}] === ${name} || Object.hasOwn(given, ${name})`;
      return program.call(stored, `${isGiven} ? given[${name}] : ${isInput(port) ? `input[${name}]` : 'null'}`, name);
    });
    return `[${values}]`;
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
