import type { ReactNode } from 'react';
import type { FieldHints } from '../form/property-form';
import { type Field, fieldsOf } from '../parts/fields';

export const SQL_KEYS = ['query', 'join', 'filter', 'preSql', 'postSql', 'updateOverride'];

/** It is only a part of a statement. */
export const isSqlPart = (key: string): boolean => key === 'join' || key === 'filter';

/** Gives each property of a schema that holds SQL an editor. */
export function sqlHints(
  schema: Parameters<typeof fieldsOf>[0],
  values: object,
  editor: (field: Field, value: string) => ReactNode,
): Record<string, FieldHints> {
  const fields = fieldsOf(schema).filter(({ key }) => SQL_KEYS.includes(key));
  return Object.fromEntries(
    fields.map((field) => [field.key, { control: editor(field, (values as Record<string, string>)[field.key]) }]),
  );
}
