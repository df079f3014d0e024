import { mix } from '../../expression/values/hashes';

const FIRST_SLOTS = 256;
/** So many keys, and their rows, stay in the processor's cache. */
const FEW_KEYS = 8192;

/**
 * An open-addressed table from hashes to row numbers. It knows nothing of keys: generated code walks the slots,
 * and compares the rows that it finds.
 */
export class HashIndex {
  /** Pairs of a hash and a row number plus one, so that a probe touches one cache line. */
  slots = new Int32Array(FIRST_SLOTS * 2);
  /** Turns any number into the offset of a pair. */
  mask = FIRST_SLOTS * 2 - 2;
  /**
   * Each hash lies in the slot of its own number, so a search looks at that one alone. A whole number is its own hash,
   * so keys from a sequence never collide, and neighbours lie together.
   */
  isDirect = true;
  private used = 0;

  get isSmall(): boolean {
    return this.used < FEW_KEYS;
  }

  /** The slot at which a search starts. */
  home(hash: number): number {
    return ((this.isDirect ? hash : mix(1, hash)) << 1) & this.mask;
  }

  /** Files a new key, whose search ended at the slot. */
  add(slot: number, hash: number, row: number): void {
    if (this.slots[slot + 1] === 0) this.fill(slot, hash, row + 1);
    else {
      this.rebuild(this.slots, this.slots.length, false);
      this.place(hash, row + 1);
    }
    if (++this.used * 3 <= this.slots.length) return;
    const old = this.slots;
    if (!this.rebuild(old, old.length * 2, true)) this.rebuild(old, old.length * 2, false);
  }

  /** Turns each hash into the first row that has it, or -1. The result means nothing, but is to be kept. */
  guessRows(hashes: Int32Array, count: number): number {
    const { slots, mask, isDirect } = this;
    let sum = 0;
    if (!isDirect) for (let at = 0; at < count; at++) sum ^= slots[this.home(hashes[at])];
    for (let at = 0; at < count; at++) {
      let slot = this.home(hashes[at]);
      while (!isDirect && slots[slot + 1] !== 0 && slots[slot] !== hashes[at]) slot = (slot + 2) & mask;
      hashes[at] = slots[slot + 1] - 1;
    }
    return sum;
  }

  /** The rows that are filed, in order. */
  rows(): Int32Array {
    return this.slots
      .filter((row, index) => index % 2 === 1 && row !== 0)
      .map((row) => row - 1)
      .sort();
  }

  private fill(slot: number, hash: number, entry: number): void {
    this.slots[slot] = hash;
    this.slots[slot + 1] = entry;
  }

  /** False when the table is direct, and the slot is taken. */
  private place(hash: number, entry: number): boolean {
    let slot = this.home(hash);
    for (; this.slots[slot + 1] !== 0; slot = (slot + 2) & this.mask) if (this.isDirect) return false;
    this.fill(slot, hash, entry);
    return true;
  }

  private rebuild(old: Int32Array, length: number, isDirect: boolean): boolean {
    this.slots = this.slots !== old ? this.slots.fill(0) : new Int32Array(length);
    this.mask = length - 2;
    this.isDirect = isDirect;
    for (let from = 0; from < old.length; from += 2)
      if (old[from + 1] !== 0 && !this.place(old[from], old[from + 1])) return false;
    return true;
  }
}
