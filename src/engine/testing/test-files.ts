import { existsSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { PortsideError } from '../model/error';
import { type MappingTest, mappingTestSchema, type TestId } from '../model/mapping-test';
import { byName, sameName } from '../model/repository';
import { FOLDERS_DIRECTORY, fromFileName, toFileName } from '../workspace/object-file';
import { checkYaml, parseYaml, readYamlFile } from '../workspace/parse-yaml';
import { namesIn, type Workspace } from '../workspace/workspace';

export interface StoredTest extends TestId {
  path: string;
}

const TESTS_DIRECTORY = 'tests';

export const testPath = (root: string, { folder, name }: TestId): string =>
  join(root, FOLDERS_DIRECTORY, toFileName(folder), TESTS_DIRECTORY, `${toFileName(name)}.yaml`);

export const fromRoot = (root: string, path: string): string => relative(root, path).replaceAll('\\', '/');

export function listTests(root: string): StoredTest[] {
  return namesIn(join(root, FOLDERS_DIRECTORY)).flatMap((folder) => {
    const directory = join(root, FOLDERS_DIRECTORY, folder, TESTS_DIRECTORY);
    return namesIn(directory).flatMap((file) => {
      const stem = /^([^.].*)\.ya?ml$/i.exec(file)?.[1];
      return stem ? { folder: fromFileName(folder), name: fromFileName(stem), path: join(directory, file) } : [];
    });
  });
}

export const storedTest = (root: string, { folder, name }: TestId): StoredTest | undefined =>
  listTests(root).find((test) => sameName(test.folder, folder) && test.name === name);

export function requireTest(root: string, id: TestId): StoredTest {
  const test = storedTest(root, id);
  if (!test) throw new PortsideError('unknown-object', `${id.folder} has no test ${id.name}.`);
  return test;
}

export const textOf = ({ path }: StoredTest): string => new TextDecoder().decode(readFileSync(path));

export function readTest(root: string, test: StoredTest): MappingTest {
  const file = readYamlFile(test.path, fromRoot(root, test.path));
  return checkYaml(mappingTestSchema, parseYaml(file), file);
}

/** Undefined for a test that cannot be read. */
export function mappingOf(root: string, test: StoredTest): string | undefined {
  try {
    return readTest(root, test).mapping;
  } catch (error) {
    if (error instanceof PortsideError) return undefined;
    throw error;
  }
}

/** With them come the folder's tests that cannot be read or have lost their mapping, so that none is overlooked. */
export function testsOf(workspace: Workspace, { folder, name }: TestId): StoredTest[] {
  const others = workspace
    .list()
    .filter((id) => id.kind === 'mapping' && sameName(id.folder, folder) && !sameName(id.name, name));
  return listTests(workspace.root).filter(
    (test) => sameName(test.folder, folder) && !byName(others, mappingOf(workspace.root, test) ?? name),
  );
}

/** Each name is a test's or a mapping's, with or without `FOLDER/` before it. No name stands for every test. */
export function findTests(root: string, names: string[]): StoredTest[] {
  const all = listTests(root);
  const where = `${FOLDERS_DIRECTORY}/FOLDER/${TESTS_DIRECTORY}`;
  if (!all.length)
    throw new PortsideError(
      'no-tests',
      `There is no test in ${root}. Save one from a preview, or write one in ${where}.`,
    );
  const found = names.flatMap((wanted) => {
    const isNamed = ({ folder }: TestId, name?: string): boolean =>
      Boolean(name) && [`${name}`, `${folder}/${name}`].some((each) => sameName(each, wanted));
    const own = all.filter((test) => isNamed(test, test.name) || isNamed(test, mappingOf(root, test)));
    if (own.length) return own;
    throw new PortsideError('unknown-object', `No test is named ${wanted}, or tests a mapping of that name.`);
  });
  return names.length ? [...new Set(found)] : all;
}

/** The first of `NAME_1`, `NAME_2`, ... that no test has. */
export function newTestId(root: string, { folder, name }: TestId): TestId {
  for (let number = 1; ; number++) {
    const id = { folder, name: `${name}_${number}` };
    if (!existsSync(testPath(root, id))) return id;
  }
}
