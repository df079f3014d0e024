import type { Comparator } from '../compare';
import type { Accumulator } from '../contract';
import { checkDouble } from '../values/arithmetic';
import { Decimal } from '../values/decimal';
import type { Totals } from './totals';

export class Count implements Accumulator {
  private counts: number[] = [];

  open(): void {
    this.counts.push(0);
  }

  add(group: number, _: unknown, sign: number): void {
    this.counts[group] += sign;
  }

  result(group: number): number {
    return this.counts[group];
  }

  clear(): void {
    this.counts = [];
  }
}

/** SUM and AVG. */
export class Total implements Accumulator {
  private totals: unknown[] = [];
  /** NaN until a value comes, which tells no rows from rows that cancel out. */
  private counts: number[] = [];

  constructor(
    private readonly rules: Totals,
    private readonly isMean: boolean,
  ) {}

  open(): void {
    this.totals.push(this.rules.zero);
    this.counts.push(Number.NaN);
  }

  add(group: number, value: unknown, sign: number): void {
    this.totals[group] = this.rules.add(this.totals[group], value, sign);
    this.counts[group] = (this.counts[group] || 0) + sign;
  }

  result(group: number): unknown {
    const count = this.counts[group];
    if (this.isMean) return count ? this.rules.mean(this.totals[group], count) : null;
    return Number.isNaN(count) ? null : this.rules.sum(this.totals[group]);
  }

  clear(): void {
    this.totals = [];
    this.counts = [];
  }
}

/** MIN, MAX, FIRST and LAST. A new value is kept when its order against the kept one has the wanted sign. */
export class Kept implements Accumulator {
  private kept: unknown[] = [];

  constructor(
    private readonly compare: Comparator,
    readonly rule: { by: 'value' | 'arrival'; wanted: number },
  ) {}

  open(): void {
    this.kept.push(null);
  }

  add(group: number, value: unknown, sign: number): void {
    const kept = this.kept[group];
    if (sign > 0 && (kept === null || this.compare(value, kept) * this.rule.wanted > 0)) this.kept[group] = value;
  }

  result(group: number): unknown {
    return this.kept[group];
  }

  clear(): void {
    this.kept = [];
  }
}

/** VARIANCE and STDDEV, by Welford's method, which keeps its digits when the mean is far from zero. */
export class Spread implements Accumulator {
  private groups: { count: number; mean: number; squares: number }[] = [];

  constructor(private readonly isRoot: boolean) {}

  open(): void {
    this.groups.push({ count: 0, mean: 0, squares: 0 });
  }

  add(group: number, value: number, sign: number): void {
    const state = this.groups[group];
    if (state.count + sign < 0) return;
    state.count += sign;
    const step = value - state.mean;
    state.mean = state.count === 0 ? 0 : state.mean + (sign * step) / state.count;
    state.squares = state.count <= 1 ? 0 : Math.max(0, state.squares + sign * step * (value - state.mean));
  }

  result(group: number): unknown {
    const { count, squares } = this.groups[group];
    if (count === 0) return null;
    const variance = squares / Math.max(1, count - 1);
    return checkDouble(this.isRoot ? Math.sqrt(variance) : variance);
  }

  clear(): void {
    this.groups = [];
  }
}

/** MEDIAN and PERCENTILE. A row marked delete takes out one equal value. */
export class Ranked implements Accumulator {
  private groups: { added: unknown[]; deleted?: unknown[] }[] = [];
  /** Decimals of this scale are kept as their units, which take no object each, and sort without a comparator. */
  private scale?: number;

  constructor(
    private readonly compare: Comparator,
    private readonly pick: (sorted: unknown[]) => unknown,
  ) {}

  open(): void {
    this.groups.push({ added: [] });
  }

  add(group: number, value: unknown, sign: number): void {
    const state = this.groups[group];
    if (sign < 0) state.deleted ??= [];
    (sign < 0 ? state.deleted : state.added)?.push(value instanceof Decimal ? this.packed(value) : value);
  }

  result(group: number): unknown {
    const state = this.groups[group];
    const deleted = state.deleted ? this.sorted(state.deleted) : [];
    let next = 0;
    const sorted = this.sorted(state.added).filter((value) => {
      while (next < deleted.length && this.compare(deleted[next], value) < 0) next++;
      const isDeleted = next < deleted.length && this.compare(deleted[next], value) === 0;
      if (isDeleted) next++;
      return !isDeleted;
    });
    return sorted.length === 0 ? null : this.pick(sorted);
  }

  clear(): void {
    this.groups = [];
  }

  private packed(value: Decimal): unknown {
    this.scale ??= value.scale;
    return value.scale === this.scale && typeof value.units === 'number' ? value.units : value;
  }

  private sorted(kept: unknown[]): unknown[] {
    const { scale } = this;
    const unpacked = (each: unknown): unknown =>
      scale !== undefined && typeof each === 'number' ? new Decimal(each, scale) : each;
    if (!kept.every((each) => typeof each === 'number')) return kept.map(unpacked).sort(this.compare);
    const numbers = new Float64Array(kept).sort();
    return kept.map((_, index) => unpacked(numbers[index]));
  }
}
