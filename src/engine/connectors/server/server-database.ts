import { columnDatatype } from '../../model/column-type';
import type { Column } from '../../model/definition';
import { PortsideError } from '../../model/error';
import { byName } from '../../model/repository';
import type { Database, TableInfo, TableWriter, WriterOptions } from '../database';
import { createdName } from '../dialect';

import { type Link, type LinkServices, openLink } from '../thread/link';
import { LinkedDatabase } from '../thread/linked-database';
import { columnType } from './column-types';
import { dialectNamed, type ServerDialect } from './dialects';
import type { Login, ServerTable } from './driver';
import { ownSql, writtenTable } from './own-sql';
import type { Server } from './server';

function requireRollback(table: ServerTable | undefined): void {
  if (!table?.cannotRollBack) return;
  const message = `The table ${table.name} could not be rolled back if the session failed: ${table.cannotRollBack}.`;
  throw new PortsideError('unsupported', message);
}

/** A database on a server, as a thread that blocks sees it. */
class ServerDatabase extends LinkedDatabase implements Database {
  /** Tables that users' SQL writes, and that have been found to roll back. */
  private readonly undoable = new Set<string>();

  constructor(
    private readonly link: Link<Server>,
    readonly dialect: ServerDialect,
  ) {
    super(link, true);
  }

  describe(table: string, schema = ''): TableInfo | undefined {
    const found = this.link.call('describe', table, schema);
    const [, prefix, name] = (!found && !schema && /^([^.]+)\.(.+)$/s.exec(table)) || [];
    return prefix ? this.link.call('describe', name, prefix) : found;
  }

  createTable(table: string, columns: Column[], databaseType: string, schema = ''): void {
    this.link.call('createTable', this.createdPath(table, schema), this.tableSql(table, columns, databaseType, schema));
  }

  tableSql(table: string, given: Column[], databaseType: string, schema = ''): string {
    const { types, lacksConstraints } = this.dialect;
    const columns = lacksConstraints ? given.map((each) => ({ ...each, primaryKey: false, notNull: false })) : given;
    const spell = (name: string): string => createdName(this.dialect, name);
    const lines = columns.map((column) => {
      const type = columnType(types, columnDatatype(column, databaseType), column.primaryKey);
      return `${spell(column.name)} ${type}${column.notNull || column.primaryKey ? ' NOT NULL' : ''}`;
    });
    const key = columns.filter((column) => column.primaryKey).map((column) => spell(column.name));
    if (key.length) lines.push(`PRIMARY KEY (${key.join(', ')})`);
    return `CREATE TABLE ${this.createdPath(table, schema)} (\n  ${lines.join(',\n  ')}\n)`;
  }

  /** A server is given SQL as it was written. */
  async learn(): Promise<void> {}

  translate(sql: string): string[] {
    const statements = ownSql(sql, this.dialect);
    for (const name of statements.map(writtenTable)) {
      if (name === undefined || this.undoable.has(name)) continue;
      requireRollback(this.describe(name) as ServerTable | undefined);
      this.undoable.add(name);
    }
    return statements;
  }

  override writer(options: WriterOptions): TableWriter {
    const table = options.table as ServerTable;
    requireRollback(table);
    const columns = options.columns.map((column) => byName(table.columns, column.name) ?? column);
    const shown = options.shown.map((name) => byName(table.columns, name)?.name ?? name);
    return super.writer({ ...options, table, columns, shown });
  }

  private createdPath(table: string, schema: string): string {
    return [schema, table]
      .filter(Boolean)
      .map((name) => createdName(this.dialect, name))
      .join('.');
  }
}

export async function openServerDatabase(login: Login, services: LinkServices): Promise<Database> {
  const { link, dialect } = await openLink<Server>({ login }, services);
  return new ServerDatabase(link, dialectNamed(dialect));
}
