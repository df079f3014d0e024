import type { Kept } from '../../expression/functions/accumulators';
import { compareSpans } from '../../expression/values/spans';
import { TextBuffer } from '../../expression/values/text-buffer';
import { Pages } from '../storage/pages';
import { UNBUDGETED } from '../storage/row-store';

/** MIN, MAX, FIRST and LAST of text, as bytes. A kept string would also keep all the text that was read with it. */
export class KeptText {
  /** The span of the last result. */
  buffer = new TextBuffer(0);
  start = -1;
  end = -1;
  private readonly pages = new Pages(UNBUDGETED, 1, [0]);
  private groups = 0;

  constructor(private readonly rule: Kept['rule']) {}

  open(): void {
    this.set(this.groups++, this.buffer, -1, -1);
  }

  add(group: number, buffer: TextBuffer, start: number, end: number, sign: number): void {
    if (sign < 0) return;
    const { by, wanted } = this.rule;
    const kept = this.result(group);
    if (
      kept.start < 0 ||
      (by === 'value' ? compareSpans(buffer, start, end, kept.buffer, kept.start, kept.end) : 1) * wanted > 0
    )
      this.set(group, buffer, start, end);
  }

  result(group: number): this {
    const page = this.pages.pageOf(group);
    const at = (group - page.first) * 2;
    this.buffer = page;
    this.start = page.bounds[at];
    this.end = page.bounds[at + 1];
    return this;
  }

  clear(): void {
    this.groups = 0;
  }

  private set(group: number, buffer: TextBuffer, start: number, end: number): void {
    const page = this.pages.rewrite(group);
    const at = (group - page.first) * 2;
    page.bounds[at] = page.addSpan(buffer, start, end);
    page.bounds[at + 1] = page.used;
  }
}
