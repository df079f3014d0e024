import { createStore } from 'zustand';
import type { HostApi, HostEvents } from '../../engine/host/api';
import { link } from '../../engine/host/channel';
import type { Platform } from '../platform/platform';
import { followFiles } from './documents';
import { keepUnsaved } from './keep-unsaved';
import { tellFailure } from './notices';
import { checkProblems, refresh } from './refresh';
import { rememberLayout, restoreLayout } from './remember';
import { runsWithRejects, takeRun } from './runs';
import type { Bench, State } from './store';
import { inWindowWords } from './window-words';

export async function createBench(platform: Platform): Promise<Bench> {
  let bench: Bench | undefined;
  const events: HostEvents = {
    workspaceChanged: () => bench && Promise.all([refresh(bench), followFiles(bench)]).catch(tellFailure(bench)),
    runChanged: (run) => bench && takeRun(bench, run),
    failed: ({ message }) => bench?.setState({ notice: inWindowWords(message) }),
  };
  const host = link<HostApi, HostEvents>(
    await platform.connect(),
    events,
    () => bench?.setState({ connected: false }),
    inWindowWords,
  );
  const [catalogue, history] = await Promise.all([host.catalogue(), host.history()]);
  const store = createStore<State>(() => ({
    catalogue,
    history,
    revision: 0,
    documents: {},
    saving: Promise.resolve(),
    done: [],
    undone: [],
    isChecking: false,
    tool: 'designer',
    tabs: [],
    showsProblems: false,
    rejects: { changes: 0 },
    runs: {},
    data: {},
    connected: true,
  }));
  bench = { ...store, host, platform };
  // A list of recent workspaces that cannot be written is no reason to trouble anyone.
  host.noteOpened().catch(() => {});
  keepUnsaved(bench);
  restoreLayout(bench);
  rememberLayout(bench);
  const [rejected] = runsWithRejects(history);
  checkProblems(bench)
    .then(() => host.warmRecords(rejected && { runId: rejected.runId, session: 0 }))
    .catch(tellFailure(bench));
  return bench;
}
