import { createRequire } from 'node:module';
import type BetterSqlite3 from 'better-sqlite3';
import type { TranslatorOptions } from '../../sql/options';

export type Sqlite = BetterSqlite3.Database;
export type SqliteStatement = BetterSqlite3.Statement<unknown[]>;

/** `order` tells which value each `?` takes. */
export interface Prepared {
  statement: SqliteStatement;
  order: number[];
}

const load = createRequire(import.meta.url);

/** The choice comes before the load: the newer driver crashes an older Node, and that cannot be caught. */
export const driverName = Number(process.versions.napi) >= 10 ? 'better-sqlite3' : 'better-sqlite3-node20';

export function openSqlite(path: string, options?: BetterSqlite3.Options): Sqlite {
  const Driver: typeof BetterSqlite3 = load(driverName);
  return new Driver(path, options);
}

/** Lets a translator give a connection the functions that its SQL calls. */
export const routinesOn = (database: Sqlite): Pick<TranslatorOptions, 'defineFunction' | 'defineAggregate'> => ({
  defineFunction: (name, body, traits) =>
    void database.function(name, traits, body as (...operands: unknown[]) => unknown),
  defineAggregate: (name, aggregate) => void database.aggregate(name, aggregate as Parameters<Sqlite['aggregate']>[1]),
});
