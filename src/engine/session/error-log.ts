import { appendFileSync, mkdirSync } from 'node:fs';
import { EOL } from 'node:os';
import { dirname } from 'node:path';
import { rowInserter } from '../connectors/changes/insert-rows';
import type { Database } from '../connectors/database';
import { writing } from '../connectors/staged-file';
import { formatIso } from '../expression/values/timestamp';
import { columnSchema } from '../model/definition';
import { PortsideError } from '../model/error';
import { expandAll } from './bindings';
import type { Context } from './context';
import { type ErrorEntry, errorEntries, utcSeconds } from './error-entries';
import { errorLogPath } from './reject-paths';

type Row = Record<string, string | number | null>;

const RUN = 'REPOSITORY_GID WORKFLOW_RUN_ID# WORKLET_RUN_ID# SESS_INST_ID#';

/** A `#` marks an integer. */
const TABLES = {
  PMERR_DATA: `${RUN} TRANS_MAPPLET_INST TRANS_NAME TRANS_GROUP TRANS_PART_INDEX# TRANS_ROW_ID# TRANS_ROW_DATA SOURCE_ROW_ID# SOURCE_ROW_TYPE# SOURCE_ROW_DATA LINE_NO#`,
  PMERR_MSG: `${RUN} MAPPLET_INST_NAME TRANS_NAME TRANS_GROUP TRANS_PART_INDEX# TRANS_ROW_ID# ERROR_SEQ_NUM# ERROR_TIMESTAMP ERROR_UTC_TIME# ERROR_CODE# ERROR_MSG ERROR_TYPE# LINE_NO#`,
  PMERR_SESS: `${RUN} SESS_START_TIME SESS_START_UTC_TIME# REPOSITORY_NAME FOLDER_NAME WORKFLOW_NAME TASK_INST_PATH MAPPING_NAME LINE_NO#`,
  PMERR_TRANS: `${RUN} TRANS_MAPPLET_INST TRANS_NAME TRANS_GROUP TRANS_ATTR SOURCE_MAPPLET_INST SOURCE_NAME SOURCE_ATTR LINE_NO#`,
};

const FILE_COLUMNS: Record<string, keyof ErrorEntry> = {
  Transformation: 'TRANS_NAME',
  'Transformation Mapplet Name': 'TRANS_MAPPLET_INST',
  'Transformation Group': 'TRANS_GROUP',
  'Partition Index': 'TRANS_PART_INDEX',
  'Transformation Row ID': 'TRANS_ROW_ID',
  'Error Sequence': 'ERROR_SEQ_NUM',
  'Error Timestamp': 'ERROR_TIMESTAMP',
  'Error UTC Time': 'ERROR_UTC_TIME',
  'Error Code': 'ERROR_CODE',
  'Error Message': 'ERROR_MSG',
  'Error Type': 'ERROR_TYPE',
  'Transformation Data': 'TRANS_ROW_DATA',
  'Source Name': 'SOURCE_NAME',
  'Source Row ID': 'SOURCE_ROW_ID',
  'Source Row Type': 'SOURCE_ROW_TYPE',
  'Source Data': 'SOURCE_ROW_DATA',
};

/** A number that stands for a name in every run. */
const idOf = (name: string): number =>
  [...name].reduce((hash, letter) => (hash * 31 + (letter.codePointAt(0) as number)) % 2_000_000_011, 7);

function sessionRow({ job, clock, variables }: Context): Row {
  const start = formatIso(clock.sessionStart).slice(0, 19);
  const worklets = job.taskPath.slice(0, -1);
  const repository = variables.texts.$PMREPOSITORYSERVICENAME ?? 'Portside';
  return {
    // Run numbers count within a workspace, so workspaces that share the tables are told apart here.
    REPOSITORY_GID: `${repository}-${idOf(job.places.root).toString(16)}`,
    WORKFLOW_RUN_ID: job.runId,
    WORKLET_RUN_ID: worklets.length ? idOf(worklets.join('.')) : 0,
    SESS_INST_ID: idOf([job.plan.folder, job.workflow, ...job.taskPath].join('.')),
    SESS_START_TIME: start,
    SESS_START_UTC_TIME: utcSeconds(start),
    REPOSITORY_NAME: repository,
    FOLDER_NAME: job.plan.folder,
    WORKFLOW_NAME: job.workflow,
    TASK_INST_PATH: job.taskPath.join('.'),
    MAPPING_NAME: job.plan.graph.name,
    LINE_NO: 1,
  };
}

/** A column that a row lacks takes the value that all rows share. */
function openTable(database: Database, name: string, described: string, shared: Row): (row: Row) => void {
  const columns = described
    .split(' ')
    .map((word) =>
      columnSchema.parse({ name: word.replace('#', ''), type: word.endsWith('#') ? 'bigint' : 'varchar' }),
    );
  if (!database.describe(name)) database.createTable(name, columns, '');
  const { insert } = rowInserter(database, name, columns, ({ message }) => {
    throw new PortsideError('error-log', `The error table ${name} refused a row: ${message}.`);
  });
  return (row) => insert(columns.map((column) => row[column.name] ?? shared[column.name] ?? null));
}

function writeTables(context: Context, isAlone: boolean): void {
  const { config, bindings, transaction, variables, job } = context;
  const database = transaction.database(bindings.connection(config.errorLogConnection || '$Target', 'The error log'));
  const prefix = expandAll({ parameters: variables.texts }, config.errorLogPrefix, 'The error log');
  if (isAlone) database.begin(true);
  const run = sessionRow(context);
  const [data, message, session, transformation] = Object.entries(TABLES).map(([name, columns]) =>
    openTable(database, prefix + name, columns, run),
  );
  const described = new Set<string>();
  for (const entry of errorEntries(context)) {
    if (!described.size)
      job.taskPath.forEach((name, index) => void session({ TASK_INST_PATH: name, LINE_NO: index + 1 }));
    const key = [entry.TRANS_MAPPLET_INST, entry.TRANS_NAME, entry.TRANS_ATTR].join('\n');
    if (!described.has(key)) transformation(entry);
    described.add(key);
    message(entry);
    if (config.logRowData || config.logSourceRowData) data(entry);
  }
  if (isAlone) database.commit();
}

function writeFile(context: Context): void {
  const path = errorLogPath({ ...context.job, parameters: context.variables.texts });
  const run = sessionRow(context);
  const header = [
    `Repository GID: ${run.REPOSITORY_GID}`,
    `Repository: ${run.REPOSITORY_NAME}`,
    `Folder: ${run.FOLDER_NAME}`,
    `Workflow: ${run.WORKFLOW_NAME}`,
    `Session: ${run.TASK_INST_PATH}`,
    `Mapping: ${run.MAPPING_NAME}`,
    `Workflow Run ID: ${run.WORKFLOW_RUN_ID}`,
    `Worklet Run ID: ${run.WORKLET_RUN_ID}`,
    `Session Instance ID: ${run.SESS_INST_ID}`,
    `Session Start Time: ${run.SESS_START_TIME}`,
    `Session Start Time (UTC): ${run.SESS_START_UTC_TIME}`,
    Object.keys(FILE_COLUMNS).join('||'),
  ];
  let lines: string[] = [];
  const flush = (): void => {
    const text = [...header.splice(0), ...lines].join(EOL) + EOL;
    lines = [];
    writing(path, () => {
      mkdirSync(dirname(path), { recursive: true });
      appendFileSync(path, text);
    });
  };
  for (const entry of errorEntries(context)) {
    if (
      lines.push(
        Object.values(FILE_COLUMNS)
          .map((column) => entry[column] ?? 'N/A')
          .join('||'),
      ) >= 1000
    )
      flush();
  }
  if (lines.length) flush();
}

/** Copies the rejects to the error tables: in the session's commit, or after its rollback in one of their own. */
export function writeErrorTables(context: Context, isAlone: boolean): void {
  if (context.config.errorLog !== 'database' || context.job.dryRun) return;
  context.record.publish();
  writeTables(context, isAlone);
}

export function writeErrorFile(context: Context): void {
  if (context.config.errorLog !== 'file' || context.job.dryRun) return;
  context.record.publish();
  writeFile(context);
}
