import { expect, test } from 'vitest';
import { feed, lines } from './backends';
import { outcomeOf } from './writing-contract';

const TEXTS = ['NULL', '{a,b}', '"', "it's", '\\', '\\"', ' é😀 ', 'a\tb\nc', '?1', '', 'long'.repeat(12_000)];

/** Each column's port, its type on PostgreSQL and on MariaDB, and the values that its rows take in turn. */
const COLUMNS = {
  B: ['integer', 'boolean', 'boolean', [0, 1, '']],
  N: ['decimal(28,4)', 'numeric(24,4)', 'decimal(24,4)', ['-0.0001', '12345678901234567890.1234', 7, '']],
  F: ['double', 'float8', 'double', [0.1 + 0.2, '1e300', '-1e-300', '1.2345678901234567e-45', '9.87e63', 5, '']],
  D: ['date/time', 'date', 'date', ['02/29/2024 00:00:00', '12/31/9999 00:00:00', '']],
  AT: ['date/time', 'timestamptz', 'datetime', ['03/31/2024 02:30:59', '']],
  C: ['string(9)', 'char(4)', "enum('2', 'a', '1')", ['1', 'a', '2', '']],
  V: ['string(50000)', 'text', 'mediumtext', TEXTS.map((text) => `"${text.replaceAll('"', '""')}"`)],
  X: ['string(12)', 'bytea', 'blob', ['\\x005c27ff', 'plain', '']],
};
const ROWS = 150;

/** Inserts, then updates and deletes, with keys in no order. Some match no row, and the last row of each is refused. */
function changes() {
  const values = (n) => Object.values(COLUMNS).map(([, , , all]) => all[n % all.length]);
  const key = (n) => ((n * 37) % 211) - 100;
  const inserts = lines(ROWS, (n) => `0,${key(n)},${n < ROWS ? n : -1},${values(n)}`);
  return (
    inserts + lines(ROWS + 20, (n) => `${n % 4 ? 1 : 2},${key(ROWS + 21 - n)},${n < 170 ? n : -1},${values(n + 1)}`)
  );
}

/** Many rows a statement, against a statement a row, which is what a table with a trigger gets. */
export function manyRowsContract(db) {
  const isMariadb = db.name === 'MariaDB';
  const entries = Object.entries(COLUMNS);
  const ports = `ID integer key; K integer; ${entries.map(([name, [port]]) => `${name} ${port}`).join('; ')}`;
  const types = entries.map(([name, [, postgres, mariadb]]) => `${name} ${isMariadb ? mariadb : postgres}`);
  const TRIGGER = isMariadb
    ? 'CREATE TRIGGER idle BEFORE INSERT ON T FOR EACH ROW DO 0'
    : `CREATE FUNCTION idle() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NEW; END';
      CREATE TRIGGER idle BEFORE INSERT ON T FOR EACH ROW EXECUTE FUNCTION idle()`;

  async function outcome(setUp = 'SELECT 1') {
    await db.reset();
    await db.query(`CREATE TABLE T (ID int, K int CHECK (K >= 0), ${types}); INSERT INTO T (ID) VALUES (11); ${setUp}`);
    const run = await db.load(feed(ports, changes()));
    const table = await db.query(`SELECT T.*, ${isMariadb ? 'hex(X)' : 'X'} FROM T ORDER BY ID, K`);
    return { targets: outcomeOf(run), table };
  }

  test('many rows a statement store, count and refuse what a statement a row does', async () => {
    const plain = await outcome(TRIGGER);

    expect(plain.targets[0].counts).toMatchObject({ inserted: 149, updated: 111, deleted: 38, rejected: 23 });
    expect(await outcome()).toEqual(plain);
  });

  if (db.name !== 'ODBC') return;
  test('a server that takes no arrays is described and written to as other products are', async ({
    onTestFinished,
  }) => {
    const recent = await outcome();
    await db.query('ALTER FUNCTION pg_partition_tree RENAME TO hidden');
    onTestFinished(() => db.query('ALTER FUNCTION hidden RENAME TO pg_partition_tree'));

    expect(await outcome()).toEqual(recent);
    await db.query('CREATE TABLE a_b (k bigint PRIMARY KEY, n numeric(20,2), v varchar(30)); CREATE TABLE axb (x int)');
    expect((await db.open()).describe('A_B').columns).toMatchObject([
      { name: 'k', type: 'bigint', primaryKey: true, notNull: true },
      { name: 'n', type: 'decimal(20,2)', primaryKey: false, scale: 2 },
      { name: 'v', type: 'varchar(30)', notNull: false },
    ]);
  });
}
