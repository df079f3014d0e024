import type * as z from 'zod/mini';
import { type Field, fieldsOf } from '../parts/fields';

export interface EditableColumn<T> {
  title: string;
  /** The heading's tooltip, and the name of its check boxes. */
  hint?: string;
  type?: Field['type'];
  /** What to show for each value of a choice. */
  choices?: Field['choices'];
  suggestions?: readonly string[];
  /** In pixels. Without it a text column shares the room that is left. */
  width?: number;
  /** The least share of a text column, in pixels. */
  leastWidth?: number;
  get(row: T): string | number | boolean;
  /** The row with the value. Without it the column cannot be edited. */
  set?(row: T, value: never): T;
  /** Why a text cannot be taken. */
  check?(text: string, index: number): string | undefined;
  isEditable?(row: T): boolean;
  className?(row: T): string | undefined;
  /** Marks a cell, even while its value stays the same. */
  severity?(row: T): string | undefined;
}

/** Columns for fields of a schema, in the order of `wanted`, whose values add to or replace what the schema says. */
export function schemaColumns<T extends object>(
  schema: z.core.$ZodType,
  wanted: { [K in keyof T]?: Partial<EditableColumn<T>> },
): EditableColumn<T>[] {
  const fields = fieldsOf(schema);
  return Object.entries(wanted).map(([key, own]) => {
    const { label, type, choices } = fields.find((field) => field.key === key) as Field;
    return {
      title: label,
      type,
      choices,
      get: (row) => (row[key as keyof T] ?? '') as string,
      set: (row, value) => ({ ...row, [key]: value }),
      ...(own as Partial<EditableColumn<T>>),
    };
  });
}
