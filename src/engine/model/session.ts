import * as z from 'zod/mini';
import { fileFormatSchema } from './definition';
import { choice, count, flag, list, name, named, oneOf, overrides, text, whole } from './property';
import { tracingLevels } from './transformation';

const onError = (label: string) => choice(label, { stop: 'Stop', continue: 'Continue' });

export const configSchema = z.strictObject({
  ...named,
  stopOnErrors: count('Stop on errors'),
  dateFormat: text('DateTime Format String', 'MM/DD/YYYY HH24:MI:SS.US'),
  wholeSeconds: flag('Pre 85 Timestamp Compatibility'),
  tracing: choice('Override tracing', { none: 'None', ...tracingLevels }),
  constraintBasedLoading: flag('Constraint based load ordering'),
  customProperties: text('Custom Properties'),
  onSqlError: onError('On Pre-Post SQL error'),
  onProcedureError: onError('On Stored Procedure error'),
  onPreCommandError: onError('On Pre-session command task error'),
  errorLog: choice('Error Log Type', { none: 'None', database: 'Relational Database', file: 'Flat File' }),
  errorLogConnection: text('Error Log DB Connection'),
  errorLogPrefix: text('Error Log Table Name Prefix'),
  errorLogDirectory: text('Error Log File Directory', '$PMBadFileDir'),
  errorLogFile: text('Error Log File Name', 'PMError.log'),
  logRowData: flag('Log Row Data', true),
  logSourceRowData: flag('Log Source Row Data'),
  dataDelimiter: text('Data Column Delimiter', '|'),
});

/** What a session says about one instance of its mapping. */
export const sessionInstanceSchema = z.strictObject({
  /** `MAPPLET.INSTANCE` inside a mapplet. A table's reader is named for its qualifier, a file's for its source. */
  name,
  /** A connection's name, `$Source`, `$Target` or a `$DBConnection` parameter. */
  connection: text(),
  /** Set where the session reads or writes otherwise than the definition says. */
  access: oneOf('as-defined', 'file', 'database', 'other'),
  /** The name of the reader or writer, when access is `other`. */
  plugin: text(),
  /** Empty for the workspace's directory for such files. */
  directory: text(),
  file: text(),
  /** The file lists the files to read. */
  fileList: flag(),
  /** A shell command that gives the data or the list, or takes the output. */
  command: text(),
  format: z.optional(fileFormatSchema),
  append: flag('Append if Exists'),
  header: choice('Header Options', {
    none: 'No Header',
    names: 'Output Field Names',
    command: 'Use header command output',
  }),
  headerCommand: text('Header Command'),
  footerCommand: text('Footer Command'),
  insert: flag('Insert', true),
  updateAsUpdate: flag('Update as Update', true),
  updateAsInsert: flag('Update as Insert'),
  updateElseInsert: flag('Update else Insert'),
  delete: flag('Delete', true),
  truncate: flag('Truncate target table option'),
  rejectDirectory: text('Reject file directory'),
  rejectFile: text('Reject filename'),
  overrides,
});

export const commandSchema = z.strictObject({ name: text(), command: text() });
export const assignmentSchema = z.strictObject({ variable: name, value: text() });

export const emailFields = {
  to: text('Email User Name'),
  subject: text('Email Subject'),
  body: text('Email Text'),
};

export const commandFields = {
  commands: list(commandSchema),
  failOnError: flag('Fail task if any command fails', true),
};

/** `task` names a reusable task, which then stands for the other fields. */
const commandStep = z.optional(z.strictObject({ task: text(), ...commandFields }));
const emailStep = z.optional(z.strictObject({ task: text(), ...emailFields }));

export const sessionSchema = z.strictObject({
  ...named,
  mapping: name,
  onLoss: oneOf('reject', 'powercenter'),
  /** `auto` is data driven when the mapping flags rows, and insert otherwise. */
  treatSourceRowsAs: choice('Treat source rows as', {
    auto: '',
    insert: 'Insert',
    update: 'Update',
    delete: 'Delete',
    'data-driven': 'Data driven',
  }),
  highPrecision: flag('Enable high precision', true),
  sourceConnection: text('$Source connection value'),
  targetConnection: text('$Target connection value'),
  parameterFile: text('Parameter Filename'),
  commitType: choice('Commit Type', { target: 'Target', source: 'Source', 'user-defined': 'User Defined' }),
  commitInterval: count('Commit Interval', 10000),
  commitOnEndOfFile: flag('Commit On End Of File', true),
  rollbackOnErrors: flag('Rollback Transactions on Errors'),
  /** `resume` commits at each commit interval, with a checkpoint. The other two are all or nothing. */
  recovery: choice('Recovery Strategy', {
    fail: 'Fail task and continue workflow',
    restart: 'Restart task',
    resume: 'Resume from last checkpoint',
  }),
  testLoad: flag('Enable Test Load'),
  testRows: whole('Number of rows to test', 1),
  incrementalAggregation: flag('Incremental Aggregation'),
  pushdown: choice('Pushdown Optimization', {
    none: 'None',
    source: 'To Source',
    target: 'To Target',
    full: 'Full',
    parameter: '$$PushdownConfig',
  }),
  sortOrder: text(undefined, 'Binary'),
  /** Keep every inserted, updated and deleted row for the Monitor, and not only the first 10,000. */
  keepAllRows: flag(),
  /** What the caches of lookups, joiners, sorters and aggregators may hold before they spill to disk. */
  memoryMegabytes: whole(undefined, 400),
  /** A session configuration object, and what this session changes in it. */
  config: text(),
  configOverrides: overrides,
  instances: list(sessionInstanceSchema),
  preCommand: commandStep,
  successCommand: commandStep,
  failureCommand: commandStep,
  successEmail: emailStep,
  failureEmail: emailStep,
  preAssignments: list(assignmentSchema),
  successAssignments: list(assignmentSchema),
  failureAssignments: list(assignmentSchema),
});

/** Where PowerCenter's sessions start out otherwise than those made here. */
export const AS_POWERCENTER = { onLoss: 'powercenter', highPrecision: false } as const;

export type Config = z.output<typeof configSchema>;
export type SessionInstance = z.output<typeof sessionInstanceSchema>;
export type Session = z.output<typeof sessionSchema>;
export type OnLoss = Session['onLoss'];
export type Assignment = z.output<typeof assignmentSchema>;
