import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { rowInserter } from '../../connectors/changes/insert-rows';
import type { Database } from '../../connectors/database';
import { RowError } from '../../expression/row-error';
import { columnSchema } from '../../model/definition';
import { digest } from '../../model/digest';
import { PortsideError } from '../../model/error';
import { STATE_DIRECTORY } from '../../workspace/places';
import type { Binding } from '../bindings';
import type { Context } from '../context';
import type { Marker } from './replay-job';

const TABLE = 'portside_replays';
const KEY_LENGTH = 32;

const COLUMNS = [
  { name: 'reject_key', precision: KEY_LENGTH, primaryKey: true, notNull: true },
  { name: 'twin_key', precision: KEY_LENGTH },
  { name: 'replay_run', precision: 20 },
];

export const markerKey = (...parts: unknown[]): string => digest(JSON.stringify(parts)).slice(0, KEY_LENGTH);

type Stored = [key: string, twin: string | null, run: string];

interface Book {
  stored: Stored[];
  write(rows: Stored[]): void;
}

function unusable({ message }: { message: string }): never {
  throw new PortsideError('replay', `The table ${TABLE} cannot be used, so nothing was loaded: ${message}.`);
}

function tableBook(database: Database): Book {
  const columns = COLUMNS.map((column) => columnSchema.parse({ ...column, type: 'varchar' }));
  if (!database.describe(TABLE)) database.createTable(TABLE, columns, '');
  const found = database.run(`SELECT * FROM ${TABLE}`);
  return {
    stored: found instanceof RowError ? unusable(found) : (found.rows as Stored[]),
    write(rows) {
      const { insert, flush } = rowInserter(database, TABLE, columns, unusable);
      for (const row of rows) insert(row);
      flush();
    },
  };
}

/** It is staged before the target, and so is published first: a commit that is cut short cannot repeat a row. */
function fileBook({ job, transaction }: Context, target: string): Book {
  const path = join(job.places.root, STATE_DIRECTORY, 'replays', `${markerKey(target)}.jsonl`);
  const file = transaction.file(path, true);
  const lines = existsSync(path) ? readFileSync(path, 'utf8').split('\n').slice(0, -1) : [];
  return {
    stored: lines.map((line) => JSON.parse(line)),
    write: (rows) => file.write(Buffer.from(rows.map((row) => `${JSON.stringify(row)}\n`).join(''))),
  };
}

/** What the targets remember of earlier replays. It is read and written in the transaction that loads the rows. */
export class Markers {
  private readonly books = new Map<string, Book & { added: Map<string, Stored> }>();
  private readonly locations = new Map<string, string>();
  private readonly keys = new Set<string>();
  private readonly twins = new Set<string>();

  constructor(
    private readonly context: Context,
    targets: Map<string, Binding>,
  ) {
    for (const [name, binding] of targets) {
      const location = binding.access === 'file' ? binding.path : binding.connection.location;
      this.locations.set(name, location);
      if (this.books.has(location)) continue;
      const book =
        binding.access === 'file'
          ? fileBook(context, location)
          : tableBook(context.transaction.database(binding.connection));
      this.books.set(location, { ...book, added: new Map() });
      for (const [key, twin] of book.stored) {
        this.keys.add(key);
        if (twin) this.twins.add(twin);
      }
    }
  }

  has({ key, twin }: Marker): boolean {
    return this.keys.has(key) || this.twins.has(key) || (twin !== undefined && this.keys.has(twin));
  }

  add(target: string, { key, twin }: Marker): void {
    const book = this.books.get(this.locations.get(target) as string);
    book?.added.set(key, [key, twin ?? null, `${this.context.job.runId}`]);
  }

  write(): void {
    for (const { write, added } of this.books.values()) write([...added.values()]);
  }
}
