import { convert } from '../expression/convert';
import { RowError } from '../expression/row-error';
import { NULL } from '../expression/value';
import { display } from '../expression/values/display';
import { counted } from '../model/counted';
import { isInput, type Port } from '../model/port';
import { byName, sameName } from '../model/repository';
import { splitStatements } from '../sql/split';
import type { Checker, Definition, NodeOf, SqlRunner, Values } from './contract';
import { remembered } from './remembered-answers';
import { usedOutputs, valueAt } from './values';

/** A row that leaves. */
type Answer = [error: string | null, changes: number | null, ...columns: unknown[]];
const FIRST_COLUMN = 2;

/** Each with the code that reads it from an Answer. */
const STATUS_PORTS = [
  { name: 'SQLError', read: '[0]' },
  { name: 'NumRowsAffected', read: '[1]' },
  { name: 'ScriptResult', read: "[0] === null ? 'PASSED' : 'FAILED'" },
  { name: 'ScriptError', read: '[0]' },
];

/** A quoted text or name or a comment, which is passed over, or `?port?`. */
export const BINDING = /'(?:[^']|'')*'|"[^"]*"|--.*|\/\*[\s\S]*?\*\/|\?([^\s?]+)\?/g;
const SUBSTITUTION = /~([^\s~]+)~/g;

/** Answers one row. */
interface Asker {
  run(inputs: unknown[]): Answer[];
  /** Whether the bound inputs alone decide the answers. */
  isRepeatable(): boolean;
}

function queryAsker({ ports, properties }: NodeOf<'sql'>, runner: SqlRunner, template: string, width: number): Asker {
  const inputs = ports.filter(isInput);
  const indexOf = (name: string): number => inputs.findIndex((port) => sameName(port.name, name));
  const { maxRows, continueOnError, active } = properties;

  /** A statement with placeholders, and the input that each takes. */
  function bind(statement: string): { sql: string; order: number[] } {
    const order: number[] = [];
    const sql = statement.replace(BINDING, (whole, name) => {
      if (!name) return whole;
      order.push(indexOf(name));
      return indexOf(name) < 0 ? '?' : runner.placeholder(inputs[indexOf(name)]);
    });
    return { sql, order };
  }

  const isFixed = !template.includes('~');
  let latest = { text: '', statements: [] as ReturnType<typeof bind>[] };

  const run = (values: unknown[]): Answer[] => {
    const text = isFixed
      ? template
      : template.replace(SUBSTITUTION, (whole, name) =>
          indexOf(name) < 0 ? whole : (display(values[indexOf(name)]) ?? ''),
        );
    if (text !== latest.text) latest = { text, statements: splitStatements(text).map(bind) };
    const answers: Answer[] = [];
    for (const { sql, order } of latest.statements) {
      const result = runner.run(
        sql,
        order.map((index) => values[index] ?? null),
      );
      const failure =
        result instanceof RowError
          ? result.message
          : result.columns.length > width &&
            `The query gives ${counted(result.columns.length, 'column')} for ${counted(width, 'output port')}.`;
      if (failure) answers.push([failure, null]);
      if (failure && !continueOnError) break;
      if (failure || result instanceof RowError) continue;
      for (const row of maxRows ? result.rows.slice(0, maxRows) : result.rows) answers.push([null, 0, ...row]);
      if (!result.columns.length) answers.push([null, result.changes]);
    }
    return active ? answers : answers.slice(0, 1);
  };
  return { run, isRepeatable: () => isFixed && latest.statements.every(({ sql }) => runner.isRepeatable(sql)) };
}

function scriptAsker(runner: SqlRunner, input: number): Asker {
  const run = (values: unknown[]): Answer[] => {
    const changes = runner.script(display(values[input]) ?? '');
    return [changes instanceof RowError ? [changes.message, null] : [null, changes]];
  };
  return { run, isRepeatable: () => false };
}

const boundNames = (query: string): string[] =>
  splitStatements(query).flatMap((statement) => [...statement.matchAll(BINDING)].flatMap(([, name]) => name ?? []));

function checkBindings({ ports, properties }: NodeOf<'sql'>, check: Checker): void {
  for (const name of boundNames(properties.query)) {
    if (!byName(ports.filter(isInput), name))
      check.error('unknown-port', `the query binds ?${name}?, which is not an input port.`);
  }
}

export const passedFrom = (ports: Port[], port: Port): Port | undefined =>
  port.direction === 'both' ? port : byName(ports.filter(isInput), port.name.replace(/_output$/i, ''));

/** The ports that take the query's columns. */
export const resultPorts = (ports: Port[]): Port[] =>
  ports.filter((port) => port.direction === 'output' && !byName(STATUS_PORTS, port.name) && !passedFrom(ports, port));

export const sql: Definition<'sql'> = (node, check) => {
  const { ports, properties } = node;
  if (!properties.staticConnection)
    check.error('unsupported', 'a SQL transformation with a dynamic connection cannot be run.');
  checkBindings(node, check);
  const inputs = ports.filter(isInput);
  const columns = resultPorts(ports);
  const passesThrough = ports.some((port) => port.direction !== 'input' && passedFrom(ports, port));
  const scriptPort = byName(inputs, 'ScriptName');
  if (properties.mode === 'script' && !scriptPort)
    check.error('invalid-port', 'script mode needs the input port ScriptName.');

  return {
    role: properties.active ? 'active' : 'passive',
    compile(build) {
      const { program } = build;
      const runner = build.sql();
      const template = properties.mode === 'script' ? '' : runner.expand(properties.query);
      const { run, isRepeatable } =
        properties.mode === 'script'
          ? scriptAsker(runner, inputs.indexOf(scriptPort as Port))
          : queryAsker(node, runner, template, columns.length);
      const names = boundNames(template);
      const bound = inputs.filter((port) => names.some((name) => sameName(port.name, name)));
      const report = (answers: Answer[]): Answer[] => {
        for (const answer of answers) if (answer[0] !== null) build.warn(`${node.name}: ${answer[0]}`);
        return answers.length || (properties.active && !passesThrough) ? answers : [[null, 0]];
      };
      return {
        receive(row) {
          const call = program.call(run, `[${inputs.map((port) => valueAt(row.values, port).code)}]`);
          const keys = bound.map((port) => valueAt(row.values, port));
          const answers = program.local(program.call(report, remembered(build, keys, call, isRepeatable)));
          program.block(`if (${answers}.length === 0)`, () => build.countFiltered());
          const each = program.name('answer');
          program.block(`for (var ${each} of ${answers})`, () => {
            build.row(row.values, row.type, (result) => {
              const values: Values = new Map();
              for (const port of usedOutputs(ports, check)) {
                const input = passedFrom(ports, port);
                const read =
                  byName(STATUS_PORTS, port.name)?.read ?? `[${FIRST_COLUMN + columns.indexOf(port)}] ?? null`;
                const site = result.at(port);
                values.set(
                  port.name,
                  input
                    ? convert(site, row.values.get(input.name) ?? NULL, port)
                    : build.fromDatabase(site, `${each}${read}`, port),
                );
              }
              build.send(values, row.type);
            });
          });
        },
      };
    },
  };
};
