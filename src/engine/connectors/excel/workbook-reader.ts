import { Loss, RowError } from '../../expression/row-error';
import { DOUBLE_DIGITS } from '../../expression/values/decimal';
import { display } from '../../expression/values/display';
import { quoted } from '../../expression/values/strings';
import { TextBuffer } from '../../expression/values/text-buffer';
import { counted } from '../../model/counted';
import { PortsideError } from '../../model/error';
import type { ReadOptions } from '../file/file-window';
import { contentOf } from '../file/layout';
import { separatorsOf } from '../file/number-spelling';
import type { RecordBatch, RecordReader } from '../file/record-batch';
import { type Arrangement, arrange } from '../file/survey';
import { dateText } from './cell';
import { Sheet } from './sheet';
import type { SheetRow } from './sheet-rows';

const BATCH_BYTES = 1 << 16;
/** From 1954 to 2064. Another number may well be a year, the digits of a date, or a stand-in such as 99999. */
const DAY_COUNT = /^[2-5]\d{4}(\.|$)/;

const UNWORKED = new RowError(
  'no-value',
  'A formula in the row has no value. Open the workbook in a spreadsheet, recalculate it, and save it.',
);

/** Gives a sheet's rows as a delimited file's reader would give them. */
export class WorkbookReader implements RecordReader {
  readonly emptyRows = 0;
  private readonly arrangement: Arrangement;
  private readonly sheet: Sheet;
  private readonly rows: Generator<SheetRow, undefined>;
  private readonly text = new TextBuffer();
  private readonly spellers: ((row: SheetRow) => string | undefined)[];

  constructor(private readonly options: ReadOptions) {
    const { path, layout } = options;
    this.sheet = new Sheet(path, layout.format.sheet);
    try {
      this.arrangement = arrange(options, this.sheet.rows());
    } catch (error) {
      this.close();
      if (error instanceof PortsideError) error.message += this.sheetAdvice();
      throw error;
    }
    const { is1904 } = this.sheet.workbook;
    this.spellers = layout.columns.map((column, index) => {
      const slot = this.arrangement.slots[index];
      const content = contentOf(column, layout);
      const isNumber = content === 'number';
      // A format with no separator, such as MMDDYY, has its own meaning for digits.
      const countsDays = content === 'date' && /\W/.test(column.dateFormat || options.spelling.dateFormat);
      const point = isNumber ? separatorsOf(options).point : '.';
      // A sum such as 0.1 + 0.2 is stored with noise in its 17th digit, which Excel never shows.
      const keepsNoise = /^(double|float|real)/i.test(column.type);
      return ({ cells, kinds }) => {
        const text = cells[slot];
        if (isNumber && kinds[slot] === 'boolean') return text === 'TRUE' ? '1' : '0';
        if (countsDays && kinds[slot] === 'number' && DAY_COUNT.test(text)) return dateText(+text, is1904);
        if (kinds[slot] !== 'number' || !text.includes('.')) return text;
        const isKept = keepsNoise || text.length <= DOUBLE_DIGITS;
        return (isKept ? text : (display(+Number(text).toPrecision(DOUBLE_DIGITS)) as string)).replace('.', point);
      };
    });
    this.rows = this.sheet.rows();
  }

  get position(): number {
    return this.sheet.file.position;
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
    this.sheet.close();
  }

  private sheetAdvice(): string {
    const { sheetName, sheets } = this.sheet.workbook;
    const { format, name } = this.options.layout;
    if (format.sheet || sheets.length < 2) return '';
    const others = sheets.slice(1).map(quoted).join(' or ');
    return ` The first sheet, ${quoted(sheetName)}, was read. To read ${others}, set the sheet in the format of ${name}.`;
  }

  private faultOf(row: SheetRow): RowError | undefined {
    const { kinds, filled } = row;
    const { slots, fields } = this.arrangement;
    if (slots.some((slot) => kinds[slot] === 'unworked')) return UNWORKED;
    if (filled <= fields) return undefined;
    const { format, name } = this.options.layout;
    const message = `The row fills ${counted(filled, 'column')}, and ${format.header ? 'the header' : name} has ${fields}.`;
    return new Loss('field-count', message, row.source, null);
  }
}
