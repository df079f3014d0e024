import { RowError } from '../../expression/row-error';
import { PortsideError } from '../../model/error';
import { quoteName } from '../../sql/quote';
import type { Batch, Outcomes, Refusal } from '../changes/batch';
import type { BatchReader } from '../changes/batch-reader';
import type { TableInfo, WriterOptions } from '../database';
import { comparisonSql, positional } from './comparison';
import type { Prepared, Sqlite } from './driver';
import { failureOf, refusalOf } from './errors';
import { KeySearch } from './key-search';
import { ManyDeletes } from './many-deletes';
import { ManyFinds } from './many-finds';
import { ManyInserts, type Serial } from './many-inserts';
import { ManyUpdates } from './many-updates';
import { inKeyOrder } from './plan-batch';
import { isScattered, ordersOf } from './scatter';

export interface SqliteTable extends TableInfo {
  /** A statement that inserts many rows fails wherever one of them would fail by itself. */
  takesManyInserts: boolean;
}

const insertHead = (table: TableInfo, columns: { name: string }[]): string =>
  `INSERT INTO ${table.sql} (${columns.map(({ name }) => quoteName(name)).join(', ')})`;

/** Rows sought by key before a table with no index on that key is given one. */
const SEARCHES_BEFORE_INDEX = 50;

const UNIQUE_KEYS = `
  SELECT (SELECT count(*) FROM pragma_index_list(:name) WHERE "unique" AND origin <> 'pk')
    + EXISTS (SELECT * FROM pragma_table_info(:name) WHERE pk)`;

const HAS_COUNTER = `SELECT 1 FROM sqlite_schema WHERE name = ? AND sql LIKE '%AUTOINCREMENT%'`;

/** The statements of one target instance. Each gives the rows that it changed, or the database's refusal. */
export class SqliteWriter {
  /** What it does touches one table, and no row there but its own. */
  readonly isFree: boolean;
  /** The position of its key, where that is a number and all that is unique in the table. */
  readonly soleKey?: number;
  private readonly hasOneKey: boolean;
  private readonly head: string;
  private readonly where: string;
  private readonly required: number[];
  private readonly nullErrors: RowError[];
  private readonly statements: Partial<Record<'insert' | 'quiet' | 'update' | 'delete' | 'find', Prepared>> = {};
  private readonly many: ManyInserts;
  private orders?: number[][];
  private updates?: ManyUpdates;
  private deletes?: ManyDeletes;
  private finds?: ManyFinds;
  private search?: KeySearch;
  /** For a table with no index: the position of its row id among the columns, or -1. */
  private readonly rowId: number | undefined;
  private lastId = Number.NEGATIVE_INFINITY;
  /** What the table says to a second row with a key, where it has just one key. */
  private duplicate?: RowError;
  private readonly refusals = new Map<string, Refusal>();
  private searches = 0;
  private index?: string;

  constructor(
    private readonly database: Sqlite,
    readonly options: WriterOptions,
  ) {
    const { table, columns, keys, override } = options;
    const described = columns.map(({ name }) => table.columns.find((column) => column.name === name));
    this.isFree = table.isIndependent && !override;
    this.hasOneKey = table.isIndependent && database.prepare(UNIQUE_KEYS).pluck().get({ name: table.name }) === 1;
    const [primary, ...more] = table.columns.filter((column) => column.primaryKey);
    const isByPrimary = keys.length === 1 && !more.length && described[keys[0].index] === primary;
    if (this.hasOneKey && isByPrimary && primary?.storage === 'number') this.soleKey = keys[0].index;
    const hasIndex = database.prepare('SELECT 1 FROM pragma_index_list(?)').get(table.name);
    this.rowId = this.isFree && !hasIndex ? described.findIndex((column) => column?.primaryKey) : undefined;
    this.head = insertHead(table, columns);
    this.where = keys
      .map(({ index, isDate }) => comparisonSql(columns[index].name, '=', index + 1, isDate ? 'date' : 'stored'))
      .join(' AND ');
    this.many = new ManyInserts(database, this.head, columns.length, this.serial());
    this.required = described.flatMap((column, index) => (column?.refusesNull ? [index] : []));
    this.nullErrors = columns.map(
      ({ name }) => new RowError('constraint', `NOT NULL constraint failed: ${table.name}.${name}`),
    );
  }

  insert(rows: BatchReader, index: number): number | RowError {
    const missing = this.nullError(rows, index);
    if (missing) return missing;
    // A refusal is an exception, which costs several inserts. So once we know what it will say, we do without it.
    if (this.duplicate) {
      this.statements.quiet ??= this.prepare(`${this.insertSql()} ON CONFLICT DO NOTHING`);
      return this.run(this.statements.quiet, rows, index) || this.duplicate;
    }
    this.statements.insert ??= this.prepare(this.insertSql());
    const result = this.run(this.statements.insert, rows, index);
    if (result instanceof RowError && result.message.startsWith('UNIQUE') && this.hasOneKey) this.duplicate = result;
    return result;
  }

  /** Undefined where the rows have to be inserted one by one, or are quicker so. */
  manyInserts(rows: BatchReader, indexes: Int32Array): ManyInserts | undefined {
    const { many, options } = this;
    if (!(options.table as SqliteTable).takesManyInserts || indexes.length < many.size) return undefined;
    this.orders ??= ordersOf(this.database, options);
    if (isScattered(this.orders, rows, indexes.subarray(0, many.size))) return undefined;
    many.survey(rows, indexes);
    return many;
  }

  /** The refusal of a row that has NULL where the table takes none. */
  nullError(rows: BatchReader, index: number): RowError | undefined {
    const missing = rows.firstNull(index, this.required);
    return missing === undefined ? undefined : this.nullErrors[missing];
  }

  /** Whether each of the rows goes to the end of a table that has no index, so that no full page is wanted again. */
  appends({ starts, cells }: Batch, indexes: Int32Array): boolean {
    const { rowId } = this;
    if (rowId === undefined) return false;
    let { lastId } = this;
    for (let row = 0; rowId >= 0 && row < indexes.length; row++) {
      const id = cells[starts[indexes[row]] + rowId];
      if (id < lastId) return false;
      lastId = id;
    }
    this.lastId = lastId;
    return true;
  }

  update(rows: BatchReader, index: number): number | RowError {
    this.noteSearch();
    this.statements.update ??= this.prepareUpdate();
    return this.run(this.statements.update, rows, index);
  }

  /** Undefined where the rows have to be updated one by one. */
  get manyUpdates(): ManyUpdates | undefined {
    if (this.isFree && this.soleKey !== undefined)
      this.updates ??= new ManyUpdates(this.database, this.options, this.soleKey);
    return this.updates;
  }

  /** Only for rows that `partition` has found. */
  get manyDeletes(): ManyDeletes {
    this.deletes ??= new ManyDeletes(this.database, this.options, this.soleKey as number);
    return this.deletes;
  }

  /** Of rows that may be written in any order: those whose keys the table has, in its order, and the others. */
  partition(batch: Batch, indexes: Int32Array): [present: Int32Array, absent: Int32Array] | undefined {
    const { soleKey } = this;
    if (!this.isFree || soleKey === undefined || indexes.length < this.many.size) return undefined;
    const ordered = inKeyOrder(batch, soleKey, indexes);
    if (!ordered) return undefined;
    this.search ??= new KeySearch(this.database, this.options, soleKey);
    const found = this.search.find(batch, ordered);
    return [ordered.filter((row) => found[row] === 1), indexes.filter((row) => found[row] === 0)];
  }

  delete(rows: BatchReader, index: number): number | RowError {
    this.noteSearch();
    this.statements.delete ??= this.prepare(`DELETE FROM ${this.options.table.sql} WHERE ${this.where}`);
    return this.run(this.statements.delete, rows, index);
  }

  /** The `shown` columns of the table's rows that have this row's key. */
  find(rows: BatchReader, index: number): unknown[][] {
    const { shown, table } = this.options;
    if (!this.statements.find) {
      this.statements.find = this.prepare(
        `SELECT ${shown.map(quoteName).join(', ')} FROM ${table.sql} WHERE ${this.where}`,
      );
      this.statements.find.statement.raw().safeIntegers();
    }
    const { statement, order } = this.statements.find;
    return statement.all(...valuesOf(rows, index, order)) as unknown[][];
  }

  /** The same for rows that are written many at once. False if two have one key, so that each has to wait its turn. */
  findApart(batch: Batch, indexes: Int32Array, old: Outcomes['old']): boolean {
    const key = this.soleKey as number;
    if (!inKeyOrder(batch, key, indexes)) return false;
    this.finds ??= new ManyFinds(this.database, this.options, key);
    this.finds.find(batch, indexes, old);
    return true;
  }

  /** Adds the first of the writer's columns that the database's message names. */
  refusalOf({ code, message }: RowError): Refusal {
    if (code !== 'constraint') return { code, message };
    if (!this.refusals.has(message)) {
      const words = message
        .toUpperCase()
        .replace(/^[^:]*:|[^\s,(]+\./g, ' ')
        .split(/[^\p{L}\p{N}_$#]+/u);
      const named = words.map((word) => this.options.columns.find(({ name }) => name.toUpperCase() === word));
      this.refusals.set(message, { code, message, column: named.find(Boolean)?.name });
    }
    return this.refusals.get(message) as Refusal;
  }

  release(): void {
    if (this.index) this.database.exec(`DROP INDEX IF EXISTS ${this.index}`);
    this.index = undefined;
    this.searches = 0;
  }

  /** Given no row id, SQLite takes the one after the highest, unless the table has a counter of its own. */
  private serial(): Serial | undefined {
    const { database, rowId: column = -1 } = this;
    const { table, columns } = this.options;
    if (column < 0 || columns.length === 1 || database.prepare(HAS_COUNTER).get(table.name)) return undefined;
    const next = database.prepare(`SELECT ifnull(max(${quoteName(columns[column].name)}), 0) + 1 FROM ${table.sql}`);
    return { column, head: insertHead(table, columns.toSpliced(column, 1)), next: next.pluck() };
  }

  private insertSql(): string {
    return `${this.head} VALUES (${this.options.columns.map((_, index) => `?${index + 1}`).join(', ')})`;
  }

  private prepareUpdate(): Prepared {
    const { table, columns, keys, override } = this.options;
    if (override) {
      const { statement, order } = this.prepare(override.sql, override.place);
      return { statement, order: order.map((parameter) => override.parameters[parameter]) };
    }
    const sets = columns.flatMap(({ name }, index) =>
      keys.some((key) => key.index === index) ? [] : `${quoteName(name)} = ?${index + 1}`,
    );
    const key = quoteName(columns[keys[0].index].name);
    return this.prepare(`UPDATE ${table.sql} SET ${sets.join(', ') || `${key} = ${key}`} WHERE ${this.where}`);
  }

  /** A key that only the definition has would cost a scan of the table for each row. The index never sees a commit. */
  private noteSearch(): void {
    const { table, columns, keys } = this.options;
    if (++this.searches !== SEARCHES_BEFORE_INDEX || !this.isFree) return;
    const { statement, order } = this.prepare(`EXPLAIN QUERY PLAN SELECT 1 FROM ${table.sql} WHERE ${this.where}`);
    const [{ detail }] = statement.all(order.map(() => null)) as { detail: string }[];
    if (!detail.startsWith('SCAN')) return;
    const names = keys.map(({ index }) => columns[index].name);
    this.index = quoteName(`portside ${table.name} ${names.join(' ')}`);
    this.database.exec(`CREATE INDEX ${this.index} ON ${table.sql} (${names.map(quoteName).join(', ')})`);
  }

  private prepare(numbered: string, place = ''): Prepared {
    const { sql, order } = positional(numbered);
    try {
      return { statement: this.database.prepare(sql), order };
    } catch (error) {
      const { code, message } = failureOf(this.database.name, error);
      throw new PortsideError(code, place + message);
    }
  }

  private run({ statement, order }: Prepared, rows: BatchReader, index: number): number | RowError {
    const values = valuesOf(rows, index, order);
    const { stackTraceLimit } = Error;
    // Most of the cost of a refusal is its stack trace.
    Error.stackTraceLimit = 0;
    try {
      return statement.run(...values).changes;
    } catch (error) {
      return refusalOf(this.database, error);
    } finally {
      Error.stackTraceLimit = stackTraceLimit;
    }
  }
}

function valuesOf(rows: BatchReader, index: number, order: number[]): unknown[] {
  const start = rows.batch.starts[index];
  const values = new Array(order.length);
  for (let at = 0; at < order.length; at++) values[at] = rows.cell(start + order[at]);
  return values;
}
