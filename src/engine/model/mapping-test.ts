import * as z from 'zod/mini';
import { counted, formatCount } from './counted';
import type { RowValues } from './inspection';
import { name, oneOf, text } from './property';

const scalar = z.union([z.string(), z.number(), z.boolean()]);
const row = z.record(z.string(), z.nullable(scalar));
const file = z.strictObject({ file: name });

const byKey = <T extends z.ZodMiniType>(value: T) => z._default(z.record(z.string(), value), () => ({}));

export const mappingTestSchema = z.strictObject({
  description: text(),
  mapping: name,
  /** By default the first session that uses the mapping. Empty for none. */
  session: z.optional(z.string()),
  now: text(undefined, '2000-01-01 00:00:00'),
  parameters: byKey(scalar),
  /** The next value of each Sequence Generator that is not to start from its Current Value. */
  sequences: byKey(z.union([z.int(), z.string().check(z.regex(/^-?\d+$/))])),
  /** What the files and tables that are not given hold. */
  start: oneOf('empty', 'workspace'),
  /** By instance, table or `CONNECTION.TABLE`. */
  given: byKey(z.union([z.array(row), file])),
  /** By target, table or transformation. */
  expect: byKey(z.union([z.array(row), file, z.strictObject({ query: name, connection: text() })])),
  rejects: z.optional(z.array(z.strictObject({ instance: name, code: text(), values: z._default(row, () => ({})) }))),
  /** Words of the error with which the session has to fail. */
  fails: text(),
});

export type MappingTest = z.output<typeof mappingTestSchema>;
export type TestRow = z.output<typeof row>;

export interface TestId {
  folder: string;
  name: string;
}

/** A test's text before and after. Where one is absent, so is its file. */
export interface TestChange extends TestId {
  before?: string;
  after?: string;
}

/** A row that is missing has no `actual`, and one that is not expected no `expected`. */
export interface RowDifference {
  expected?: RowValues;
  actual?: RowValues;
}

export interface Comparison {
  /** Such as `SCD1 with the query`. */
  title: string;
  columns: string[];
  counts: { expected: number; actual: number };
  /** How many rows differ, and the first of them. */
  differing: number;
  rows: RowDifference[];
  /** The rows are right, but their order counts and is not. */
  isOutOfOrder?: boolean;
}

export interface TestResult extends TestId {
  /** `invalid` is a test that cannot be read, or that names what its mapping lacks. */
  status: 'passed' | 'failed' | 'invalid';
  /** From the workspace's root. */
  file: string;
  message?: string;
  comparisons: Comparison[];
  milliseconds: number;
}

export const differs = ({ differing, isOutOfOrder }: Comparison): boolean => differing > 0 || Boolean(isOutOfOrder);

export function verdictOf({ counts: { expected, actual }, differing, isOutOfOrder }: Comparison): string {
  const rows =
    expected === actual ? counted(actual, 'row') : `${counted(actual, 'row')} for ${formatCount(expected)} expected`;
  if (differing) return `${rows}, with ${counted(differing, 'difference')}`;
  return isOutOfOrder ? `${rows}, in another order` : `${rows}, as expected`;
}

export const kindOfDifference = ({ expected, actual }: RowDifference): string =>
  expected && actual ? 'differs' : expected ? 'missing' : 'unexpected';
