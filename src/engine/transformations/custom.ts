import type { Custom, CustomRow, Output, RowType } from '../../../resources/types/custom';
import { Abort, RowError } from '../expression/row-error';
import type { Value } from '../expression/value';
import { PortsideError } from '../model/error';
import { isInput, isOutput } from '../model/port';
import type { Builder, Definition, NodeOf, Values } from './contract';
import { INSERT, ROW_TYPE_NAMES } from './row-type';
import { guarded, plainRows, portValues } from './user-code';
import { usedOutputs, valueAt } from './values';

interface Emitted {
  type: number;
  /** Those of the output ports. */
  values: unknown[];
}

function open({ name, ports, properties }: NodeOf<'custom'>, build: Builder) {
  const fail = (cause: string): never => {
    throw new PortsideError('custom-code', `${name}: ${properties.module} ${cause}`);
  };
  const create = build.loadModule(properties.module) as Custom;
  const handlers =
    typeof create === 'function'
      ? create({ log: (text) => build.log(`${name}: ${text}`), parameter: build.parameter })
      : undefined;
  if (typeof handlers?.row !== 'function')
    return fail('must export, as its default, a function that returns { row(input, output) }.');
  const plainRow = plainRows(ports.filter(isInput));
  const valuesOf = portValues(name, ports.filter(isOutput));

  function collect(type: number, input: CustomRow, call: (output: Output) => void): Emitted[] | RowError {
    const rows: Emitted[] = [];
    const emit = (values: object, flag?: RowType): void => {
      if (flag && !properties.flagsRows) fail('flags a row, but Update Strategy Transformation is off.');
      if (flag && !ROW_TYPE_NAMES.includes(flag))
        fail(`flags a row "${flag}". The types are ${ROW_TYPE_NAMES.join(', ')}.`);
      const kept = properties.flagsRows || !properties.active ? type : INSERT;
      rows.push({ type: flag ? ROW_TYPE_NAMES.indexOf(flag) : kept, values: valuesOf(values ?? {}, input) });
    };
    const abort = (message: string): never => {
      throw new Abort(message);
    };
    const result = guarded(name, () => call({ emit, abort }));
    return result instanceof RowError ? result : rows;
  }

  return {
    row(type: number, values: unknown[]): Emitted[] | RowError {
      const input = plainRow(values);
      const rows = collect(type, input, (output) => handlers.row(input, output, ROW_TYPE_NAMES[type]));
      if (!properties.active && !(rows instanceof RowError) && rows.length !== 1)
        fail('must emit one row for each row, since it is not active.');
      return rows;
    },
    end(): Emitted[] {
      const rows = collect(INSERT, {}, (output) => handlers.end?.(output));
      if (rows instanceof Abort) throw new PortsideError(rows.code, `${name}: ${rows.message}`);
      if (rows instanceof RowError) return fail(`failed at the end of its rows: ${rows.message}`);
      return properties.active || !rows.length ? rows : fail('cannot emit rows at its end, since it is not active.');
    },
  };
}

export const custom: Definition<'custom'> = (node, check) => {
  const { ports, properties } = node;
  if (!properties.module) check.error('invalid-property', 'it needs the path of its TypeScript module.');
  if (properties.flagsRows && !properties.active)
    check.error('invalid-property', 'only an active Custom transformation can flag rows.');
  const outputs = ports.filter(isOutput);

  return {
    role: properties.active ? 'active' : 'passive',
    flagsRows: properties.flagsRows,
    compile(build) {
      const { program } = build;
      const handlers = program.bind(open(node, build));
      const sendOne = (emitted: string): void => {
        const given: Values = new Map(
          outputs.map(({ name }, index) => [name, { kind: 'null', code: `${emitted}.values[${index}]` }]),
        );
        const type: Value = build.dataDriven
          ? { kind: 'integer', code: program.local(`${emitted}.type`) }
          : build.startType;
        build.row(given, type, (row) => {
          const values = usedOutputs(ports, check).map(
            (port) => [port.name, build.fromDatabase(row.at(port), valueAt(given, port).code, port)] as const,
          );
          build.send(new Map(values), type);
        });
      };
      let send: string | undefined;
      return {
        receive(row) {
          const values = ports.filter(isInput).map((port) => valueAt(row.values, port).code);
          const rows = program.local(`${handlers}.row(${row.type.code}, [${values.join(', ')}])`);
          row.at().settle(rows);
          if (!properties.active) return sendOne(`${rows}[0]`);
          send = program.define('send', ['emitted'], () => sendOne('emitted'));
          program.block(`if (${rows}.length === 0)`, () => build.countFiltered());
          program.line(`${rows}.forEach(${send});`);
        },
        finish() {
          const rows = program.state('null');
          program.line(`${rows} = ${handlers}.end();`);
          if (send)
            build.loop(`${rows}.length`, (index) =>
              build.from({ line: `${index} + 1` }, () => program.line(`${send}(${rows}[${index}]);`)),
            );
        },
      };
    },
  };
};
