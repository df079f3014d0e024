import type { ReactNode } from 'react';
import { StatusIcon } from '../parts/status';
import { inWindowWords } from '../state/window-words';
import type { Inspected } from './use-inspector';

/** Appears once a request has taken long enough to be noticed. */
export const Working = ({ isBusy, stop }: Omit<Inspected<unknown>, 'loading'>): ReactNode =>
  isBusy && (
    <p className="working">
      <StatusIcon status="running" /> Reading rows
      <button type="button" className="button" onClick={stop}>
        Stop reading
      </button>
    </p>
  );

export const Notes = ({ error, notes }: { error?: string; notes: string[] }): ReactNode => (
  <>
    {error && <p className="dock-note error">{inWindowWords(error)}</p>}
    {notes.length > 0 && <p className="dock-note warning">{notes.join(' ')}</p>}
  </>
);
