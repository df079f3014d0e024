import { PortsideError } from '../../model/error';
import { comparator } from '../compare';
import type { Accumulator, AggregateCall, Environment } from '../contract';
import type { SqlWriter } from '../sql-form';
import { coerced, derived, type Term, term, toChecked } from '../term';
import type { Kind, Value } from '../value';
import { Count, Kept, Ranked, Spread, Total } from './accumulators';
import type { Call, FunctionDefinition } from './definition';
import type { ParameterType } from './parameter-types';
import { percentile, totalsOf } from './totals';

/** It has an aggregate function in its argument or its filter. */
export const isNested = ({ argument, filter }: AggregateCall): boolean =>
  argument.aggregates.length > 0 || (filter?.aggregates.length ?? 0) > 0;

interface Plan {
  kind: Kind;
  argument: Term;
  create(): Accumulator;
}

function aggregateTerm(call: Call, { kind, argument, create }: Plan, filter: Term | undefined): Term {
  const aggregate: AggregateCall = {
    kind,
    argument: toChecked(argument),
    filter: filter && toChecked(filter),
    createAccumulator: create,
  };
  if ([...aggregate.argument.aggregates, ...(aggregate.filter?.aggregates ?? [])].some(isNested)) {
    call.fail('is nested too deep: one aggregate function may hold another, but no more.', undefined, 'aggregate');
  }
  const generate = (environment: Environment): Value => {
    if (!environment.aggregate) throw new PortsideError('aggregate', 'Aggregate functions run only in an Aggregator.');
    return environment.aggregate(aggregate);
  };
  return term({ kind, aggregate, generate, hasEffects: argument.hasEffects || filter?.hasEffects });
}

function define(
  name: string,
  summary: string,
  parameters: Record<string, ParameterType>,
  returns: FunctionDefinition['returns'],
  plan: (argument: Term, call: Call) => Plan,
): FunctionDefinition {
  return {
    name,
    summary,
    parameters: { ...parameters, 'filter?': 'condition' },
    returns,
    nulls: 'passed-in',
    aggregate: true,
    build: (call) => aggregateTerm(call, plan(call.operands[0], call), call.operands[Object.keys(parameters).length]),
  };
}

const total = (name: string, summary: string, isMean: boolean): FunctionDefinition =>
  define(name, summary, { number: 'number' }, 'number', (argument, { highPrecision }) => {
    const rules = totalsOf(argument.kind, highPrecision);
    return { kind: isMean ? rules.meanKind : rules.sumKind, argument, create: () => new Total(rules, isMean) };
  });

const later = (): number => 1;

const kept = (name: string, summary: string, by: 'value' | 'arrival', wanted: number): FunctionDefinition =>
  define(name, summary, { value: by === 'value' ? 'value' : 'any' }, 'any', (argument) => ({
    kind: argument.kind,
    argument,
    create: () => new Kept(by === 'value' ? comparator(argument.kind) : later, { by, wanted }),
  }));

const spread = (name: string, summary: string, isRoot: boolean): FunctionDefinition =>
  define(name, summary, { number: 'double' }, 'double', (argument) => ({
    kind: 'double',
    argument,
    create: () => new Spread(isRoot),
  }));

function ranked(argument: Term, { highPrecision }: Call, rank: { percent: number | null }): Plan {
  const kind = totalsOf(argument.kind, highPrecision).meanKind;
  const pick = (sorted: unknown[]): unknown => (rank.percent === null ? null : percentile(sorted, rank.percent, kind));
  return { kind, argument: coerced(argument, kind), create: () => new Ranked(comparator(kind), pick) };
}

/** An accumulator is given one value a row, so the percentile, which may be a parameter, reaches it on the side. */
function anyPercentile(argument: Term, call: Call): Plan {
  const percent = call.operands[1];
  const { ports, aggregates } = toChecked(percent);
  if (ports.length + aggregates.length > 0) call.fail('needs the same percentile in every row.', 1, 'unsupported');
  const rank = { percent: null };
  const noted = derived(argument.kind, [argument, percent], ({ program }, [value, { code }]) => {
    program.line(`${program.bind(rank)}.percent = ${code};`);
    return value;
  });
  return ranked(noted, call, rank);
}

const withSql = (definition: FunctionDefinition): FunctionDefinition => ({
  ...definition,
  sql: (sql, [value, filter], kind) =>
    sql.total(definition.name as Parameters<SqlWriter['total']>[0], value, filter, kind),
});

export const aggregateFunctions: FunctionDefinition[] = [
  withSql(
    define(
      'COUNT',
      'The number of values that are not NULL. `COUNT(*)` counts rows.',
      { value: 'any' },
      'integer',
      (argument) => ({
        kind: 'integer',
        argument,
        create: () => new Count(),
      }),
    ),
  ),
  withSql(total('SUM', 'The total. It is exact for integers, and for decimals under high precision.', false)),
  withSql(total('AVG', 'The mean.', true)),
  withSql(kept('MIN', 'The smallest number, string or date.', 'value', -1)),
  withSql(kept('MAX', 'The largest number, string or date.', 'value', 1)),
  kept('FIRST', 'The first value to arrive that is not NULL.', 'arrival', -1),
  kept('LAST', 'The last value to arrive that is not NULL.', 'arrival', 1),
  define(
    'MEDIAN',
    'The middle value, or the mean of the two in the middle.',
    { number: 'number' },
    'number',
    (argument, call) => ranked(argument, call, { percent: 50 }),
  ),
  define(
    'PERCENTILE',
    'The value at the rank (count + 1) × percentile / 100, interpolated between its neighbours.',
    { number: 'number', percentile: 'double' },
    'number',
    anyPercentile,
  ),
  spread('VARIANCE', 'The sample variance. One value gives 0.', false),
  spread('STDDEV', 'The sample standard deviation. One value gives 0.', true),
];
