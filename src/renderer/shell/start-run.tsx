import type { ReactNode } from 'react';
import { describeError, PortsideError } from '../../engine/model/error';
import type { ObjectId } from '../../engine/model/repository';
import type { RunKind, RunRequest } from '../../engine/model/run-summary';
import { showMadeUpRows } from '../data/made-up-rows';
import { Dialog } from '../parts/dialog';
import { useBench } from '../state/context';
import { saved, unsavedDocuments } from '../state/documents';
import { tellFailure, whileBusy } from '../state/notices';
import { showRun } from '../state/runs';
import type { Bench } from '../state/store';
import { inWindowWords, MAKE_UP_ROWS } from '../state/window-words';

export const requestFor = ({ folder, kind, name }: ObjectId): RunRequest => ({ folder, name, kind: kind as RunKind });

function ConsentDialog({ request, reason }: { request: RunRequest; reason: string }): ReactNode {
  const bench = useBench();
  const trustAlways = (): Promise<void> =>
    bench.host.setConsent(true).then(() => startRun(bench, request), tellFailure(bench));
  return (
    <Dialog
      title={`Allow ${request.name} to reach outside the workspace?`}
      dismiss="Cancel"
      actions={{
        'Always allow this workspace': trustAlways,
        'Allow this run': () => startRun(bench, { ...request, trust: true }),
      }}
    >
      <p>{inWindowWords(reason)}</p>
      <p className="muted">
        Shell commands, Custom code and paths elsewhere act with your rights. Allow them only if you know where the
        workspace came from.
      </p>
    </Dialog>
  );
}

export const askConsent = (bench: Bench, request: RunRequest, reason: string): void =>
  bench.setState({ dialog: <ConsentDialog request={request} reason={reason} /> });

/** Runs something, once every edit is in its file. Gives the run's number. */
export async function begin(bench: Bench, request: RunRequest): Promise<number> {
  await saved(bench);
  const [unsaved] = unsavedDocuments(bench);
  if (unsaved) throw new PortsideError('unsaved', `${unsaved.id.name} is not saved. Settle that first.`);
  return whileBusy(bench, `Starting ${request.name}`, () => bench.host.startRun(request));
}

/** Begins a run, and shows it in the Monitor. */
export const launch = async (bench: Bench, request: RunRequest): Promise<void> =>
  showRun(bench, await begin(bench, request));

/** Launches a run, or says why it was refused. */
export async function startRun(bench: Bench, request: RunRequest): Promise<void> {
  try {
    await launch(bench, request);
  } catch (thrown) {
    const { code, message } = describeError(thrown);
    if (code === 'untrusted') return askConsent(bench, request, message);
    const hasProblems = bench.getState().problems?.some((problem) => message.includes(problem.message));
    const actions = {
      ...(hasProblems && { 'Show problems': () => bench.setState({ showsProblems: true }) }),
      ...(message.includes(MAKE_UP_ROWS) && { [MAKE_UP_ROWS]: () => showMadeUpRows(bench) }),
    };
    bench.setState({
      dialog: (
        <Dialog title={`${request.name} did not start`} actions={actions}>
          <p>{message}</p>
          <p className="muted">Nothing was written.</p>
        </Dialog>
      ),
    });
  }
}
