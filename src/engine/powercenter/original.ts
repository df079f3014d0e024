import { existsSync, readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { digest } from '../model/digest';
import { type ObjectId, type ObjectKind, type ObjectOf, objectSchemas } from '../model/repository';
import { storedForm } from '../workspace/format-yaml';
import type { Workspace } from '../workspace/workspace';
import { kindOf } from './objects/kinds';
import { brokenExport, childrenOf, element, wholeOf, type XmlElement } from './xml/element';
import { formatXml } from './xml/format-xml';
import { parseXml } from './xml/parse-xml';

/** One object as an export held it. */
export interface Original {
  id: ObjectId;
  element: XmlElement;
  /** The export, cut down to this object and to whatever follows it that is no object. */
  document: XmlElement;
  encoding: string;
  /** Its place among the export's objects. */
  position: number;
}

export interface Sidecar extends Original {
  /** Of the object as it was imported. Another one means that it has been edited. */
  fingerprint: string;
}

export const fingerprintOf = (kind: ObjectKind, object: ObjectOf<ObjectKind>): string =>
  digest(JSON.stringify(storedForm(objectSchemas[kind], object))).slice(0, 32);

export const formatSidecar = ({ document, encoding, position, fingerprint }: Sidecar): string =>
  formatXml(element('IMPORTED', { ENCODING: encoding, FINGERPRINT: fingerprint, POSITION: position }, document));

/** The repository and the folder that hold a document's object. */
export function containersOf(
  document: XmlElement | undefined,
): { repository: XmlElement; folder: XmlElement } | undefined {
  return childrenOf(document, 'REPOSITORY')
    .flatMap((repository) => childrenOf(repository, 'FOLDER').map((folder) => ({ repository, folder })))
    .find(({ folder }) => folder.children.some(kindOf));
}

export function readSidecar(workspace: Workspace, id: ObjectId): Sidecar | undefined {
  const path = workspace.pathOf(id, 'original');
  if (!existsSync(path)) return undefined;
  const root = parseXml(readFileSync(path, 'utf8'), relative(workspace.root, path));
  const [document] = root.children;
  const own = containersOf(document)?.folder.children.find((child) => kindOf(child) === id.kind);
  if (!own) throw brokenExport(root, `it does not hold the ${id.kind} ${id.name} as it was imported`);
  const { ENCODING = 'UTF-8', FINGERPRINT = '' } = root.attributes;
  return {
    id,
    element: own,
    document,
    encoding: ENCODING,
    position: wholeOf(root, 'POSITION'),
    fingerprint: FINGERPRINT,
  };
}
