import type { ReactNode } from 'react';
import type { ErrorInfo } from '../../engine/model/error';
import { useBench } from '../state/context';
import { tellFailure } from '../state/notices';
import './data.css';

/** Why a database or a file could not be reached. Where only consent is lacking, it can be given here. */
export function Failure({ error, onRetry }: { error: ErrorInfo; onRetry(): void }): ReactNode {
  const bench = useBench();
  return (
    <div className="failure" role="alert">
      <p className="error">{error.message}</p>
      {error.code === 'untrusted' && (
        <button
          type="button"
          className="button"
          onClick={() => bench.host.setConsent(true).then(onRetry, tellFailure(bench))}
        >
          Always allow this workspace
        </button>
      )}
    </div>
  );
}
