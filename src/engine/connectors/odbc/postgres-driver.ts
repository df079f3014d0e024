import { describeTable } from '../postgres/catalogue';
import { setChanges } from '../postgres/set-changes';
import { cast, spelledArray, unnested } from '../postgres/unnested';
import type { Change } from '../server/change';
import type { ServerTable, ServerWriter } from '../server/driver';
import { insertTarget } from '../server/row-statements';
import { OdbcDriver } from './driver';

/** Gives a row from version 12 on. Older servers, and products that were made from them, lack what is used here. */
export const IS_RECENT_POSTGRES = "SELECT 1 FROM pg_catalog.pg_proc WHERE proname = 'pg_partition_tree'";

/** The odbc package binds no arrays of parameters, but PostgreSQL takes a whole column of a batch as one parameter. */
export class PostgresOdbcDriver extends OdbcDriver {
  readonly sets = setChanges(this.run, spelledArray);

  override describe(table: string, schema: string): Promise<ServerTable | undefined> {
    return describeTable(this.run, table, schema);
  }

  override async insertRows(writer: ServerWriter, changes: Change[]): Promise<number> {
    const columns = [...writer.columns.keys()];
    const { sql, values } = unnested(columns, (index) => spelledArray(changes, (row) => row.cell(index)));
    const list = columns.map((index) => cast(writer, index));
    return (await this.run(`INSERT INTO ${insertTarget(this.dialect, writer)} SELECT ${list} FROM ${sql}`, values))
      .changes;
  }
}
