import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { readFileList } from '../../connectors/file/file-list';
import { FileSource } from '../../connectors/file/file-source';
import { convert } from '../../expression/convert';
import type { Program } from '../../expression/program';
import { columnDatatype } from '../../model/column-type';
import { counted } from '../../model/counted';
import type { Column } from '../../model/definition';
import { locate, permitted } from '../../workspace/places';
import type { FileBinding } from '../bindings';
import { runCommand } from '../commands';
import type { Group } from '../compile/group';
import { READER } from '../context';
import type { KeptColumn } from '../record/record-file';
import type { Cells } from '../record/record-writer';
import type { SpanRow } from '../record/span-row';
import type { Input, InputRecord } from './input';

/** Stands for the file's name among the fields. */
export const FILE_NAME = -1;

/** The file itself, what its command gives, or the files that either lists. */
function pathsOf({ context, cleanUps }: Group, instance: string, { path, settings }: FileBinding): string[] {
  const { job, transaction } = context;
  let given = transaction.readablePath(path);
  if (settings.command) {
    // Beside the source's own file, where the names in a list start from.
    const output = transaction.scratchFile(`${path}.output`);
    cleanUps.push(() => output.discard());
    const ran = runCommand(context, instance, settings.command, { output: output.staged });
    // With its command skipped, a source reads the file that would stand for the command's output.
    if (!ran && !existsSync(given)) return [];
    if (ran) given = output.staged;
  }
  if (!settings.fileList) return [given];
  const place = (file: string): string =>
    existsSync(dirname(file)) ? permitted(job.places, file) : locate(job.places, 'source', { directory: '', file }, {});
  return readFileList(given).map((file) => transaction.readablePath(place(file)));
}

export class FileInput implements Input {
  readonly columns: KeptColumn[];
  readonly fields: Column[];
  private readonly source: FileSource;
  private named = { path: '', place: '' };

  constructor(group: Group, instance: string, binding: FileBinding) {
    const { session, config, currentYear, record } = group.context;
    const { layout, spelling } = binding;
    const paths = pathsOf(group, instance, binding);
    group.context.checkpoints?.witnessFiles(instance, paths);
    const quotedLineBreaks =
      session.onLoss === 'reject' || /MatchQuotesPastEndOfLine\s*=\s*(yes|true)/i.test(config.customProperties);
    this.source = new FileSource({ layout, spelling, onLoss: session.onLoss, currentYear, paths, quotedLineBreaks });
    group.fileSources.push(this.source);
    // A command's output is the session's own, and a lane cannot make it again.
    if (binding.settings.command || paths[0] !== binding.path) group.readsOtherFiles = true;
    group.cleanUps.push(() => {
      this.source.close();
      const { emptyRows } = this.source;
      if (emptyRows) record.log(READER, 'FR_3067', `${instance} passed over ${counted(emptyRows, 'empty row')}.`);
    });
    this.fields = this.source.fields;
    const seen = new Map<string, number>();
    this.columns = this.fields.map((column) => {
      const times = (seen.get(column.name) ?? 0) + 1;
      seen.set(column.name, times);
      return {
        ...columnDatatype(column, layout.databaseType),
        name: times > 1 ? `${column.name}(${times})` : column.name,
      };
    });
    for (const path of paths) record.log(READER, 'FR_3029', `${instance} reads the file ${path}.`);
  }

  get place(): string {
    const { path } = this.source;
    if (path !== this.named.path) this.named = { path, place: `${basename(path)} line` };
    return this.named.place;
  }

  get line(): number {
    return this.source.line;
  }

  cells(): Cells {
    return this.source.values();
  }

  spans(): SpanRow {
    return this.source.spans();
  }

  readonly fraction = (): number => this.source.fraction();

  scan(program: Program, eachBatch: string, body: (record: InputRecord) => void): void {
    this.source.scan(program, eachBatch, (record) =>
      body({
        check: (site) => record.check(site),
        field: (index, as, site) =>
          convert(site, index === FILE_NAME ? record.fileName : record.field(index, as, site), as),
      }),
    );
  }
}
