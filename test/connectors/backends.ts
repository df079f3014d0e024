import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, describe, onTestFinished } from 'vitest';
import { locateConnection, openDatabase } from '../../src/engine/connectors/open-database';
import { openSqlite } from '../../src/engine/connectors/sqlite/driver';
import { splitStatements } from '../../src/engine/sql/split';
import { load } from '../support/load';
import { asText, lacks, PASSWORD, startMariadb, startPostgres } from '../support/servers';

function startSqlite() {
  const folder = mkdtempSync(join(tmpdir(), 'portside-'));
  const path = join(folder, 'contract.db');
  async function query(text) {
    const database = openSqlite(path).defaultSafeIntegers();
    database.pragma('synchronous = off');
    const results = splitStatements(text).map((sql) => {
      const statement = database.prepare(sql);
      return statement.reader ? statement.raw().all() : void statement.run();
    });
    database.close();
    return asText(results.at(-1) ?? []);
  }
  const stop = () => rmSync(folder, { recursive: true });
  return { url: `sqlite:${path}`, query, reset: () => rmSync(path, { force: true }), stop };
}

const BACKENDS = {
  SQLite: { start: startSqlite },
  PostgreSQL: { needs: 'postgres', start: startPostgres },
  MariaDB: { needs: 'mariadb', start: startMariadb },
  ODBC: { needs: 'odbc', start: () => startPostgres().then((server) => ({ ...server, url: server.odbcUrl })) },
};

export const SERVERS = ['PostgreSQL', 'MariaDB', 'ODBC'];

/** Declares tests once for each database. Each test starts with no tables. */
export function onDatabases(names, declare) {
  for (const name of names) {
    const { needs, start } = BACKENDS[name];
    describe.skipIf(needs && lacks(needs))(name, () => {
      const db = {
        name,
        /** Runs a design whose tables are in this database. */
        load: (spec) =>
          load({ trusted: true, ...spec, connection: { url: db.url, password: PASSWORD, ...spec.connection } }),
        async open(url = db.url) {
          const connections = [{ name: 'DB', url, password: PASSWORD }];
          const places = { root: tmpdir(), replaced: {}, allowed: [], trusted: true, connections };
          const database = await openDatabase(locateConnection(places, 'DB'), { places });
          onTestFinished(() => database.close());
          return database;
        },
      };
      beforeAll(async () => void Object.assign(db, await start()), 120_000);
      beforeEach(async () => void (await db.reset()));
      afterAll(() => db.stop?.());
      declare(db);
    });
  }
}

export const PAIR = 'ID integer key; V string(9)';

export const numbered = (count, item) => Array.from({ length: count }, (_, index) => item(index + 1));
export const lines = (count, line) => `${numbered(count, line).join('\n')}\n`;

/** A file that is loaded into the table T. */
export const fileToTable = (columns, text, target = {}, more = {}) => ({
  sources: { S: { columns, text } },
  targets: { T: { columns, ...target } },
  links: ['SQ_S -> T'],
  ...more,
});

/** A file whose first field is the row's type, 0 to 3, and whose others are the targets' columns. */
export function feed(columns, text, targets = { T: {} }) {
  const ports = `OP integer; ${columns.replaceAll(' key', '')}`;
  return {
    sources: { S: { columns: ports, text } },
    targets: Object.fromEntries(Object.entries(targets).map(([name, target]) => [name, { columns, ...target }])),
    transformations: { UPD: { type: 'update-strategy', ports, strategy: 'OP' } },
    links: ['SQ_S -> UPD', ...Object.keys(targets).map((name) => `UPD -> ${name}`)],
    session: { treatSourceRowsAs: 'data-driven' },
  };
}
