import type { Database, TableInfo } from '../connectors/database';
import type { ServerTable } from '../connectors/server/driver';
import { RowError } from '../expression/row-error';
import { display } from '../expression/values/display';
import { counted } from '../model/counted';
import { total } from '../model/run-summary';
import { type Context, MAPPING } from '../session/context';
import type { Reporter } from '../session/reporter';
import { quoteText } from '../sql/quote';
import type { Plan, TablePlan } from './plan';
import { planning, refuse } from './refusal';
import type { Count, Rows, Stage } from './stage';
import { type Change, changesOf, repeatedKeyQuery } from './statements';

/** A plan in its database. Each step throws a Refusal when the rows show that SQL cannot give the engine's result. */
export class StagedPlan {
  readonly database: Database;
  private readonly summaries = new Map<Rows, number[]>();
  private readonly created: Stage[] = [];

  constructor(
    private readonly context: Context,
    readonly plan: Plan,
  ) {
    this.database = context.transaction.database(plan.connection);
  }

  run(sql: string): unknown[][] {
    this.context.tick();
    const result = this.database.run(sql);
    return result instanceof RowError
      ? refuse(`${this.plan.dialect.title} refused a statement: ${result.message}`)
      : result.rows;
  }

  /** Runs a statement that the log shows. */
  perform(sql: string): void {
    this.context.record.log(MAPPING, 'OPT_63309', `Pushdown SQL [${sql}]`);
    this.run(sql);
  }

  count({ stage, condition }: Count): number {
    return this.summaries.get(stage)?.[3 + stage.counted.indexOf(condition)] ?? 0;
  }

  /** The changes to a table that have any rows. */
  changes(table: TablePlan): Change[] {
    return changesOf(table).filter(({ target, operation }) => this.count(target.counts[operation] as Count));
  }

  /** Makes the staging tables, and checks all that can be known before a target is touched. */
  stage(): void {
    for (const rows of this.plan.caches.values()) this.summarize(rows);
    for (const stage of this.plan.stages) {
      this.created.push(stage);
      this.perform(stage.create());
      const [, rows, last] = this.summarize(stage);
      if (rows !== last) refuse('an update or a delete finds several rows with its key');
    }
    for (const table of this.plan.tables) planning(table.targets[0].step, () => this.checkOrder(table));
  }

  /** Gives the pushed steps' reporters the counts that the engine would have made. */
  report(): void {
    const { tally, record } = this.context;
    for (const [{ node, behaviour }, counts] of this.plan.counts) {
      const reporter = this.reporterOf(node.name);
      for (const what of ['input', 'output', 'filtered'] as const)
        reporter[what] = total(counts[what], (count) => this.count(count));
      if (behaviour?.role === 'reader') tally.sources.push({ reporter });
    }
    for (const [{ node }, rows] of this.plan.caches)
      record.log(
        MAPPING,
        'DBG_21641',
        `${node.name}: the lookup has ${counted(this.summaries.get(rows)?.[1] ?? 0, 'row')}.`,
      );
    for (const { counter, count } of this.plan.draws)
      for (let left = this.count(count); left > 0; left--) counter.next();
  }

  reporterOf(name: string): Reporter {
    return this.context.tally.reporters.findLast((reporter) => reporter.name === name) as Reporter;
  }

  drop(): void {
    for (const { dialect, name } of this.created.splice(0)) this.database.run(dialect.dropStage(name));
  }

  private summarize(rows: Rows): number[] {
    const [summary] = this.run(rows.summary());
    const doubt = summary[0] === null ? undefined : rows.doubts[Number(summary[0])];
    if (doubt) planning(doubt.step, () => refuse(doubt.cause));
    this.summaries.set(rows, summary.map(Number));
    return summary.map(Number);
  }

  /** Statements have no order of rows, so no change may depend on another. */
  private checkOrder(table: TablePlan): void {
    const changes = this.changes(table);
    const isKeyed = changes.some(({ operation }) => operation !== 'insert');
    const maySeek = table.targets.some(({ counts }) => counts.update || counts.delete);
    const [repeated] = maySeek ? this.run(repeatedKeyQuery(this.plan.dialect, table)) : [];
    if (repeated) {
      const keys = table.targets[0].columns.filter(({ isKey }) => isKey);
      const key = keys.map(({ column }, index) => `${column.name} = ${display(repeated[index])}`).join(' and ');
      refuse(`the key ${key} has more than one change, and statements cannot apply them in order`);
    }
    const unique = isKeyed ? this.uniqueColumns(table.table) : [];
    for (const { target, operation } of changes) {
      const linked = target.columns
        .filter(({ isKey }) => operation === 'insert' || !isKey)
        .map(({ column }) => column.name);
      const isSet = (name: string): boolean => linked.includes(name);
      if (operation === 'update' ? unique.some(isSet) : operation === 'insert' && !unique.every(isSet))
        refuse('a unique index of its table makes the order of single rows count');
    }
  }

  /** An index on an expression, or on some rows alone, may depend on any column. */
  private uniqueColumns(table: TableInfo): string[] {
    if (this.plan.connection.isServer) return (table as ServerTable).uniqueKeys.flatMap(({ columns }) => columns);
    const name = quoteText(table.name);
    return this.run(
      `SELECT name FROM pragma_table_info(${name}) t WHERE pk OR EXISTS (
         SELECT * FROM pragma_index_list(${name}) i, pragma_index_info(i.name) c
         WHERE i."unique" AND (i.partial OR c.name IS NULL OR c.name = t.name))`,
    ).flat() as string[];
  }
}
