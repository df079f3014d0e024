import { CodePage } from '../../connectors/file/code-page';
import { fieldsOf } from '../../connectors/file/fields';
import type { ReadOptions } from '../../connectors/file/file-window';
import type { FileLayout } from '../../connectors/file/layout';
import { openReader } from '../../connectors/file/open-reader';
import { RecordBatch } from '../../connectors/file/record-batch';
import { RowScanner } from '../../connectors/file/row-scanner';
import { filledRows, type Row } from '../../connectors/file/survey';
import { sourceInstanceSchema } from '../../model/definition';

export interface TextRow {
  line: number;
  cells: (string | null)[];
  /** Why a run would reject the record, whatever its values are. */
  fault?: string;
}

const readOptions = (path: string, layout: FileLayout, spelling = sourceInstanceSchema.parse({})): ReadOptions => ({
  path,
  layout,
  spelling,
  onLoss: 'reject',
  currentYear: new Date().getFullYear(),
  codePage: new CodePage(layout),
  quotedLineBreaks: true,
  chunkBytes: 1 << 16,
});

/** The rows of a delimited file that hold anything, titles and header included, whatever their number of fields. */
export function* scanRows(path: string, layout: FileLayout): Generator<Row> {
  const scanner = new RowScanner(readOptions(path, layout));
  try {
    yield* filledRows(scanner, true);
  } finally {
    scanner.window.close();
  }
}

/** A file's records as a run would cut them, with no value converted. */
export function* readText(path: string, layout: FileLayout, spelling?: ReadOptions['spelling']): Generator<TextRow> {
  const fields = fieldsOf(layout).length;
  const options = { ...readOptions(path, layout), ...(spelling && { spelling }) };
  const reader = openReader(options);
  const batch = new RecordBatch(fields);
  try {
    while (reader.read(batch)) {
      for (let row = 0; row < batch.count; row++) {
        const cells: TextRow['cells'] = [];
        for (let at = row * batch.stride; cells.length < fields; at += 2)
          cells.push(batch.text(batch.bounds[at], batch.bounds[at + 1]));
        yield { line: batch.lines[row], cells, fault: batch.faults?.get(row)?.message };
      }
    }
  } finally {
    reader.close();
  }
}

export function take<T>(items: Iterable<T>, count: number): T[] {
  const taken: T[] = [];
  for (const item of items) if (taken.push(item) >= count) break;
  return taken;
}
