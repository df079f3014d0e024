import type { ReactNode } from 'react';
import type { EditableColumn } from './editable-column';
import { EditableGrid } from './editable-grid';

export type Pair = [name: string, value: string];

interface PairGridProps {
  label: string;
  noun: string;
  valueTitle?: string;
  names?: readonly string[];
  pairs: Pair[];
  onChange(pairs: Pair[]): void;
}

/** Rows that were left without a name are dropped. */
export const recordOf = (pairs: Pair[]): Record<string, string> =>
  Object.fromEntries(pairs.map(([name, value]) => [name.trim(), value]).filter(([name]) => name));

export function PairGrid({ valueTitle = 'Value', names, pairs, onChange, ...rest }: PairGridProps): ReactNode {
  const columns: EditableColumn<Pair>[] = [
    { title: 'Name', suggestions: names, get: ([name]) => name, set: ([, value], name: string) => [name, value] },
    { title: valueTitle, get: ([, value]) => value, set: ([name], value: string) => [name, value] },
  ];
  return (
    <EditableGrid
      {...rest}
      rows={pairs}
      columns={columns}
      newRow={(): Pair => ['', '']}
      mostRows={6}
      onChange={(rows) => onChange(rows)}
    />
  );
}
