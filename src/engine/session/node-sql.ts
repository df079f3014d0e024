import { readFileSync } from 'node:fs';
import type { Database, Query, StatementResult } from '../connectors/database';
import { RowError } from '../expression/row-error';
import { canonicalBigint, Decimal } from '../expression/values/decimal';
import { display, parameterText } from '../expression/values/display';
import { describeError, PortsideError, STOPPED } from '../model/error';
import type { GraphNode } from '../model/graph';
import { expand } from '../model/parameters';
import type { Port } from '../model/port';
import { needsTranslation } from '../sql/dialect';
import { splitStatements } from '../sql/split';
import type { SqlResult, SqlRunner } from '../transformations/contract';
import { locate } from '../workspace/places';
import { type BoundConnection, type TableBinding, writesTo } from './bindings';
import { type Context, MAPPING } from './context';
import { type Spelling, spellingOf } from './spelling';

/** A value for a parameter whose column is not known. A whole number is bound as one, or it would read `5.0` as text. */
export function unknownColumnValue(value: unknown): unknown {
  const number = value instanceof Decimal && `${value.trim()}` === display(value.toNumber()) ? value.toNumber() : value;
  if (typeof number === 'number') return Number.isSafeInteger(number) ? BigInt(number) : number;
  return typeof value === 'bigint' || value instanceof Uint8Array ? value : display(value);
}

const NOT_RUN = new RowError('not-run', 'A preview or a trace runs no SQL that writes.');

/** Not every database has a transaction that can only read, so a statement's words are looked at too. */
function isQuery(sql: string): boolean {
  const words = sql.replace(/'[^']*'|"[^"]*"|--.*|\/\*[\s\S]*?\*\//g, ' ');
  return /^[\s(]*(SELECT|WITH|VALUES)\b/i.test(words) && !/\b(INTO|UPDATE|DELETE|MERGE|NEXTVAL|SETVAL)\b/i.test(words);
}

/** Pastes the session's parameters into a user's SQL. */
export function expandSql(
  { clock, variables }: Pick<Context, 'clock' | 'variables'>,
  node: GraphNode,
  connection: BoundConnection,
  text: string,
): string {
  const spell = connection.isServer || /^(SQLite|)$/.test(connection.databaseType) ? display : parameterText;
  const start = spell(clock.sessionStart)?.replace(/\.\d+$/, '') ?? null;
  const expanded = expand(text, { ...variables.seenFrom(node), $$$SESSSTARTTIME: start });
  const missing = /\$\$[\p{L}_][\p{L}\p{N}_]*/u.exec(expanded.replace(/'[^']*'|--.*|\/\*[\s\S]*?\*\//g, ' '))?.[0];
  if (!missing) return expanded;
  throw new PortsideError(
    'missing-parameter',
    `${node.name}: its SQL uses ${missing}, which has no value. Give it one in a parameter file, or with --param.`,
  );
}

/** Runs the SQL that a user wrote in one node, on that node's connection. */
export class NodeSql implements SqlRunner {
  readonly database: Database;
  private readonly translated = new Map<string, string[]>();

  constructor(
    private readonly context: Context,
    private readonly node: GraphNode,
    readonly connection: BoundConnection,
  ) {
    this.database = context.transaction.database(connection);
  }

  expand(text: string): string {
    return expandSql(this.context, this.node, this.connection, text);
  }

  /** SQLite has no dates, so the translator has to be told of one: TRUNC and arithmetic depend on it. */
  placeholder({ type }: Port): string {
    const { isServer, databaseType } = this.connection;
    return type === 'date/time' && !isServer && needsTranslation(databaseType) ? 'CAST(? AS TIMESTAMP)' : '?';
  }

  spelling({ table, schema }: TableBinding): Spelling {
    const found = this.database.describe(table, schema);
    if (!found && this.connection.isServer) {
      const name = [schema, table].filter(Boolean).join('.');
      throw new PortsideError(
        'missing-table',
        `${this.node.name}: the connection ${this.connection.name} has no table ${name}. Check its name and owner, and that the user may read it.`,
      );
    }
    return spellingOf(this.database.dialect, table, found);
  }

  /** Runs work on a user's SQL, and puts the place before any error. */
  about<T>(label: string, work: () => T): T {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof PortsideError) || error.code === STOPPED || error.message.startsWith(`${this.node.name}:`))
        throw error;
      const advice =
        this.connection.standIn && /no such (table|column)/.test(error.message)
          ? ' `portside standin` makes what a stand-in lacks.'
          : '';
      throw new PortsideError(error.code, `${this.node.name}, ${label}: ${error.message}${advice}`);
    }
  }

  /** One statement whose parameters have been pasted in. */
  translateOne(sql: string): string {
    const statements = this.translate(sql);
    if (statements.length === 1) return statements[0];
    throw new PortsideError('sql', 'the SQL must be a single statement.');
  }

  query(label: string, sql: string, isNative: boolean): Query {
    return this.about(label, () => this.database.query(isNative ? sql : this.translateOne(sql)));
  }

  /** Has the database prepare a statement whose parameters have been pasted in. */
  explain(label: string, sql: string): void {
    this.about(label, () => {
      for (const statement of this.translate(sql)) {
        // EXPLAIN ANALYZE would run what follows it.
        const result = /^[\s(]*ANALY[SZ]E\b/i.test(statement) || this.database.run(`EXPLAIN ${statement}`);
        if (result instanceof RowError) throw new PortsideError('sql', result.message);
      }
    });
  }

  run(sql: string, values: unknown[] = []): SqlResult {
    // What was sent to the targets before this row must be there to be seen.
    this.context.transaction.flush();
    let statements: string[];
    try {
      statements = this.translate(sql);
    } catch (error) {
      if (describeError(error).code === 'sql-syntax') return new RowError('sql', describeError(error).message);
      return this.about('SQL', () => {
        throw error;
      });
    }
    if (this.context.probe && !statements.every(isQuery)) return NOT_RUN;
    const total: StatementResult = { rows: [], columns: [], changes: 0 };
    for (const statement of statements) {
      const result = this.database.run(statement, values.map(unknownColumnValue));
      if (result instanceof RowError) return result;
      for (const row of result.rows)
        for (let at = 0; at < row.length; at++)
          if (typeof row[at] === 'bigint') row[at] = canonicalBigint(row[at] as bigint);
      total.rows = result.rows;
      total.columns = result.columns;
      total.changes += result.changes;
    }
    return total;
  }

  isRepeatable(sql: string): boolean {
    const { bindings } = this.context;
    const isShared = bindings.steps.some((step) => {
      const binding = step.node !== this.node && writesTo(step) ? bindings.of(step.node) : undefined;
      return binding?.access === 'table' && binding.connection.location === this.connection.location;
    });
    if (isShared || this.connection.isServer) return false;
    try {
      return this.translate(sql).every((each) => isQuery(each) && this.repeats(this.database.query(each)));
    } catch {
      // The fault is reported with each row that meets it.
      return false;
    }
  }

  /** Whether a query of what the session does not write keeps its answers. After a commit, others may write. */
  repeats(query: Query): boolean {
    return !this.context.transaction.options.commitsEarly && Boolean(query.isRepeatable?.());
  }

  script(file: string): number | RowError {
    const path = locate(this.context.job.places, 'source', { directory: '', file }, {});
    let text: string;
    try {
      text = new TextDecoder().decode(readFileSync(path));
    } catch {
      return new RowError('missing-file', `The script ${path} cannot be read.`);
    }
    let changes = 0;
    for (const statement of splitStatements(text)) {
      const result = this.run(statement);
      if (result instanceof RowError) return result;
      changes += result.changes;
    }
    return changes;
  }

  /** Pre or post SQL. It shares the session's transaction. */
  runAll(label: string, text: string): void {
    const { record, config } = this.context;
    const { name } = this.node;
    if (this.context.checkpoints?.admits(this.database) === false) return;
    for (const statement of splitStatements(this.expand(text))) {
      if (!this.about(label, () => this.translate(statement)).length) {
        record.log(
          MAPPING,
          'CMN_1836',
          `${name}, ${label}: ignored, since the session is one transaction: ${statement}`,
          'WARNING',
        );
        continue;
      }
      record.log(MAPPING, 'CMN_1835', `${name}, ${label}: ${statement}`);
      const result = this.run(statement);
      if (!(result instanceof RowError)) continue;
      if (config.onSqlError === 'continue')
        record.log(MAPPING, 'CMN_1022', `${name}, ${label}: ${result.message}`, 'ERROR');
      else {
        this.about(label, () => {
          throw new PortsideError('sql', `${result.message}, in: ${statement}`);
        });
      }
    }
  }

  private translate(sql: string): string[] {
    let statements = this.translated.get(sql);
    if (!statements) {
      statements = this.database.translate(sql, this.connection.databaseType);
      if (this.translated.size < 100) this.translated.set(sql, statements);
    }
    return statements;
  }
}
