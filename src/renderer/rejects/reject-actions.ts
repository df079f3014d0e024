import type { RejectQuery, RejectSetId } from '../../engine/model/rejects';
import type { FileRequest } from '../../engine/rejects/reject-file';
import { chooseFiles, saveFile } from '../platform/files';
import { tellFailure, whileBusy } from '../state/notices';
import type { Bench } from '../state/store';

export const CODE_PAGES = ['UTF-8', 'MS1252', 'ISO-8859-1', 'ISO-8859-15', 'MS1250', 'MS1251', 'Shift_JIS', 'UTF-16LE'];

/** A server's rotation may put a date after the ending. */
export const isRejectFile = ({ name }: File): boolean => /\.(bad|log)(\.|\d*$)/i.test(name);

/** Stands for the first session of a run that has rejects. */
export const ANY_SESSION = -1;

export const showRejects = (bench: Bench, set?: RejectSetId): void =>
  bench.setState(({ rejects }) => ({ tool: 'rejects', rejects: { set, changes: rejects.changes + 1 } }));

/** Has the view read its rejects again. */
export const rejectsChanged = (bench: Bench): void =>
  bench.setState(({ rejects }) => ({ rejects: { ...rejects, changes: rejects.changes + 1 } }));

export async function readRejectFile(bench: Bench, request: FileRequest): Promise<void> {
  const { key } = await whileBusy(bench, 'Reading the rejects', () => bench.host.openRejectFile(request));
  showRejects(bench, { file: key });
}

/** A log that comes with a reject file gives it its reasons. */
export async function openRejectFiles(bench: Bench, files: File[]): Promise<void> {
  const isLog = ({ name }: File): boolean => /\.(log|txt)(\.|$)/i.test(name);
  const log = files.some((file) => !isLog(file)) ? files.find(isLog) : undefined;
  try {
    const pathOf = (file: File): Promise<string> =>
      whileBusy(bench, `Opening ${file.name}`, () => bench.platform.pathOf(file));
    const logPath = log && (await pathOf(log));
    for (const file of files) if (file !== log) await readRejectFile(bench, { path: await pathOf(file), log: logPath });
  } catch (error) {
    tellFailure(bench)(error);
  }
}

export const chooseRejectFiles = async (bench: Bench): Promise<void> => openRejectFiles(bench, await chooseFiles(''));

export async function saveCorrections(bench: Bench, set: RejectSetId, query: RejectQuery, name: string): Promise<void> {
  const parts: Blob[] = [];
  await whileBusy(bench, 'Exporting the rejects', async () => {
    for (let after: number | undefined = 0; after !== undefined; ) {
      const { text, last }: { text: string; last?: number } = await bench.host.correctionsPart(set, {
        ...query,
        after,
      });
      parts.push(new Blob([text]));
      after = last;
    }
  });
  saveFile(`${name} rejects.csv`, new Blob(parts, { type: 'text/csv' }));
}
