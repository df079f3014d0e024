import { type Operation as Change, kindNumber, type Refusal } from '../../connectors/changes/batch';
import type { Answer, ChangeListener } from '../../connectors/changes/change-queue';
import type { TableWriter } from '../../connectors/database';
import { RowError } from '../../expression/row-error';
import { display } from '../../expression/values/display';
import { PortsideError } from '../../model/error';
import { byName } from '../../model/repository';
import type { OnLoss, SessionInstance } from '../../model/session';
import { DELETE, INSERT, UPDATE } from '../../transformations/row-type';
import type { KeptColumn } from '../record/record-file';
import { unpackRow, valuesOf } from '../record/span-row';
import type { Entry, Ledger, Operation } from './ledger';

export interface TableRules {
  settings: SessionInstance;
  onLoss: OnLoss;
  /** Why rows cannot be found by their key, if they cannot. */
  keyFault?: string;
  hasOverride: boolean;
  /** The positions of the key among a row's values. */
  keys: number[];
  /** The columns that are found for a row that is updated or deleted. */
  shown: KeptColumn[];
}

/** All of an entry that a batch does not hold. Rows share one wherever they can. */
type Tag = Omit<Entry, 'values' | 'line'>;

const switchedOff = (option: string, type: string): RowError =>
  new RowError('option-off', `The row is to be ${type}, but ${option} is off for this target in the session.`);

/** What becomes of each type of row. Of several options that are on, Update else Insert wins, then Update as Insert. */
export function changesUnder(settings: SessionInstance): (Change | RowError)[] {
  const { updateElseInsert, updateAsInsert, updateAsUpdate } = settings;
  const changes: (Change | RowError)[] = [];
  changes[INSERT] = settings.insert ? 'insert' : switchedOff('Insert', 'inserted');
  if (updateElseInsert ? !settings.insert : updateAsInsert) changes[UPDATE] = changes[INSERT];
  else if (updateElseInsert) changes[UPDATE] = 'upsert';
  else changes[UPDATE] = updateAsUpdate ? 'update' : switchedOff('every update option', 'updated');
  changes[DELETE] = settings.delete ? 'delete' : switchedOff('Delete', 'deleted');
  return changes;
}

/** PowerCenter's writer. Rows go in batches while the pipeline goes on, and are accounted for when they are answered. */
export class TableTarget implements ChangeListener<Tag> {
  /** By the type of row. */
  readonly changes: (Change | RowError)[];
  /** By the type of row, and then by whether the rows that have its key are wanted. */
  private readonly kinds: (number[] | undefined)[];
  private readonly tags: Tag[];
  /** For each shown column, its position among a row's values, or -1. */
  private readonly given: number[];
  private readonly sought = { update: 0, delete: 0 };
  /** The last refusal, which the next is likely to be too, and the port that it names. */
  private refused: { refusal: Refusal; port?: string } | undefined = undefined;

  constructor(
    private readonly writer: TableWriter,
    private readonly ledger: Ledger,
    private readonly rules: TableRules,
  ) {
    this.changes = changesUnder(rules.settings);
    this.kinds = this.changes.map((change) =>
      change instanceof RowError ? undefined : [false, true].map((wantsOld) => kindNumber(writer.id, change, wantsOld)),
    );
    this.tags = this.changes.map((_, type) => ({ type, place: '' }));
    this.given = rules.shown.map(({ name }) => ledger.columns.findIndex((column) => column.name === name));
  }

  /** Whether the session's options let a type of row through. */
  takes(type: number): boolean {
    return this.kinds[type] !== undefined;
  }

  turnAway(type: number, values: unknown[]): void {
    this.ledger.turnAway(this.changes[type] as RowError, type, values);
  }

  /** Sends the row whose values the packer has just been given. */
  write(type: number): void {
    const { ledger } = this;
    const { place, line } = ledger.origin;
    const change = this.changes[type];
    let tag = this.tags[type];
    if (!ledger.isPlain) tag = ledger.entry(type, []);
    else if (tag.place !== place) tag = this.tags[type] = { type, place };
    const operation = change === 'delete' ? 'delete' : 'update';
    const wantsOld = change !== 'insert' && this.seeks(operation);
    this.writer.queue.add((this.kinds[type] as number[])[wantsOld ? 1 : 0], this, tag, line);
    // Answers come batches late, and until then the database would go on finding rows that are not to be kept.
    if (wantsOld && ++this.sought[operation] === ledger.keptRows) this.writer.queue.flush();
  }

  hear(answer: Answer<Tag>, index: number): void {
    const { ledger } = this;
    const count = answer.counts[index];
    const operation = answer.inserted[index] ? 'insert' : answer.tags[index].type === DELETE ? 'delete' : 'update';
    if (count > 0 && !ledger.wantsRows(operation)) {
      ledger.count(operation, count);
      return;
    }
    const { type, place, marks, columns, cells } = answer.tags[index];
    const entry = {
      type,
      values: unpackRow(answer.rows, index),
      marks,
      place,
      line: answer.lines[index],
      columns,
      cells,
    };
    const refusal = answer.refusals.get(index);
    if (refusal) {
      if (refusal !== this.refused?.refusal)
        this.refused = { refusal, port: byName(ledger.columns, refusal.column ?? '')?.name };
      ledger.refuse(entry, operation, new RowError(refusal.code, refusal.message), this.refused.port);
    } else if (operation === 'insert') ledger.inserted(entry, count);
    else if (count > 0) this.changed(entry, operation, count, answer.old.get(index) ?? []);
    else this.unmatched(entry, operation);
  }

  /** Whether the rows that have this row's key are to be found first. */
  private seeks(operation: 'update' | 'delete'): boolean {
    const { keyFault, hasOverride } = this.rules;
    if (hasOverride && operation === 'update') return false;
    if (keyFault)
      throw new PortsideError('no-key', `${this.ledger.name}: it got a row to ${operation}, but ${keyFault}.`);
    return this.ledger.keeps(operation);
  }

  private changed(entry: Entry, operation: Operation, count: number, old: unknown[][]): void {
    const { ledger } = this;
    const { hasOverride, shown } = this.rules;
    ledger.applied(entry, operation, count);
    if (hasOverride && operation === 'update') ledger.keepLoaded(operation, entry, ledger.columns, entry.values);
    for (const row of old) {
      if (operation === 'delete') ledger.keepLoaded(operation, entry, shown, row);
      else {
        const values = valuesOf(entry.values);
        const now = row.map((value, index) => (this.given[index] < 0 ? value : values[this.given[index]]));
        ledger.keepLoaded(operation, entry, shown, now, row);
      }
    }
  }

  private unmatched(entry: Entry, operation: Operation): void {
    const { ledger } = this;
    const { hasOverride, keys, onLoss } = this.rules;
    const values = valuesOf(entry.values);
    const key = keys
      .map((index) => `${ledger.columns[index].name} = ${display(values[index]) ?? 'NULL'}`)
      .join(' and ');
    const reason =
      hasOverride && operation === 'update'
        ? 'The update override matched no row.'
        : `There is no row to ${operation} with ${key}.`;
    if (onLoss === 'reject') ledger.refuse(entry, operation, new RowError('no-match', reason));
    else {
      ledger.applied(entry, operation, 0);
      ledger.unchanged(entry, reason);
    }
  }
}
