import { Package } from './package';
import { type Merges, readMerges, type SheetRow, sheetRows } from './sheet-rows';
import { readWorkbook, type Workbook } from './workbook';

/** One sheet of an open workbook. With no name, it is the first that is not hidden. */
export class Sheet {
  readonly file: Package;
  readonly workbook: Workbook;
  private readonly merges: Merges;

  constructor(path: string, name: string) {
    this.file = new Package(path);
    try {
      this.workbook = readWorkbook(this.file, name);
      this.merges = readMerges(this.file, this.workbook);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  rows(): Generator<SheetRow, undefined> {
    return sheetRows(this.file, this.workbook, this.merges);
  }

  close(): void {
    this.file.close();
  }
}
