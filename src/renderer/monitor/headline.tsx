import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatLocalTime } from '../../engine/model/local-time';
import { concerns, formatElapsed, type RunSummary, rejectedRows } from '../../engine/model/run-summary';
import { sentence } from '../parts/fields';
import { ObjectLink } from '../parts/object-link';
import { Scroller } from '../parts/scroller';
import { StatusIcon } from '../parts/status';
import { ANY_SESSION, showRejects } from '../rejects/reject-actions';
import { withheldNames } from '../shell/run-dialog';
import { askConsent } from '../shell/start-run';
import { useBench } from '../state/context';
import { inWindowWords } from '../state/window-words';
import { RunActions, requestOf } from './run-actions';

export function Headline({ run }: { run: RunSummary }): ReactNode {
  const bench = useBench();
  const { name, folder, kind, status, standIns } = run;
  const errors = [...run.tasks, run].flatMap(({ error }) => error ?? []);
  const distinct = [...new Set(errors.map(({ message }) => inWindowWords(message)))];
  // A workflow's error repeats that of its task, after the task's name.
  const messages = distinct.filter(
    (message) => !distinct.some((other) => other !== message && other.includes(message)),
  );
  const untrusted = errors.find(({ code }) => code === 'untrusted');
  const { replay } = run.request ?? {};
  const facts = [
    `${run.dryRun ? 'Dry run' : 'Run'} ${run.runId}`,
    formatLocalTime(run.startTime),
    formatElapsed(run),
    run.resumes && `resumes run ${run.resumes}`,
    replay && `replays rejects${'runId' in replay.set ? ` of run ${replay.set.runId}` : ' from a file'}`,
    run.request?.from && `from ${run.request.from}`,
    run.request?.now && `clock ${run.request.now}`,
    standIns.length > 0 && `stand-in for ${standIns.join(', ')}`,
  ];
  return (
    <header className="headline">
      <StatusIcon status={status} size={24} />
      <div>
        <h2>
          <ObjectLink id={{ folder, kind, name }} /> <output>{sentence(status).toLowerCase()}</output>
          {concerns(run).map((concern) => (
            <span key={concern} className="concern">
              <TriangleAlert size={12} /> {concern}
            </span>
          ))}
        </h2>
        <p className="muted">{facts.filter(Boolean).join(' · ')}</p>
      </div>
      <div className="run-actions">
        {untrusted && withheldNames(requestOf(run)).length === 0 && (
          <button type="button" className="button" onClick={() => askConsent(bench, requestOf(run), untrusted.message)}>
            Allow and run…
          </button>
        )}
        {run.sessions.some(rejectedRows) && (
          <button
            type="button"
            className="button"
            onClick={() => showRejects(bench, replay?.set ?? { runId: run.runId, session: ANY_SESSION })}
          >
            Fix rejects
          </button>
        )}
        <RunActions run={run} />
      </div>
      {run.dryRun && (
        <p className="dry-run">
          <b>Dry run.</b> The counts and rows show what a real run would do. No target, sequence or variable was
          changed, and no command was run.
        </p>
      )}
      {messages.length > 0 && (
        <Scroller label="Failures" className={`failures ${status}`}>
          {messages.map((message) => (
            <p key={message}>{message}</p>
          ))}
        </Scroller>
      )}
    </header>
  );
}
