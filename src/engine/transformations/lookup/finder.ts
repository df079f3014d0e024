import { comparator } from '../../expression/compare';
import type { Site } from '../../expression/contract';
import { noneNull, operands } from '../conditions';
import type { Builder, LookupSource, Values } from '../contract';
import { asKeys } from '../storage/key-table';
import { KeyedRows } from '../storage/keyed-rows';
import { Matches } from '../storage/matches';
import { defineOrder } from '../storage/ordering';
import type { PackedStore } from '../storage/packed-store';
import { RowStore } from '../storage/row-store';
import { valueAt } from '../values';
import type { LookupPlan } from './plan';

/** The rows among which a static lookup chooses, and the way to those that match. */
export interface Finder {
  /** Its row -1 is all NULL. */
  store: PackedStore;
  /** The bound Matches. */
  matches: string;
  /** Writes the search. Gives the code of the leader to ask Matches about, which is -1 when nothing can match. */
  search(site: Site, inputs: Values): string;
}

/** The function that puts a key's rows in cache order, or null where their own order counts. */
function cacheOrder({ program }: Builder, plan: LookupPlan, source: LookupSource, store: PackedStore): string {
  const { multipleMatch, nullOrdering } = plan.node.properties;
  const keepsOrder =
    source.order === 'chosen' || (source.order === 'file' && !['first', 'last'].includes(multipleMatch));
  if (keepsOrder) return 'null';
  const ports = new Set([...plan.inequalities.map(({ stored }) => stored), ...plan.cached]);
  return defineOrder(
    program,
    store,
    [...ports].map(({ name }) => ({ name, nullsLow: nullOrdering === 'low' })),
  );
}

function buildCache(build: Builder, plan: LookupPlan, source: LookupSource): KeyedRows {
  const { program } = build;
  const { equalities, inequalities, caseSensitive } = plan;
  let cache!: KeyedRows;
  const ranges = inequalities.map(({ operator, kind }) => ({ values: [], compare: comparator(kind), operator }));
  build.atStart(() => {
    source.scan(plan.cached, [], (values, site) => {
      const keys = asKeys(operands(site, values, equalities, 'stored', caseSensitive));
      operands(site, values, inequalities, 'stored', caseSensitive).forEach(({ code }, index) => {
        program.line(`${program.bind(ranges[index].values)}.push(${code});`);
      });
      const row = new Map([...values, ...keys]);
      cache = new KeyedRows(build, row, keys);
    });
    cache.seal(cacheOrder(build, plan, source, cache.store), program.bind(ranges));
  });
  source.persist(plan.cached, cache.store, () => `Array(${cache.store.count}).keys()`);
  return cache;
}

function cachedFinder(build: Builder, plan: LookupPlan, source: LookupSource, nullMatchesNull: boolean): Finder {
  const { program } = build;
  const { equalities, inequalities, caseSensitive } = plan;
  const { multipleMatch, nullOrdering } = plan.node.properties;
  const signature = JSON.stringify([
    source.signature,
    plan.cached.map(({ name, type, precision, scale }) => [name, type, precision, scale]),
    [...equalities, ...inequalities].map(({ stored, operator, kind }) => [stored.name, operator, kind]),
    [caseSensitive, nullOrdering, source.order === 'file' && multipleMatch],
  ]);
  const { store, table, matches } = build.shared(signature, () => buildCache(build, plan, source));
  return {
    store,
    matches,
    search(site, inputs) {
      const keys = operands(site, inputs, equalities, 'input', caseSensitive);
      const bounds = operands(site, inputs, inequalities, 'input', caseSensitive);
      const leader = program.local('-1', 'leader');
      program.block(`if (${noneNull(nullMatchesNull ? bounds : [...keys, ...bounds])})`, () => {
        program.line(`${leader} = ${table.search(asKeys(keys)).row};`);
        bounds.forEach(({ code }, index) => {
          program.line(`${matches}.aim(${index}, ${code});`);
        });
      });
      return leader;
    },
  };
}

/** Asks the database for each row. The matches come back in no order, and are ranked as a cache would rank them. */
function uncachedFinder(build: Builder, plan: LookupPlan, source: LookupSource): Finder {
  const { program } = build;
  const comparisons = [...plan.equalities, ...plan.inequalities];
  const matches = program.bind(new Matches());
  const narrowing = comparisons.map(({ stored, operator, kind }) => ({
    port: stored,
    operator,
    value: { kind, code: program.name('p') },
  }));
  let store!: RowStore;
  const fetch = program.define(
    'fetch',
    narrowing.map(({ value }) => value.code),
    () => {
      source.scan(plan.cached, narrowing, (values) => {
        store = new RowStore(build, new Map(plan.cached.map((port) => [port.name, valueAt(values, port)])));
        program.line(`${matches}.add(${store.append(values)} === 0 ? -1 : 0);`);
      });
      program.line(`${matches}.seal(${cacheOrder(build, plan, source, store)}, ${program.bind([])});`);
    },
  );
  return {
    store,
    matches,
    search(site, inputs) {
      const keys = operands(site, inputs, comparisons, 'input', true);
      store.clear();
      program.line(`${matches}.clear();`);
      program.line(`if (${noneNull(keys)}) ${fetch}(${keys.map(({ code }) => code).join(', ')});`);
      return program.local(`${store.count} > 0 ? 0 : -1`, 'leader');
    },
  };
}

export function openFinder(build: Builder, plan: LookupPlan): Finder {
  const { cached, sourceType } = plan.node.properties;
  const source = build.lookupSource();
  if (cached || sourceType === 'file') return cachedFinder(build, plan, source, true);
  // A table that this load changes is read once, before it does, so that no answer depends on when rows are written.
  return source.isWritten ? cachedFinder(build, plan, source, false) : uncachedFinder(build, plan, source);
}
