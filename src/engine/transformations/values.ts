import type { Program } from '../expression/program';
import type { Value } from '../expression/value';
import { isOutput, type Port } from '../model/port';
import type { Builder, Checker, Values } from './contract';

export const valueAt = (values: Values, port: Pick<Port, 'name'>): Value => values.get(port.name) as Value;

export const pick = (values: Values, ports: Pick<Port, 'name'>[]): Values =>
  new Map(ports.map((port) => [port.name, valueAt(values, port)]));

export const usedOutputs = (ports: Port[], check: Checker): Port[] =>
  ports.filter((port) => isOutput(port) && check.isUsed(port));

/** The value that some code holds for a port, once it has been converted for that port. */
export function portValue(build: Pick<Builder, 'kindOf'>, port: Port, code: string): Value {
  const kind = build.kindOf(port);
  return { kind, code, maxLength: kind === 'string' ? port.precision || undefined : undefined };
}

/** Locals for ports whose values are set in more than one branch. They start as NULL. */
export const slots = (build: Builder, ports: Port[]): Values =>
  new Map(ports.map((port) => [port.name, portValue(build, port, build.program.local('null'))]));

export function assign(program: Program, to: Values, from: Values): void {
  for (const [name, slot] of to) {
    const value = from.get(name);
    if (value) program.line(`${slot.code} = ${value.code};`);
  }
}

/** No port can have this name, so a stored row can hold its type beside its values. */
const TYPE = '.type';

export const withType = (values: Values, type: Value): Values => new Map([...values, [TYPE, type]]);
export const typeIn = (values: Values): Value => values.get(TYPE) as Value;

const lowerCase = (text: string | null): string | null => text?.toLowerCase() ?? null;

/** The value by which a key is compared. */
export function keyValue(program: Program, value: Value, caseSensitive: boolean): Value {
  if (caseSensitive || value.kind !== 'string') return value;
  return { kind: 'string', code: program.local(program.call(lowerCase, value.code)) };
}

/**
 * Declares a function that takes values for the ports, for code that is reached from several places.
 * Gives a function that writes a call to it.
 */
export function defineEntry(
  build: Builder,
  ports: Port[],
  body: (values: Values, type: Value) => void,
): (values: Values, type: Value) => void {
  const { program } = build;
  const parameters: Values = new Map(ports.map((port) => [port.name, portValue(build, port, program.name('p'))]));
  const type: Value = { kind: 'integer', code: program.name('type') };
  const names = [type, ...parameters.values()].map(({ code }) => code);
  const entry = program.define('entry', names, () => body(parameters, type));
  return (values, { code }) =>
    program.line(`${entry}(${[code, ...ports.map((port) => values.get(port.name)?.code ?? 'null')].join(', ')});`);
}
