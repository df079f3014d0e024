import { byName } from '../../model/repository';
import { type Batch, kindsOf, noOutcomes, type Outcomes, type Refusal } from '../changes/batch';
import { BatchReader } from '../changes/batch-reader';
import { applyAsSets, distinctPrefix, maySort } from './as-sets';
import { Change, type ChangeKind } from './change';
import type { Driver, ServerWriter } from './driver';
import { refusalOf, rowRefusalOf } from './errors';
import { applyInOrder, insertAlike } from './in-order';
import { insertTarget } from './row-statements';
import { Attempts } from './savepoint';

/** Fewer rows than this are quicker one by one than as sets. */
const SMALLEST_SET = 8;

/** An update override is blamed for an error only once a row of its own stands alone. */
function refusalAmong(changes: Change[], error: unknown): Refusal {
  const own = changes.find(({ kind }) => kind.writer.override && /update|upsert/.test(kind.operation));
  return own && changes.length > 1 ? refusalOf(error) : rowRefusalOf(error, own?.kind.writer.override?.place);
}

/**
 * Writes batches with the result of a row at a time. It tries many rows under a savepoint, and half as many when the
 * server refuses any, until the row at fault stands alone.
 */
export class BatchWriter {
  private readonly kinds: ChangeKind[] = [];
  private writers = 0;
  /** How many rows to try at once. It outlasts a batch, since bad rows seldom come alone. */
  private reach = Number.POSITIVE_INFINITY;

  /** `proceed` throws when the work is to stop. */
  constructor(
    private readonly driver: Driver,
    private readonly proceed: () => void,
  ) {}

  add(writer: ServerWriter): number {
    const target = insertTarget(this.driver.dialect, writer);
    const required = writer.columns.flatMap(({ name }, index) =>
      byName(writer.table.columns, name)?.refusesNull ? [index] : [],
    );
    for (const kind of kindsOf(writer)) this.kinds.push({ ...kind, insertTarget: target, required });
    return this.writers++;
  }

  async write(batch: Batch): Promise<Outcomes> {
    const outcomes = noOutcomes(batch.kinds.length);
    const rows = new BatchReader(batch);
    const changes: Change[] = [];
    for (let index = 0; index < rows.length; index++)
      changes.push(new Change(this.kinds[batch.kinds[index]], rows, index));
    const { length } = changes;
    let tried: Change[] = [];
    const attempts = new Attempts(this.driver, (error) => refusalAmong(tried, error));
    for (let start = 0; start < length; ) {
      this.proceed();
      const { span, apply } = this.plan(changes.slice(start, start + this.reach));
      tried = span;
      const { refusal } = await attempts.make(apply);
      if (refusal && span.length > 1) {
        this.reach = span.length >> 1;
        for (const change of span) change.isInserted = false;
        continue;
      }
      if (refusal) outcomes.refusals.set(span[0].index, refusal);
      else if (span.length >= this.reach) this.reach *= 2;
      for (const { index, count, isInserted, old } of span) {
        outcomes.counts[index] = refusal ? 0 : count;
        outcomes.inserted[index] = Number(isInserted);
        if (old) outcomes.old.set(index, old);
      }
      start += span.length;
    }
    await attempts.end();
    return outcomes;
  }

  /** Chooses how many of the changes to try together, and how. */
  private plan(changes: Change[]): { span: Change[]; apply(): Promise<void> } {
    const { driver, proceed } = this;
    const { sets } = driver;
    const [{ kind: first }] = changes;
    if (first.operation === 'insert' && changes.every(({ kind }) => kind === first))
      return { span: changes, apply: () => insertAlike(driver, changes) };
    const kinds = new Set(changes.map(({ kind }) => kind));
    if (!sets || !maySort([...kinds])) return { span: changes, apply: () => applyInOrder(driver, changes, proceed) };
    const distinct = distinctPrefix(changes, [...kinds]);
    const span = changes.slice(0, distinct < SMALLEST_SET ? SMALLEST_SET ** 2 : distinct);
    const apply = async (): Promise<void> => {
      if (distinct < SMALLEST_SET || !(await applyAsSets(driver, sets, span)))
        await applyInOrder(driver, span, proceed);
    };
    return { span, apply };
  }
}
