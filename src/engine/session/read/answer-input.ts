import type { Program } from '../../expression/program';
import { CursorInput } from './cursor-input';
import type { InputRecord } from './input';

/** The few rows that answer an uncached lookup. Its `open` gives the rows themselves, and heeds a request to stop. */
export class AnswerInput extends CursorInput {
  override scan(program: Program, _: string, body: (record: InputRecord) => void): void {
    program.line(`${program.bind(this)}.each(${this.options.open(program)}, ${this.defineRow(program, body)});`);
  }
}
