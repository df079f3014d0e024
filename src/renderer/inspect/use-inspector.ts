import { useEffect, useRef, useState } from 'react';
import { describeError } from '../../engine/model/error';
import { useBench, useBenchState } from '../state/context';
import { settlingTime } from '../state/history';
import type { Loading } from '../state/use-load';

/** Ending a request ends its process, and a new one takes longer to start than most requests take to finish. */
const GRACE_MS = 1000;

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

  useEffect(() => () => void setTimeout(stop, GRACE_MS), []);
  const running = useRef<Promise<void>>(undefined);
  useEffect(() => {
    setBusy(Boolean(ask));
    if (!ask) return;
    let isCurrent = true;
    const settle = (answer: Loading<T>): void => {
      if (!isCurrent) return;
      setLoading(answer);
      setBusy(false);
    };
    const timer = setTimeout(async () => {
      await Promise.race([running.current, new Promise((resolve) => setTimeout(resolve, GRACE_MS))]);
      if (!isCurrent) return;
      running.current = ask(slot).then(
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
