import { type ObjectId, type ObjectKind, sameName } from '../../engine/model/repository';
import type { State } from '../state/store';

/** The folder in which something new is put, unless the user names another. */
export const currentFolder = ({ active, catalogue }: State): string =>
  (active ?? catalogue.objects[0])?.folder ?? 'Main';

export const namesInFolder = (objects: ObjectId[], folder: string, kind: ObjectKind): string[] =>
  objects.filter((id) => id.kind === kind && sameName(id.folder, folder)).map(({ name }) => name);
