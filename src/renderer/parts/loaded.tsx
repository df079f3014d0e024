import type { ReactNode } from 'react';
import type { Loading } from '../state/use-load';
import { Empty } from './empty';

interface LoadedProps<T> {
  from: Loading<T>;
  failure?: string;
  /** What can be done about a failure. */
  remedy?(message: string): ReactNode;
  children(value: T): ReactNode;
}

export function Loaded<T>({ from, failure = 'This cannot be shown', remedy, children }: LoadedProps<T>): ReactNode {
  if (!from) return <div className="loading" role="progressbar" aria-label="Loading" />;
  return 'error' in from ? (
    <Empty title={failure} action={remedy?.(from.error.message)}>
      {from.error.message}
    </Empty>
  ) : (
    children(from.value)
  );
}
