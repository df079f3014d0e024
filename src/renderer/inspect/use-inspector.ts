import { useEffect, useEffectEvent, useState } from 'react';
import { describeError } from '../../engine/model/error';
import { useBench, useBenchState } from '../state/context';
import { settlingTime } from '../state/history';
import type { Loading } from '../state/use-load';

export interface Inspected<T> {
  /** The last answer, which stays until the next has come. */
  loading: Loading<T>;
  isBusy: boolean;
  stop(): void;
}

/** Asks the host's inspector again whenever a key changes, and ends a request that is no longer wanted. */
export function useInspector<T>(ask: ((slot: string) => Promise<T>) | undefined, keys: unknown[]): Inspected<T> {
  const { host } = useBench();
  const [slot] = useState(() => crypto.randomUUID());
  const [loading, setLoading] = useState<Loading<T>>();
  const [isBusy, setBusy] = useState(false);
  // Only a window that has lost its host fails here, and that is shown elsewhere.
  const stop = (): void => void host.cancelInspection(slot).catch(() => {});
  const onUnmount = useEffectEvent(stop);
  useEffect(() => () => onUnmount(), []);
  useEffect(() => {
    setBusy(Boolean(ask));
    if (!ask) return;
    let isCurrent = true;
    const settle = (answer: Loading<T>): void => {
      if (!isCurrent) return;
      setLoading(answer);
      setBusy(false);
    };
    const timer = setTimeout(() => {
      ask(slot).then(
        (value) => settle({ value }),
        (error) => settle({ error: describeError(error) }),
      );
    }, settlingTime());
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [Boolean(ask), ...keys]);
  return { loading, isBusy, stop };
}

/** Changes when the workspace does, and when a run has ended, for its tables may have changed. */
export const useDataVersion = (): string =>
  useBenchState(({ revision, history }) => `${revision} ${history.filter(({ endTime }) => endTime).at(0)?.runId}`);
