import { columnDatatype } from '../../model/column-type';
import type { Column, Source, Target } from '../../model/definition';
import { backticks, quoteName } from '../../sql/quote';

function declaredType(column: Column, databaseType: string): string {
  const { type, precision, scale } = columnDatatype(column, databaseType);
  const name = column.type.replace('(p,s)', '').toUpperCase();
  const isSized = type === 'decimal' ? !name.includes('MONEY') : /CHAR|BINARY$|^RAW|GRAPHIC/.test(name);
  if (!isSized) return name;
  if (precision) return `${name}(${scale ? `${precision},${scale}` : precision})`;
  return databaseType === 'Microsoft SQL Server' && name.includes('VAR') ? `${name}(MAX)` : name;
}

/** CREATE TABLE in the definition's own types, for a database that Portside has no connection to. */
export function declareTable({ name, columns, databaseType }: Source | Target): string {
  const quote = databaseType === 'MySQL' ? backticks : quoteName;
  const spell = (text: string): string => (/^[A-Z][\w$#]*$/i.test(text) ? text : quote(text));
  const lines = columns.map(
    (column) =>
      `${spell(column.name)} ${declaredType(column, databaseType)}${column.notNull || column.primaryKey ? ' NOT NULL' : ''}`,
  );
  const key = columns.filter(({ primaryKey }) => primaryKey).map((column) => spell(column.name));
  return `CREATE TABLE ${spell(name)} (\n  ${[...lines, ...(key.length ? [`PRIMARY KEY (${key.join(', ')})`] : [])].join(',\n  ')}\n)`;
}
