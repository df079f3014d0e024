import { expect, test } from 'vitest';
import { splitPassword } from '../../src/engine/model/connection-url';
import { portside } from '../support/cli';
import { load } from '../support/load';
import { scratch } from '../support/scratch';
import { freePort } from '../support/servers';
import { fileToTable, PAIR } from './backends';

test.each([
  ['postgres://me:p%40ss@db:5432/dw', 'postgres://me@db:5432/dw', 'p@ss'],
  ['mysql://me:a@b/c#d?e%+@db/dw', 'mysql://me@db/dw', 'a@b/c#d?e%+'],
  ['postgres://me@db:5432/dw?password=x&sslmode=require', 'postgres://me@db:5432/dw?sslmode=require', 'x'],
  ['postgres://me@db:5432/dw?application_name=a@b', 'postgres://me@db:5432/dw?application_name=a@b', undefined],
  ['odbc:DSN=dw;pwd={a;b}}c};Uid=me', 'odbc:DSN=dw;Uid=me', 'a;b}c'],
  ['odbc:DSN=dw;pwd={a;b}c};Uid=me', 'odbc:DSN=dw;Uid=me', 'a;b}c'],
  ['odbc:DSN=dw; Password = x', 'odbc:DSN=dw', 'x'],
  ['sqlite:a:b@c.db', 'sqlite:a:b@c.db', undefined],
])('%s is parted from its password', (given, url, password) => {
  expect(splitPassword(given)).toEqual({ url, password });
});

test('a password in portside.yaml is refused, and not repeated', () => {
  const root = scratch({
    'portside.yaml': "format: 1\nconnections:\n  - { name: DW, url: 'postgres://me:s3cret@127.0.0.1/dw' }\n",
  });
  const { status, stdout, stderr } = portside(['validate', '-w', root]);

  expect(status).toBe(2);
  expect(stdout + stderr).toMatch(/portside.yaml line 3: .* must not hold a password.* passwordVariable/);
  expect(stdout + stderr).not.toContain('s3cret');
});

test("a workspace's variable or ODBC driver needs consent, and a variable has to be set", async () => {
  const failure = async (connection, trusted) =>
    (await load(fileToTable(PAIR, '1,a\n', {}, { connection, trusted, fails: true }))).error;
  const connection = { url: `postgres://me@127.0.0.1:${await freePort()}/dw`, passwordVariable: 'PORTSIDE_UNSET' };

  expect((await failure(connection, false)).code).toBe('untrusted');
  expect((await failure({ url: 'odbc:Driver=none' }, false)).code).toBe('untrusted');
  expect((await failure(connection, true)).message).toBe(
    'The connection DB takes its password from the environment variable PORTSIDE_UNSET, which is not set.',
  );
});
