import { EVENT_ID, getScalarValue, SCALAR_STYLE } from 'js-yaml';
import { followedName } from '../editing/follow-instance';
import type { PortRename } from '../editing/rename-object';
import type { MappingTest, TestChange } from '../model/mapping-test';
import { type ObjectId, sameName } from '../model/repository';
import { parseYaml, type YamlNode, yamlNodes } from '../workspace/parse-yaml';
import { listTests, mappingOf, textOf } from './test-files';

/** Gives what a key or a value is to become, or undefined to leave it. */
type Renamer = (text: string, node: YamlNode, test: Partial<MappingTest>) => string | undefined;

/** Only the names change, so that a test keeps its comments and its layout. */
function renamed(text: string, rename: Renamer): string {
  const test = parseYaml({ name: '', text }) as Partial<MappingTest>;
  return [...yamlNodes(text)].reduceRight((result, node) => {
    const { event } = node;
    if (event.type !== EVENT_ID.SCALAR) return result;
    const name = rename(getScalarValue(text, event), node, test);
    if (name === undefined) return result;
    const needsQuotes = event.style === SCALAR_STYLE.PLAIN && /^([^\p{L}_$]|(null|true|false)$)/u.test(name);
    return result.slice(0, event.valueStart) + (needsQuotes ? `'${name}'` : name) + result.slice(event.valueEnd);
  }, text);
}

function changesIn(root: string, folder: string, isMeant: (mapping: string) => boolean, rename: Renamer): TestChange[] {
  return listTests(root).flatMap((test) => {
    const mapping = sameName(test.folder, folder) && mappingOf(root, test);
    if (!mapping || !isMeant(mapping)) return [];
    const before = textOf(test);
    const after = renamed(before, rename);
    return after === before ? [] : { folder, name: test.name, before, after };
  });
}

/** How tests follow a mapping, a workflow or a reusable session to its new name. */
export function followObjectInTests(root: string, { kind, folder, name }: ObjectId, to: string): TestChange[] {
  const rename: Renamer = (text, { path, isKey }) => {
    if (isKey || path.length > 1) return undefined;
    if (path[0] === 'mapping') return kind === 'mapping' && sameName(text, name) ? to : undefined;
    const [first, ...rest] = text.split('/');
    const isMeant = path[0] === 'session' && kind === (rest.length ? 'workflow' : 'session') && sameName(first, name);
    return isMeant ? [to, ...rest].join('/') : undefined;
  };
  return changesIn(root, folder, () => true, rename);
}

/** How a mapping's tests follow instances. `names` pairs the old with the new: `MAPPLET.INSTANCE` inside a mapplet. */
export function followInstanceInTests(root: string, mapping: ObjectId, names: string[][]): TestChange[] {
  const rename: Renamer = (text, { path, isKey }) => {
    const namesInstance = isKey
      ? path.length === 2 && ['given', 'expect', 'sequences'].includes(String(path[0]))
      : path.length === 3 && path[0] === 'rejects' && path[2] === 'instance';
    return namesInstance ? names.map(([from, to]) => followedName(text, from, to)).find(Boolean) : undefined;
  };
  return changesIn(root, mapping.folder, (name) => sameName(name, mapping.name), rename);
}

/** How a mapping's tests follow the columns of the rows that they give and expect, and of their rejects. */
export function followPortsInTests(root: string, mapping: ObjectId, renames: PortRename[]): TestChange[] {
  const rename: Renamer = (text, { path, isKey }, test) => {
    const [part, key] = path;
    if (!isKey || path.length !== 4) return undefined;
    const owner = part === 'rejects' ? test.rejects?.[key as number]?.instance : key;
    const meant = renames.find(
      ({ instance, table = instance, except }) =>
        part !== except && [instance, table].some((name) => sameName(name, String(owner))),
    );
    return new Map(meant?.names).get(text.toUpperCase());
  };
  return changesIn(root, mapping.folder, (name) => sameName(name, mapping.name), rename);
}

export function followVariableInTests(root: string, mapping: ObjectId, from: string, to: string): TestChange[] {
  const rename: Renamer = (text, { path, isKey }) =>
    isKey && path[0] === 'parameters' && sameName(text, from) ? to : undefined;
  return changesIn(root, mapping.folder, (name) => sameName(name, mapping.name), rename);
}
