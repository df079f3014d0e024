import { closeSync, existsSync, openSync, realpathSync, writeFileSync } from 'node:fs';
import { writing } from '../engine/connectors/staged-file';
import { counted } from '../engine/model/counted';
import { PortsideError } from '../engine/model/error';
import type { RejectQuery } from '../engine/model/rejects';
import { takeCorrections } from '../engine/rejects/corrections-in';
import { correctionsCsv } from '../engine/rejects/corrections-out';
import { exportCorrected } from '../engine/rejects/export-corrected';
import { describeNote } from '../engine/rejects/prepare-replay';
import type { DateOrder } from '../engine/rejects/spreadsheet-value';
import { type Workbench, withWorkbench } from '../engine/rejects/workbench';
import { openWorkspace } from '../engine/workspace/workspace';
import { report } from './command';
import { answersOf, type ChoiceOptions, chosenSet, editsOf } from './reject-choice';
import { inChunks } from './terminal';

export interface WorkOptions extends ChoiceOptions {
  dismiss?: boolean;
  reopen?: boolean;
  assign?: string;
  note?: string;
  revert?: boolean;
  csv?: string;
  corrections?: string;
  dateOrder?: DateOrder;
  exportRows?: string;
  exportSql?: string;
}

function writeCsv(workbench: Workbench, query: RejectQuery, path: string): number {
  let count = -1;
  function* lines(): Generator<string> {
    for (const { line } of correctionsCsv(workbench, query)) {
      count++;
      yield line;
    }
  }
  return writing(path, () => {
    const descriptor = openSync(path, 'w');
    try {
      for (const chunk of inChunks(lines())) writeFileSync(descriptor, chunk);
      return count;
    } finally {
      closeSync(descriptor);
    }
  });
}

/** Takes corrections back, then makes changes, and then exports. */
export async function workOnRejects(options: WorkOptions, query: RejectQuery): Promise<void> {
  const { dismiss, reopen, assign, note, revert, csv, corrections, exportRows, exportSql } = options;
  const real = (path?: string): string | undefined => (path && existsSync(path) ? realpathSync(path) : undefined);
  const overwritten = [csv, exportRows, exportSql]
    .map(real)
    .find((path) => path && [options.file, options.log].map(real).includes(path));
  if (overwritten)
    throw new PortsideError('usage', `${overwritten} is being read, and is never changed. Name another file.`);
  // The slip of --csv for --corrections would cost someone's work.
  if (csv && csv !== corrections && existsSync(csv))
    throw new PortsideError(
      'exists',
      `${csv} exists. Name a new file, or take corrections from it with --corrections.`,
    );
  const id = await chosenSet(options);
  const [result, lines]: [Record<string, unknown>, string[]] = [{}, []];

  withWorkbench(openWorkspace(options.workspace), id, (workbench) => {
    workbench.checkIds(query);
    if (corrections) {
      const taken = takeCorrections(workbench, corrections, options);
      result.corrections = taken;
      lines.push(`${counted(taken.rejects, 'reject')} changed by the corrections, in ${counted(taken.cells, 'cell')}.`);
      if (taken.rewritten)
        lines.push(`Left alone: ${counted(taken.rewritten, 'cell')} that the spreadsheet had only respelled.`);
      if (taken.replayed) lines.push(`Too late for ${counted(taken.replayed, 'reject')}, replayed since.`);
    }
    const status = dismiss ? 'dismissed' : reopen ? 'open' : undefined;
    const change = { status, owner: assign, note, revert, edits: editsOf(options) } as const;
    if (Object.values(change).some((value) => value !== undefined)) {
      const changed = workbench.change(query, change);
      result.changed = changed;
      lines.push(`${counted(changed, 'reject')} changed.`);
    }
    if (csv) {
      const written = writeCsv(workbench, query, csv);
      result.written = written;
      lines.push(`Wrote ${counted(written, 'reject')} to ${csv}.`);
    }
    const path = exportRows ?? exportSql;
    if (!path) return;
    const { exported, notes } = exportCorrected(
      workbench,
      { query, ...answersOf(options) },
      exportSql ? 'sql' : 'layout',
      path,
    );
    if (!exported)
      throw new PortsideError(
        'export-refused',
        ['There is no row to export.', ...notes.map(describeNote)].join('\n  '),
      );
    Object.assign(result, { exported, notes });
    lines.push(
      `Wrote ${counted(exported, 'row')} to ${path}.`,
      ...notes.map((each) => `Left out ${describeNote(each)}`),
    );
  });
  report(options, result, () => lines.join('\n'));
}
