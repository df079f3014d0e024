import { constant } from '../../expression/apply';
import type { Environment } from '../../expression/contract';
import { convert } from '../../expression/convert';
import { Abort, Loss, RowError } from '../../expression/row-error';
import { NULL, type Value } from '../../expression/value';
import type { GraphNode } from '../../model/graph';
import type { Port } from '../../model/port';
import type { Row, Values } from '../../transformations/contract';
import { portValue, valueAt } from '../../transformations/values';
import type { Step } from '../../validation/step';
import type { Input } from '../read/input';
import type { KeptColumn } from '../record/record-file';
import { spanRowCode } from '../record/span-row';
import { keptColumns, type Reporter } from '../reporter';
import type { Group } from './group';

/** A default stands in for an error. A value that would be cut is a matter for onLoss. */
const takesNoDefault = (error: RowError): boolean => error instanceof Loss || error instanceof Abort;

/** Writes the code that stands around each row of one node, and turns any error in it into a reject. */
export class RowScopes {
  constructor(
    private readonly group: Group,
    private readonly node: GraphNode,
    readonly reporter: Reporter,
  ) {}

  /** A reject keeps the values that the row has now, before any is converted. */
  row(values: Values, type: Value, body: (row: Row) => void): void {
    const { columns, cells } = this.shown(values);
    this.scope(new Map(values), type, columns, cells, body);
  }

  /** A reject keeps the record as it was read. */
  record(input: Input, type: Value, body: (row: Row) => void): void {
    const cells = (): string => `${this.group.program.bind(input)}.${input.spans ? 'spans' : 'cells'}()`;
    this.scope(new Map(), type, input.columns ?? [], cells, body);
  }

  /** Code for a probe, which an error ends without rejecting the row. */
  aside(values: Values, type: Value, body: (row: Row) => void): void {
    this.group.program.escapable((leave) => body(this.createRow(new Map(values), type, () => leave)));
  }

  trace(values: Values): void {
    if (this.reporter.tracing !== 'verbose-data') return;
    const { program } = this.group;
    const { columns, cells } = this.shown(values);
    program.line(`${program.bind(this.reporter)}.trace(${program.bind(columns)}, ${cells()});`);
  }

  private shown(values: Values): { columns: KeptColumn[]; cells(): string } {
    const ports = this.node.ports.filter(({ name }) => values.has(name));
    const code = spanRowCode(ports.map((port) => valueAt(values, port)));
    return { columns: keptColumns(ports), cells: () => code };
  }

  /** The code that rejects a row stands once, after the block that each failing place leaves. */
  private scope(
    values: Values,
    type: Value,
    columns: KeptColumn[],
    cells: () => string,
    body: (row: Row) => void,
  ): void {
    const { program } = this.group;
    const [failure, guilty] = [program.local('null', 'failure'), program.name('port')];
    let canFail = false;
    program.escapable((leave) => {
      const fail = (error: string, port?: string): string => {
        canFail = true;
        return `${failure} = ${error}; var ${guilty} = ${port ? program.bind(port) : 'undefined'}; ${leave}`;
      };
      body(this.createRow(values, type, fail));
    });
    if (!canFail) return;
    program.line(
      `if (${failure} !== null) ${program.bind(this.reporter)}.reject(${failure}, ${guilty}, ${type.code}, ${program.bind(columns)}, ${cells()});`,
    );
  }

  private createRow(values: Values, type: Value, fail: (error: string, port?: string) => string): Row {
    const { group, node } = this;
    const { program, context } = group;
    const { session, config, variables, clock, currentYear, analysis } = context;
    const absorbs = session.onLoss === 'powercenter' && !(node.kind === 'target' && node.properties.rejectOverflows);

    const environment = (port: string | undefined, onError: (error: string) => string): Environment => {
      const self: Environment = {
        program,
        highPrecision: session.highPrecision,
        dateFormat: config.dateFormat,
        currentYear,
        clock,
        rowType: type.code,
        settle: (variable) => {
          const isError = `instanceof ${program.bind(RowError)}`;
          const absorbed = `(${variable} = ${program.bind(this.reporter)}.absorb(${variable}, ${program.bind(port ?? '')}))`;
          program.line(
            `if (${variable} ${isError}${absorbs ? ` && ${absorbed} ${isError}` : ''}) { ${onError(variable)} }`,
          );
        },
        port: (name) => values.get(name) ?? NULL,
        variable(name) {
          const { kind, value } = variables.startValue(name);
          return constant(program, kind, value);
        },
        variableCell(name) {
          program.remembers = true;
          return variables.cell(name);
        },
        call(_, name, operands) {
          const callee = group.steps.find(
            (step) => step.node.kind === 'transformation' && step.node.name === name,
          ) as Step;
          return group.operatorOf(callee).call?.(operands, self) as Value;
        },
      };
      return self;
    };

    const at = (port?: Pick<Port, 'name'>): Environment => environment(port?.name, (error) => fail(error, port?.name));
    const defaultOf = (port: Port): Value =>
      convert(at(port), analysis.defaults.get(port)?.generate(at(port)) ?? NULL, port, { result: true });

    return {
      values,
      type,
      at,
      defaultOf,
      reject: (error) => program.line(fail(program.bind(error))),
      output(port, compute) {
        const result = (site: Environment): Value => convert(site, compute(site), port, { result: true });
        if (!analysis.defaults.has(port)) return result(at(port));
        const slot = program.local('null');
        return program.escapable((done) => {
          program.escapable((useDefault) => {
            const onError = (error: string): string =>
              `if (${program.call(takesNoDefault, error)}) { ${fail(error, port.name)} } ${useDefault}`;
            program.line(`${slot} = ${result(environment(port.name, onError)).code}; ${done}`);
          });
          const { kind, code } = defaultOf(port);
          program.line(`${slot} = ${code};`);
          return portValue({ kindOf: () => kind }, port, slot);
        });
      },
    };
  }
}
