import type { SqliteStatement } from '../connectors/sqlite/driver';
import { PortsideError } from '../model/error';
import type { CellValues, RejectQuery, RejectStatus } from '../model/rejects';
import { total } from '../model/run-summary';
import { type Selection, shapesFor } from '../session/record/record-query';
import { type FullRow, type Page, RecordReader } from '../session/record/record-reader';

export interface Triage {
  status: RejectStatus;
  owner?: string;
  note?: string;
  /** They lie over the values, which never change. */
  edits?: CellValues;
  /** The run that replayed it. */
  replayRun?: number;
  /** Why its latest replay left it open. */
  attempt?: string;
}

export type Reject = FullRow & Triage;

/** A reject on a page. Its cause has the columns, which would outweigh its values. */
export type PagedReject = Omit<Reject, 'columns' | 'sourceColumns'>;

/** An empty owner or note removes it. */
export interface TriageChange extends Partial<Omit<Triage, 'edits'>> {
  edits?: CellValues;
  /** Takes back every edit. */
  revert?: boolean;
}

const FACTS = ['status', 'owner', 'note', 'replayRun', 'attempt'] as const;

const SCHEMA = `
  create table if not exists work.triage (
    id integer primary key, shape integer, status text not null default 'open',
    owner text, note text, edits text, replayRun integer, attempt text
  );
  create index if not exists work.by_status on triage (status, shape)`;

/** A record's rejects, with what people have made of them. That lies in a file of its own, so a run never waits for it. */
export class RejectStore extends RecordReader {
  /** By their SQL, for `changeAll` makes the same few again and again. */
  private readonly changes = new Map<string, SqliteStatement>();

  constructor(readonly path: string) {
    super(path);
    this.database.exec('commit');
    this.database.prepare('attach ? as work').run(`${path}.triage`);
    if (this.database.pragma('work.user_version', { simple: true })) {
      this.database.close();
      throw new PortsideError('newer-format', `${path}.triage was written by a newer Portside. Upgrade to read it.`);
    }
    this.database.exec(SCHEMA);
  }

  /** How many rejects of each shape are not open. */
  settled(): { shape: number; status: RejectStatus; count: number }[] {
    const sql = `select shape, status, count(*) count from triage where status in ('replayed', 'dismissed') group by status, shape`;
    return this.database.prepare(sql).all() as ReturnType<RejectStore['settled']>;
  }

  page(query: RejectQuery, page: Page): { total: number; rows: PagedReject[] } {
    const { total, ids } = this.pageOf(this.select(query), page);
    const rejects = this.withTriage(this.stored(ids).map((row) => this.fullRow(row)));
    return { total, rows: Array.from(rejects, ({ columns, sourceColumns, ...rest }) => rest) };
  }

  each(query: RejectQuery): Iterable<Reject> {
    return this.withTriage(this.eachFullRow(query));
  }

  /** Gives the number of rejects changed. One that has been replayed keeps its status and its values for good. */
  change(query: RejectQuery, change: TriageChange): number {
    return this.apply(this.select(query), change);
  }

  /** Makes every change, or none. Each id is that of a reject. */
  changeAll(changes: Iterable<[id: number, change: TriageChange]>): void {
    this.database.transaction(() => {
      for (const [id, change] of changes) this.apply({ parts: ['from rows where id = :id'], values: { id } }, change);
    })();
  }

  /** After the record has been made anew, with the same rows under other causes. */
  adoptShapes(): void {
    this.database.exec('update triage set shape = (select shape from rows where rows.id = triage.id)');
  }

  protected override select(query: RejectQuery): Selection {
    const { status, owner } = query;
    const selection = super.select({ ...query, outcome: 'rejected' });
    const conditions = [];
    if (owner !== undefined) {
      conditions.push('id in (select id from triage where owner = :owner collate nocase)');
      Object.assign(selection, { total: undefined, values: { ...selection.values, owner } });
    }
    if (status) {
      const shapes = shapesFor(this.shapes, { ...query, outcome: 'rejected' }).map(({ id }) => id);
      const settled = this.settled().filter(({ shape }) => shapes.includes(shape));
      const count = total(settled, (each) => (status === 'open' || each.status === status ? each.count : 0));
      if (selection.total !== undefined) selection.total = status === 'open' ? selection.total - count : count;
      selection.values = { ...selection.values, status };
      if (status !== 'open') conditions.push('id in (select id from triage where status = :status)');
      else if (count)
        conditions.push("not exists (select * from triage where triage.id = rows.id and status <> 'open')");
    }
    return { ...selection, parts: [[selection.parts[0], ...conditions].join(' and ')] };
  }

  private apply(
    { parts, values }: Pick<Selection, 'parts' | 'values'>,
    { edits, revert, ...facts }: TriageChange,
  ): number {
    const given = Object.entries(facts).filter(([, value]) => value !== undefined);
    const assignments = given.map(([name]) => `${name} = excluded.${name}`);
    // A patch would take a bare NULL for a removal.
    const patch = edits && Object.fromEntries(Object.entries(edits).map(([name, value]) => [name, [value]]));
    if (revert) assignments.push('edits = excluded.edits');
    else if (patch) assignments.push(`edits = json_patch(coalesce(edits, '{}'), excluded.edits)`);
    if (!assignments.length) return 0;
    const isAbout = !facts.status && !edits && !revert;
    const sql = `
      insert into triage (id, shape, status, owner, note, replayRun, attempt, edits) select id, shape, ?, ?, ?, ?, ?, ? ${parts[0]}
      on conflict do update set ${assignments.join(', ')} ${isAbout ? '' : "where status <> 'replayed'"}`;
    const { status = 'open', owner, note, replayRun, attempt } = facts;
    const row = [status, owner, note, replayRun, attempt, patch && JSON.stringify(patch)].map((value) => value || null);
    const statement = this.changes.get(sql) ?? this.database.prepare(sql);
    this.changes.set(sql, statement);
    return statement.run(...row, values).changes;
  }

  private *withTriage(rows: Iterable<FullRow>): Generator<Reject> {
    const read = this.database.prepare(`select edits, ${FACTS} from triage where id = ?`).raw();
    for (const row of rows) {
      const reject: Reject = Object.assign(row, { status: 'open' as const });
      const [edits, ...facts] = (read.get(row.id) ?? []) as [string?, ...never[]];
      for (let at = 0; at < facts.length; at++) if (facts[at] !== null) reject[FACTS[at]] = facts[at];
      if (edits) {
        const patch: Record<string, [string | null]> = JSON.parse(edits);
        reject.edits = Object.fromEntries(Object.entries(patch).map(([name, [value]]) => [name, value]));
      }
      yield reject;
    }
  }
}

export function withStore<T>(path: string, use: (store: RejectStore) => T): T {
  const store = new RejectStore(path);
  try {
    return use(store);
  } finally {
    store.close();
  }
}
