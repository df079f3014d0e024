import type { ReactNode } from 'react';
import { formatCount } from '../../engine/model/counted';
import { type Entry, type Fate, type Origin, reconcile } from '../../engine/model/reconcile';
import { type RunSummary, type SessionRun, total } from '../../engine/model/run-summary';
import { ObjectLink } from '../parts/object-link';
import { Scroller } from '../parts/scroller';
import './reconciliation.css';

function wordsFor({ status }: SessionRun, dryRun: boolean): Record<Origin | Fate, string> {
  const isEnded = status === 'succeeded';
  const isKept = (isEnded || status === 'running') && !dryRun;
  return {
    read: 'Read by',
    made: 'Made by',
    branched: 'Sent down more than one branch',
    applied: isKept ? 'Loaded by' : 'Written, before the rollback, by',
    unmatched: 'Matched no row in',
    filtered: 'Filtered out by',
    rejected: 'Rejected by',
    merged: isEnded ? 'Merged into other rows by' : 'Merged or held by',
    unfinished: isEnded ? 'Not accounted for' : 'On their way',
  };
}

/** Where every source row of a session went, as two lists with one total. */
export function Reconciliation({ run, session }: { run: RunSummary; session: SessionRun }): ReactNode {
  const { origins, fates } = reconcile(session);
  const words = wordsFor(session, run.dryRun);
  const sum = total(origins, ({ rows }) => rows);
  const id = { folder: run.folder, kind: 'mapping', name: session.mapping } as const;

  const part = (title: string, entries: Entry<Origin | Fate>[]): ReactNode => (
    <tbody>
      <tr>
        <th>{title}</th>
        <th className="numeric">{formatCount(total(entries, ({ rows }) => rows))}</th>
        <th className="numeric">Share</th>
        <td />
      </tr>
      {entries.map(({ kind, instance, rows }) => (
        <tr key={`${kind} ${instance}`}>
          <td>
            {words[kind]}{' '}
            {instance && (
              <ObjectLink id={id} spot={{ instance }}>
                {instance}
              </ObjectLink>
            )}
          </td>
          <td className="numeric">{formatCount(rows)}</td>
          <td className="numeric muted">{sum > 0 && `${((100 * rows) / sum).toFixed(1)}%`}</td>
          <td>
            <div className="share" data-kind={kind} style={{ width: `${(100 * rows) / (sum || 1)}%` }} />
          </td>
        </tr>
      ))}
    </tbody>
  );
  return (
    <Scroller label="Reconciliation" className="reconciliation">
      <table className="table">
        {part('Where the rows came from', origins)}
        {part('Where they went', fates)}
      </table>
    </Scroller>
  );
}
