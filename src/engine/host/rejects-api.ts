import type { RejectSetId } from '../model/rejects';
import type { Background } from './background';
import type { recordWork } from './record-work';

type Work = ReturnType<typeof recordWork>;

/** One thread answers for pages, and the other goes through whole files, so that a page never waits for a file. */
export type RecordThreads = Record<'pages' | 'files', Background>;

export function rejectsApi({ pages, files }: RecordThreads) {
  const on =
    <K extends keyof Work>(thread: Background, name: K) =>
    (...given: Parameters<Work[K]>) =>
      thread.work.$callRaw({ method: name, args: given }) as Promise<ReturnType<Work[K]>>;
  return {
    /** Starts the threads ahead of need, and has one read the session of the rejects that a window would show first. */
    async warmRecords(latest?: RejectSetId | null): Promise<void> {
      await Promise.allSettled([
        latest ? pages.work.rejectSet(latest) : pages.work.rejectFiles(),
        files.work.rejectFiles(),
      ]);
    },
    rejectFiles: on(pages, 'rejectFiles'),
    rejectSet: on(pages, 'rejectSet'),
    rejects: on(pages, 'rejects'),
    changeRejects: on(pages, 'changeRejects'),
    replayRequest: on(pages, 'replayRequest'),
    openRejectFile: on(files, 'openRejectFile'),
    closeRejectFile: on(files, 'closeRejectFile'),
    surveyReplay: on(files, 'surveyReplay'),
    correctionsPart: on(files, 'correctionsPart'),
    takeCorrections: on(files, 'takeCorrections'),
    exportCorrected: on(files, 'exportCorrected'),
  };
}
