const FIRST_BYTES = 2 ** 21;

/**
 * What a piece gives to one target, in memory that the session can read. Once a thread has handed a buffer over, V8
 * compiles its code again, with more checks.
 */
export class SharedOutput {
  chunks: Uint8Array[] = [];
  private room = new SharedArrayBuffer(0);
  private used = 0;

  add(bytes: Uint8Array): void {
    if (this.used + bytes.length > this.room.byteLength) {
      this.room = new SharedArrayBuffer(Math.max(FIRST_BYTES, (this.used + bytes.length) * 2));
      this.used = 0;
    }
    const chunk = new Uint8Array(this.room, this.used, bytes.length);
    chunk.set(bytes);
    this.chunks.push(chunk);
    // V8 copies to shared memory a byte at a time, unless the place is a multiple of eight.
    this.used += Math.ceil(bytes.length / 8) * 8;
  }

  clear(): void {
    this.chunks = [];
    this.used = 0;
  }
}
