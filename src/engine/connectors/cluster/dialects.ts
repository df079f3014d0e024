import { display } from '../../expression/values/display';
import { backticks, quoteName, quoteText } from '../../sql/quote';
import type { TypeNames } from '../server/column-types';
import type { ServerDialect } from '../server/dialects';

/** Spark pastes a setting in place of a name in braces after a dollar sign, even inside quotes. */
export const sparkText = (text: string): string => `'${text.replace(/[\\']/g, '\\$&').replaceAll('${', '$\\u007b')}'`;

function cluster(
  own: Pick<ServerDialect, 'name' | 'databaseType' | 'quote'>,
  text: (value: string) => string,
  types: Pick<TypeNames, 'longText' | 'date' | 'binary'>,
): ServerDialect {
  return {
    ...own,
    fold: (word) => word.toLowerCase(),
    byCodePoint: (code) => code,
    comparison: ({ name }, operator, number, kind) =>
      `${own.quote(name)} ${operator} ${kind === 'date' ? `CAST(?${number} AS ${types.date})` : `?${number}`}`,
    types: {
      ...types,
      bigint: 'BIGINT',
      double: 'DOUBLE',
      anyDecimal: 'DECIMAL(38,10)',
      varchar: () => types.longText,
      longestVarchar: 0,
    },
    errorEndsTransaction: false,
    definitionsCommit: true,
    lacksConstraints: true,
    literal: (value) =>
      value === null
        ? 'NULL'
        : typeof value === 'bigint' || Number.isFinite(value)
          ? `(${value})`
          : text(display(value) as string),
  };
}

export const TRINO = cluster({ name: 'trino', databaseType: 'Trino', quote: quoteName }, quoteText, {
  longText: 'varchar',
  date: 'timestamp(6)',
  binary: 'varbinary',
});

export const SPARK = cluster({ name: 'spark', databaseType: 'Spark', quote: backticks }, sparkText, {
  longText: 'string',
  date: 'timestamp_ntz',
  binary: 'binary',
});
