import { Loss, RowError } from '../../expression/row-error';
import { display } from '../../expression/values/display';
import { TextBuffer } from '../../expression/values/text-buffer';
import { counted } from '../../model/counted';
import type { ReadOptions } from '../file/file-window';
import { contentOf } from '../file/layout';
import { separatorsOf } from '../file/number-spelling';
import type { RecordBatch, RecordReader } from '../file/record-batch';
import { type Arrangement, arrange } from '../file/survey';
import { Package } from './package';
import { type SheetRow, sheetRows } from './sheet-rows';

const BATCH_BYTES = 1 << 16;
/** All that Excel shows of a number, and takes of one that is typed. */
const EXCEL_DIGITS = 15;

const UNWORKED = new RowError(
  'no-value',
  'A formula in the row has no value. Open the workbook in a spreadsheet, and save it.',
);

/** The rows of a sheet, with the workbook closed after them. */
export function* workbookRows({ path, layout }: Pick<ReadOptions, 'path' | 'layout'>): Generator<SheetRow, undefined> {
  const file = new Package(path);
  try {
    yield* sheetRows(file, layout.format.sheet);
  } finally {
    file.close();
  }
}

/** Gives a sheet's rows as a delimited file's reader would give them. */
export class WorkbookReader implements RecordReader {
  readonly emptyRows = 0;
  private readonly arrangement: Arrangement;
  private readonly file: Package;
  private readonly rows: Generator<SheetRow, undefined>;
  private readonly text = new TextBuffer();
  private readonly spellers: ((row: SheetRow) => string | undefined)[];

  constructor(private readonly options: ReadOptions) {
    const { path, layout } = options;
    const sample = workbookRows(options);
    try {
      this.arrangement = arrange(options, sample);
    } finally {
      sample.return(undefined);
    }
    const { point } = separatorsOf(options);
    this.spellers = layout.columns.map((column, index) => {
      const slot = this.arrangement.slots[index];
      if (contentOf(column, layout) !== 'number') return ({ cells }) => cells[slot];
      // A sum such as 0.1 + 0.2 is stored with noise in its 17th digit, for which a decimal has no place.
      const isDecimal = !/^(double|float|real)/i.test(column.type);
      return ({ cells, kinds }) => {
        const text = cells[slot];
        if (kinds[slot] === 'boolean') return text === 'TRUE' ? '1' : '0';
        if (kinds[slot] !== 'number' || !text.includes('.')) return text;
        return (isDecimal ? (display(+Number(text).toPrecision(EXCEL_DIGITS)) as string) : text).replace('.', point);
      };
    });
    this.file = new Package(path);
    this.rows = sheetRows(this.file, layout.format.sheet);
  }

  get position(): number {
    return this.file.position;
  }

  read(batch: RecordBatch): boolean {
    const { text } = this;
    batch.clear();
    text.used = 0;
    while (batch.count < batch.capacity && text.used < BATCH_BYTES) {
      const { value: row } = this.rows.next();
      if (!row) break;
      if (row.index < this.arrangement.skip) continue;
      let at = batch.count * batch.stride;
      for (const spell of this.spellers) {
        batch.bounds[at++] = text.addText(spell(row) || null);
        batch.bounds[at++] = text.used;
      }
      batch.add(row.line, this.faultOf(row));
    }
    batch.adopt(text.bytes, text.used);
    return batch.count > 0;
  }

  close(): void {
    this.file.close();
  }

  private faultOf({ kinds, cells, filled }: SheetRow): RowError | undefined {
    const { slots, fields } = this.arrangement;
    if (slots.some((slot) => kinds[slot] === 'unworked')) return UNWORKED;
    if (filled <= fields) return undefined;
    const { format, name } = this.options.layout;
    const message = `The row fills ${counted(filled, 'column')}, and ${format.header ? 'the header' : name} has ${fields}.`;
    return new Loss('field-count', message, cells.join('\t'), null);
  }
}
