import type { StoredCell } from './cell';
import type { TextReader } from './package';

const ROW_END = '</row>';
/** A sheet that goes on for longer with no end of a row is spelled in some other way. */
const LONGEST_ROW = 1 << 20;

/** Characters that stand for themselves. */
const TEXT = String.raw`([ -%'-;=?-\ufffd]*)`;
const OTHER_ATTRIBUTES = String.raw`(?: (?!r=)[\w:]+="[^"<]*")*`;
const FORMULA = `(<f${OTHER_ATTRIBUTES}(?:/>|>[^<]*</f>))`;
const VALUE = `(?:<v>${TEXT}</v>|<is><t(?: xml:space="preserve")?>${TEXT}</t></is>)`;
const ROW = String.raw`\s*<row(?: r="(\d+)")?${OTHER_ATTRIBUTES}>\s*`;
const CELL = String.raw`<c(?: r="(\w+)")?(?: s="(\d+)")?(?: t="(\w+)")?(?: ?/>|>${FORMULA}?${VALUE}?</c>)\s*`;
/** Inside a comment, an instruction or CDATA, what looks like a row is none. */
const HIDING = /<!|<\?(?!xml )/;

export interface RowListener {
  /** It may be called again for a row that has not ended, which then starts anew. */
  startRow(line?: string): void;
  addCell(cell: StoredCell): void;
  endRow(): void;
}

/**
 * Reads the rows that are spelled as spreadsheets spell them, in a tenth of the time that an XML parser takes. All the
 * rest of the sheet goes to `parser`, in its order.
 */
export class UsualRows implements TextReader {
  private readonly row = new RegExp(ROW, 'y');
  private readonly cell = new RegExp(CELL, 'y');
  private rest = '';
  private isUsual = true;

  constructor(
    private readonly listener: RowListener,
    private readonly parser: TextReader,
  ) {}

  write(chunk: string): void {
    const text = this.rest + chunk;
    let start = 0;
    for (let end = text.indexOf(ROW_END); this.isUsual && end >= 0; end = text.indexOf(ROW_END, start)) {
      if (!this.readRow(text, start, end)) {
        const other = text.slice(start, end + ROW_END.length);
        this.isUsual = !HIDING.test(other);
        this.parser.write(other);
      }
      start = end + ROW_END.length;
    }
    this.rest = text.slice(start);
    if (!this.isUsual || this.rest.length > LONGEST_ROW) this.passRest();
  }

  close(): void {
    this.passRest();
    this.parser.close();
  }

  private passRest(): void {
    this.parser.write(this.rest);
    this.rest = '';
    this.isUsual = false;
  }

  private readRow(text: string, start: number, end: number): boolean {
    const { row, cell, listener } = this;
    row.lastIndex = start;
    const head = row.exec(text);
    if (!head) return false;
    listener.startRow(head[1]);
    for (cell.lastIndex = row.lastIndex; cell.lastIndex < end; ) {
      const found = cell.exec(text);
      if (!found) return false;
      listener.addCell({
        reference: found[1],
        style: found[2],
        type: found[3],
        hasFormula: found[4] !== undefined,
        hasValue: found[5] !== undefined,
        text: found[5] ?? found[6] ?? '',
      });
    }
    listener.endRow();
    return true;
  }
}
