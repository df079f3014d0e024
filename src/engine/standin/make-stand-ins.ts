import { existsSync, mkdirSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { openSqlite, type Sqlite } from '../connectors/sqlite/driver';
import { failureOf } from '../connectors/sqlite/errors';
import { PortsideError } from '../model/error';
import { runnableSteps } from '../model/flow-plan';
import { hasNoEmptyString } from '../session/read/open-source';
import { lockAll } from '../state/locks';
import { planFlow } from '../validation/plan-flow';
import { findTarget } from '../workflow/find-target';
import { GivenValues } from '../workflow/given-values';
import { runPlaces } from '../workflow/run-places';
import { toParameters } from '../workflow/values';
import { openWorkspace } from '../workspace/workspace';
import { writeFiles } from '../workspace/write-files';
import { FlowParameters } from './flow-parameters';
import { markMadeUpRows, noteMadeUpFiles } from './made-up';
import { fillTable, readTable, type TableChange } from './make/fill-table';
import { Values } from './make/values';
import { writeSource } from './make/write-source';
import { type FileNeed, needsOf, type TableNeed } from './needs';
import { ParameterFiles } from './parameter-files';
import type { SessionStudy } from './study/session-study';
import { studyWorkflow } from './study/study-workflow';

export const MOST_ROWS = 100_000;

export interface StandInRequest {
  /** A workflow, a session or a mapping, named as for a run. */
  name: string;
  rows: number;
  seed: number;
  trust?: boolean;
}

/** What was added. Paths start from the workspace. */
export interface StandInReport {
  tables: (TableChange & { connection: string; table: string })[];
  files: { path: string; rows: number }[];
  parameterFiles: { path: string; values: Record<string, string> }[];
  /** What is still missing, or could not be followed. */
  notes: string[];
}

function withDatabase<T>(path: string, readonly: boolean, work: (database: Sqlite) => T): T {
  let database: Sqlite | undefined;
  try {
    const opened = openSqlite(path, { readonly });
    database = opened;
    return opened.transaction(work)(opened);
  } catch (error) {
    throw failureOf(path, error);
  } finally {
    database?.close();
  }
}

const pathsOf = (uses: Pick<TableNeed, 'connection'>[]): string[] => [
  ...new Set(uses.map(({ connection }) => connection.location)),
];

function readExisting(sessions: SessionStudy[], count: number): void {
  const uses = sessions.flatMap((study) => study.tables);
  for (const path of pathsOf(uses).filter(existsSync)) {
    const holders = new Set(uses.filter(({ connection }) => connection.location === path).map(({ holder }) => holder));
    withDatabase(path, true, (database) => {
      for (const holder of holders) readTable(database, holder, count);
    });
  }
}

function makeTables(needs: TableNeed[], values: Values): StandInReport['tables'] {
  const changes = pathsOf(needs).flatMap((path) => {
    mkdirSync(dirname(path), { recursive: true });
    return withDatabase(path, false, (database) => {
      const filled = needs
        .filter(({ connection }) => connection.location === path)
        .map(({ holder, connection, numbers }) => ({
          connection: connection.name,
          table: holder.name,
          ...fillTable(database, holder, numbers, values, hasNoEmptyString(connection)),
        }));
      if (filled.some(({ rows }) => rows)) markMadeUpRows(database);
      return filled;
    });
  });
  return changes.filter(({ created, addedColumns, rows }) => created || addedColumns.length || rows);
}

function makeFiles(needs: FileNeed[], watched: string[], values: Values): [path: string, rows: number][] {
  const sources = needs.flatMap(({ binding, holder, numbers }) =>
    existsSync(binding.path) ? [] : [...writeSource(binding, holder, numbers, values)],
  );
  const absent = watched.filter((path) => !existsSync(path));
  writeFiles(new Map(absent.map((path) => [path, ''])));
  return [...sources, ...absent.map((path): [string, number] => [path, 0])];
}

/**
 * Makes the tables, files and parameter values that a run needs and lacks. A session is studied with the rest of its
 * workflow, so that what is made for it agrees with what is made for the others, earlier or later.
 */
export async function makeStandIns(root: string, { name, rows, seed, trust }: StandInRequest): Promise<StandInReport> {
  if (rows > MOST_ROWS) throw new PortsideError('usage', `--rows ${rows} is too many. The most is ${MOST_ROWS}.`);
  const repository = openWorkspace(root);
  const { settings } = repository;
  const asked = findTarget(repository, { name });
  const target = asked.workflow ? { ...asked, flow: planFlow(repository, asked.folder, asked.workflow) } : asked;
  const places = runPlaces(repository.root, settings, { trust });
  const parameterFiles = new ParameterFiles(target, places);
  parameterFiles.ensureWorkflowFile(
    toParameters(new GivenValues({ ...target, workflow: undefined }, places, settings, {}).forFlow([])),
  );
  const given = new GivenValues(target, places, settings, {});
  const parameters = new FlowParameters(target.flow, given, () => new Values(seed));
  const { sessions, failures, watched } = await studyWorkflow({
    repository,
    target,
    places,
    given,
    parameters,
    parameterFiles,
  });

  const paths = runnableSteps(asked.flow).map(({ path }) => path.join('.'));
  const wanted = sessions.filter(({ step }) => paths.includes(step.path.join('.')));
  const failed = paths.flatMap((path) => failures.get(path) ?? []);
  if (failed.length && !wanted.length) throw failed[0];
  const needs = needsOf(wanted, sessions, rows);
  const tables = needs.tables.filter(({ connection }) => connection.standIn);
  const claims = [...pathsOf(tables), ...needs.files.map(({ binding }) => binding.path)].map((key) => ({
    key,
    writes: true,
  }));
  const release = await lockAll(places.root, claims, new AbortController().signal, () => {});
  try {
    readExisting(sessions, rows);
    const values = new Values(seed);
    const made = {
      tables: makeTables(tables, values),
      files: makeFiles(
        needs.files,
        paths.flatMap((path) => watched.get(path) ?? []),
        values,
      ),
    };
    noteMadeUpFiles(
      places.root,
      made.files.map(([path]) => path),
    );
    const lacking = parameterFiles.add(parameters.toWrite(), values);
    const shown = (path: string): string => relative(places.root, path);
    return {
      tables: made.tables,
      files: made.files.map(([path, count]) => ({ path: shown(path), rows: count })),
      parameterFiles: [...parameterFiles.written].map(([path, added]) => ({ path: shown(path), values: added })),
      notes: [...failed.map(({ message }) => message), ...wanted.flatMap((study) => study.notes), ...lacking],
    };
  } finally {
    release();
  }
}
