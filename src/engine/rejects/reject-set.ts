import { existsSync } from 'node:fs';
import { counted } from '../model/counted';
import { PortsideError } from '../model/error';
import type { RejectSetId } from '../model/rejects';
import type { Repository } from '../model/repository';
import { changedRows, isInDoubt, type RunSummary, type SessionRun } from '../model/run-summary';
import { withState } from '../state/open-state';
import { readRun, recordPath } from '../state/run-store';
import { filePaths, findRejectFile, type RejectFile } from './reject-file';
import { addressIn, type SessionAddress, type SessionSite, siteOf } from './session-site';

/** The rejects of one session or file. */
export interface RejectSet {
  id: RejectSetId;
  /** Such as `Run 7` or `emp1.bad`. */
  name: string;
  /** Marks its rows in a file for the business. */
  tag: string;
  record: string;
  address?: SessionAddress;
  /** Why none of its rejects can be replayed. */
  refusal?: string;
  origin: { run: RunSummary; session: SessionRun } | { file: RejectFile };
}

function runRefusal({ runId, dryRun, request }: RunSummary, session: SessionRun): string | undefined {
  if (request?.replay)
    return `Run ${runId} is a replay. What it rejected is still open where it came from: replay it from there.`;
  if (dryRun) return `Run ${runId} was a dry run, and loaded nothing. Correct the source, and run the session.`;
  if (session.status === 'running') return `${session.name} is still running. Wait for its end.`;
  const isPartial = session.commitsEarly || isInDoubt(session);
  // What follows a session can fail after its commit.
  const hasLoaded = session.commit || session.targets.some(changedRows);
  if (session.status === 'succeeded' || (hasLoaded && !isPartial)) return undefined;
  return `${session.name} was ${isPartial ? 'partly ' : ''}rolled back in run ${runId}, so its good rows are missing too. Correct the cause, and run it again.`;
}

function runSet(root: string, id: { runId: number; session: number }): RejectSet {
  const run = withState(root, (state) => readRun(state, id.runId));
  const session = run?.sessions[id.session];
  if (!run || !session || !existsSync(recordPath(root, session)))
    throw new PortsideError('no-record', `Run ${id.runId} holds no rejects for this session.`);
  const { folder, name, kind } = run;
  const asked = run.request ?? run;
  return {
    id,
    name: `Run ${run.runId}`,
    tag: `R${run.runId}S${id.session + 1}`,
    record: recordPath(root, session),
    address:
      kind === 'workflow' ? addressIn(folder, name, session.path) : { folder: asked.folder, name: asked.name, kind },
    refusal: runRefusal(run, session),
    origin: { run, session },
  };
}

function fileRefusal({ name, kind, reading, rivals, fraction, error }: RejectFile): string | undefined {
  if (kind === 'session log')
    return 'A log does not hold whole rows. Open the reject file, with this log for its reasons.';
  if (error) return error.message;
  if (fraction < 1) return `${name} has not been read to its end yet.`;
  if (!reading.address)
    return `No session in the workspace loads the rows of ${name}. Import its workflow, and open it again.`;
  if (!rivals.length) return undefined;
  return `${name} fits ${reading.label} and ${counted(rivals.length, 'other')} equally well: ${rivals.slice(0, 5).join(', ')}. Choose its target.`;
}

export function openSet(root: string, id: RejectSetId): RejectSet {
  if ('runId' in id) return runSet(root, id);
  const file = findRejectFile(root, id.file);
  if (!file) throw new PortsideError('no-record', 'That file has been closed. Open it again.');
  return {
    id,
    name: file.name,
    tag: `F${file.key.slice(0, 6).toUpperCase()}`,
    record: filePaths(root, file.key).record,
    address: file.reading.address,
    refusal: fileRefusal(file),
    origin: { file },
  };
}

/** The session that the rejects belong to, or why it cannot be had. */
export function siteFor(repository: Repository, { address, refusal }: RejectSet): SessionSite | string {
  try {
    return address ? siteOf(repository, address) : (refusal as string);
  } catch (error) {
    if (error instanceof PortsideError) return error.message;
    throw error;
  }
}
