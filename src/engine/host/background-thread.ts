import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { sessionsOf } from '../inspect/find-session';
import { describeError, type ErrorInfo } from '../model/error';
import type { Subject } from '../model/inspection';
import type { ObjectId } from '../model/repository';
import { exportObjects } from '../powercenter/export-objects';
import { importFiles } from '../powercenter/import-files';
import { prepareRun } from '../workflow/prepare-run';
import { qualifiedName } from '../workspace/object-id';
import { Workspace } from '../workspace/workspace';
import { link, threadChannel } from './channel';
import { problemFinder } from './find-problems';
import { recordWork } from './record-work';

const workspace = new Workspace(workerData);

/** Why a run of the workflow would be refused. */
function obstacleTo({ folder, name }: ObjectId): ErrorInfo | null {
  try {
    prepareRun(workspace.root, { folder, name, kind: 'workflow' });
    return null;
  } catch (error) {
    return describeError(error);
  }
}

const work = {
  ...recordWork(workspace),
  obstacles: (workflows: ObjectId[]) => workflows.map(obstacleTo),
  /** `bytes` has a character for each byte, since an export keeps its own encoding. */
  exportXml(ids: ObjectId[]) {
    const { content, ...report } = exportObjects(workspace, ids.map(qualifiedName));
    return { ...report, bytes: Buffer.from(content).toString('latin1') };
  },
  end: (): void => process.exit(),
  problems: problemFinder(workspace),
  sessionsOf: (id: Subject['id']) => Array.from(sessionsOf(workspace, id), ({ name }) => name as string),
  importExports: (paths: string[], options: { force: boolean }) => importFiles(workspace.root, paths, options),
};

export type BackgroundWork = typeof work;

link(threadChannel(parentPort as MessagePort), work, () => {});
