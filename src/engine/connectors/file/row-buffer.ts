import { viewOf } from '../../expression/values/words';

const FLUSH_BYTES = 1 << 17;

/** It must be done with the bytes when it returns. */
export type Sink = (bytes: Buffer) => void;

/** Gathers rows for a sink. A row that is begun and not committed is written over by the next. */
export class RowBuffer {
  protected bytes = Buffer.allocUnsafe(FLUSH_BYTES * 2);
  protected view = viewOf(this.bytes);
  protected at = 0;
  protected committed = 0;
  /** It starts low. V8 compiles the loop again if it has seen no flush by the time that it first does. */
  private flushAt = FLUSH_BYTES >> 6;

  /** Past this, only the spare bytes are left. */
  protected limit: number;

  constructor(
    private readonly sink: Sink,
    private readonly spare = 0,
  ) {
    this.limit = this.bytes.length - spare;
  }

  flush(): void {
    const size = this.committed;
    this.at = this.committed = 0;
    if (size > 0) this.sink(this.bytes.subarray(0, size));
  }

  protected commit(): void {
    this.committed = this.at;
    if (this.at < this.flushAt) return;
    this.flushAt = Math.min(this.flushAt * 2, FLUSH_BYTES);
    this.flush();
  }

  protected reserve(size: number): void {
    if (this.at + size <= this.limit) return;
    this.bytes = Buffer.concat([this.bytes], (this.at + size + this.spare) * 2);
    this.limit = this.bytes.length - this.spare;
    this.view = viewOf(this.bytes);
  }
}
