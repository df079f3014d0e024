import { existsSync, realpathSync, rmSync } from 'node:fs';
import { digest } from '../model/digest';
import type { ObjectId } from '../model/repository';
import { idKey } from '../workspace/object-id';
import { writeFiles } from '../workspace/write-files';
import { userSettingsPath } from './user-settings';

const switchPath = (root: string, id: ObjectId): string =>
  userSettingsPath('schedules', digest(`${realpathSync(root)}\0${idKey(id)}`));

/** Whether this user switched the workflow's schedule on, in this folder. A copy from elsewhere cannot say so. */
export const isSwitchedOn = (root: string, id: ObjectId): boolean => existsSync(switchPath(root, id));

export function setSwitch(root: string, id: ObjectId, on: boolean): void {
  if (on) writeFiles(new Map([[switchPath(root, id), `${root}\n${id.folder}/${id.name}\n`]]));
  else rmSync(switchPath(root, id), { force: true });
}
