import type { CustomRow, Procedure } from '../../../resources/types/custom';
import type { Site } from '../expression/contract';
import { RowError } from '../expression/row-error';
import type { Value } from '../expression/value';
import { PortsideError } from '../model/error';
import { isInput, isOutput, type Port } from '../model/port';
import type { Builder, Definition, NodeOf } from './contract';
import { guarded, plainRows, portValues } from './user-code';
import { usedOutputs, valueAt } from './values';

/** The workspace file that answers for a procedure. */
export function procedurePath({ name, properties }: Pick<NodeOf<'stored-procedure'>, 'name' | 'properties'>): string {
  const procedure = properties.procedure || /^[^(]+/.exec(properties.callText)?.[0].trim() || name;
  return `Procedures/${procedure.replace(/[^\p{L}\p{N}_.$#-]/gu, '_')}.ts`;
}

/** The port that PROC_RESULT gives. */
export const resultPort = (ports: Port[]): Port | undefined =>
  ports.find((port) => port.return) ?? ports.find(isOutput);

/** The arguments in a Call Text such as `archive('2024', 3)`, named by their positions from 1. */
function callArguments(callText: string): CustomRow {
  const list = /\((.*)\)/s.exec(callText)?.[1] ?? '';
  const values = [...list.matchAll(/\s*(?:'([^']*)'|"([^"]*)"|([^,]+))/g)].map(
    (match) => match[1] ?? match[2] ?? match[3].trim(),
  );
  return Object.fromEntries(values.map((value, index) => [index + 1, value]));
}

function open(node: NodeOf<'stored-procedure'>, build: Builder): (input: CustomRow) => unknown[] | RowError {
  const path = procedurePath(node);
  const procedure = build.loadModule(path) as Procedure;
  if (typeof procedure !== 'function')
    throw new PortsideError('custom-code', `${node.name}: ${path} must export a function as its default.`);
  const runner = build.sql();
  const run = (sql: string, values: unknown[]) => {
    const result = runner.run(sql, values);
    if (result instanceof RowError) throw new Error(result.message);
    return result;
  };
  const database: Parameters<Procedure>[1] = {
    execute: (sql, ...values) => run(sql, values).changes,
    query(sql, ...values) {
      const { rows, columns } = run(sql, values);
      return rows.map((row) => Object.fromEntries(columns.map((column, index) => [column, row[index]])) as CustomRow);
    },
  };
  const valuesOf = portValues(node.name, node.ports.filter(isOutput));
  return (input) => {
    const result = guarded(node.name, () => procedure(input, database));
    if (result instanceof RowError) return result;
    return valuesOf(result ?? {}, input);
  };
}

export const storedProcedure: Definition<'stored-procedure'> = (node, check) => {
  const { ports, properties } = node;
  const [inputs, outputs] = [ports.filter(isInput), ports.filter(isOutput)];
  const isConnected = properties.when === 'row' && ports.some((port) => check.isFed(port) || check.isUsed(port));

  return {
    role: isConnected ? 'passive' : 'helper',
    compile(build) {
      const { program } = build;
      const procedure = open(node, build);
      const plainRow = plainRows(inputs);
      const perRow = (...values: unknown[]): unknown[] | RowError => procedure(plainRow(values));
      const call = (site: Site, given: Value[]): ((port: Port, at: Site) => Value) => {
        const results = program.local(program.call(perRow, ...given.map(({ code }) => code)));
        site.settle(results);
        return (port, at) => build.fromDatabase(at, `${results}[${outputs.indexOf(port)}]`, port);
      };
      return {
        once: () => procedure(callArguments(build.sql().expand(properties.callText))),
        call: (given, site) => call(site, given)(resultPort(ports) as Port, site),
        receive(row) {
          const result = call(
            row.at(),
            inputs.map((port) => valueAt(row.values, port)),
          );
          build.send(
            new Map(usedOutputs(ports, check).map((port) => [port.name, result(port, row.at(port))])),
            row.type,
          );
        },
      };
    },
  };
};
