import type { SessionCounts } from '../model/run';
import { DIRECTOR, READER, TRANSFORMER, WRITER } from './context';
import type { SessionRecord } from './record/record-writer';

const OPERATIONS = [
  ['insert', 'WRT_8038', 'Inserted'],
  ['update', 'WRT_8041', 'Updated'],
  ['delete', 'WRT_8040', 'Deleted'],
] as const;

/** The load summary, under PowerCenter's codes. `isTerse` tells of a transformation that wants no statistics. */
export function logSummary(record: SessionRecord, counts: SessionCounts, isTerse: (instance: string) => boolean): void {
  const { sources, targets, transformations, altered, rowErrors } = counts;
  for (const { name, read, rejected } of sources) {
    record.log(
      READER,
      'BLKR_16019',
      `Read [${read}] rows, read [${rejected}] error rows for source instance name [${name}]`,
    );
  }
  for (const { name, input, output, filtered, rejected } of transformations.filter(({ name }) => !isTerse(name))) {
    record.log(
      TRANSFORMER,
      'TT_11031',
      `Transformation [${name}]: Input - ${input}, Output - ${output}, Filtered - ${filtered}, Rejected - ${rejected}`,
    );
  }
  for (const { instance, port, code, count } of altered) {
    record.log(
      TRANSFORMER,
      'TT_11144',
      `${instance}${port && `.${port}`}: ${count} altered (${code}), as PowerCenter would.`,
      'WARNING',
    );
  }
  for (const { name, location, operations, rejected } of targets) {
    record.log(WRITER, 'WRT_8036', `Target: ${location} (Instance Name: [${name}])`);
    const used = OPERATIONS.filter(([operation]) => operations[operation].requested);
    for (const [operation, code, label] of used) {
      const each = operations[operation];
      record.log(
        WRITER,
        code,
        `${label} rows - Requested: ${each.requested} Applied: ${each.applied} Rejected: ${each.rejected} Affected: ${each.affected}`,
      );
    }
    const flagged = used.reduce((rest, [operation]) => rest - operations[operation].rejected, rejected);
    if (flagged) record.log(WRITER, 'WRT_8039', `Rows flagged DD_REJECT: ${flagged}`);
    if (!used.length) record.log(WRITER, 'WRT_8044', 'No data loaded for this target');
  }
  record.log(DIRECTOR, 'TM_6018', `The session completed with [${rowErrors}] row transformation errors.`);
  record.log(DIRECTOR, 'TM_6022', 'SESSION LOAD SUMMARY');
  const line = (name: string, output: number, affected: number, rejected: number): void =>
    record.log(
      DIRECTOR,
      'CMN_1740',
      `Table: [${name}] Output Rows [${output}], Affected Rows [${affected}], Applied Rows [${output - rejected}], Rejected Rows [${rejected}]`,
    );
  record.log(DIRECTOR, 'TM_6252', 'Source Load Summary.');
  for (const { name, read, rejected } of sources) line(name, read, read - rejected, rejected);
  record.log(DIRECTOR, 'TM_6253', 'Target Load Summary.');
  for (const { name, operations, inserted, updated, deleted, rejected } of targets) {
    const applied = operations.insert.applied + operations.update.applied + operations.delete.applied;
    line(name, applied + rejected, inserted + updated + deleted, rejected);
  }
}
