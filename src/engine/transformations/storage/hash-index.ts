import { mix } from '../../expression/values/hashes';

const FIRST_SLOTS = 256;

/** The widest range of hashes in which so many are worth a slot for each number. */
const widestRange = (keys: number): number => FIRST_SLOTS + Math.max(keys * 4, Math.min(keys * 32, 2 ** 22));

/** A table from hashes to row numbers. It knows nothing of keys: its user compares the rows that it finds. */
export class HashIndex {
  /**
   * The hashes all differ and lie close, so each has the slot of its own number. A whole number is its own hash, so
   * keys from a sequence never collide, and neighbours lie together.
   */
  isDirect = true;
  /** Its user's note that each key so far is its own hash, so that no row need be compared. */
  isExact = true;
  count = 0;
  /** Row numbers plus one. Unless it is direct, each has its hash after it, and the table is open-addressed. */
  private slots = new Int32Array(FIRST_SLOTS);
  /** Turns any number into the offset of a slot. */
  private mask = FIRST_SLOTS - 1;
  private lowest = 0;
  private highest = -1;
  /** Where the last search ended, unless the table is direct. */
  private slot = 0;

  /** The first row that has a hash, or -1. */
  find(hash: number): number {
    if (hash < this.lowest || hash > this.highest) return -1;
    return this.isDirect === true ? this.slots[hash & this.mask] - 1 : this.from(this.home(hash), hash);
  }

  /** The row after the one that was found last, or -1. */
  next(hash: number): number {
    return this.isDirect ? -1 : this.from((this.slot + 2) & this.mask, hash);
  }

  add(hash: number, row: number): void {
    const lowest = this.count === 0 ? hash : Math.min(hash, this.lowest);
    const highest = this.count === 0 ? hash : Math.max(hash, this.highest);
    // The half has V8 count in doubles from the start, since the difference may pass 32 bits.
    const range = highest + 0.5 - lowest;
    const isRoomy = this.count * 3 < this.slots.length;
    const isFree = range < this.slots.length && this.slots[this.home(hash)] === 0;
    if (!(this.isDirect ? isFree : isRoomy)) this.rebuild(Math.ceil(range), hash);
    this.lowest = lowest;
    this.highest = highest;
    this.count++;
    this.place(hash, row);
  }

  /** Files a row in place of another that has its hash. */
  replace(hash: number, old: number, row: number): void {
    for (let found = this.find(hash); found !== old; ) found = this.next(hash);
    this.slots[this.isDirect ? this.home(hash) : this.slot] = row + 1;
  }

  /** Turns each hash into the first row that has it, or -1. The result means nothing, but is to be kept. */
  guessRows(hashes: Int32Array, count: number): number {
    const { slots } = this;
    let sum = 0;
    if (!this.isDirect) for (let at = 0; at < count; at++) sum ^= slots[this.home(hashes[at])];
    for (let at = 0; at < count; at++) hashes[at] = this.find(hashes[at]);
    return sum;
  }

  /** The rows that are filed, in order. */
  rows(): Int32Array {
    return this.entries().rows.sort();
  }

  private home(hash: number): number {
    return (this.isDirect === true ? hash : mix(1, hash) << 1) & this.mask;
  }

  private from(first: number, hash: number): number {
    const { slots, mask } = this;
    let slot = first;
    while (slots[slot] !== 0 && slots[slot + 1] !== hash) slot = (slot + 2) & mask;
    this.slot = slot;
    return slots[slot] - 1;
  }

  /** False when the table is direct, and the slot was taken. */
  private place(hash: number, row: number): boolean {
    const { slots, mask } = this;
    let slot = this.home(hash);
    if (this.isDirect === false) {
      while (slots[slot] !== 0) slot = (slot + 2) & mask;
      slots[slot + 1] = hash;
    }
    const isFree = slots[slot] === 0;
    slots[slot] = row + 1;
    return isFree;
  }

  private entries(): { hashes: Int32Array; rows: Int32Array } {
    const { slots, mask, lowest, count, isDirect } = this;
    const hashes = new Int32Array(count);
    const rows = new Int32Array(count);
    const step = isDirect ? 1 : 2;
    for (let at = 0, slot = 0; at < count; slot += step) {
      hashes[at] = isDirect ? lowest + ((slot - lowest) & mask) : slots[slot + 1];
      rows[at] = slots[slot] - 1;
      at += Math.min(slots[slot], 1);
    }
    return { hashes, rows };
  }

  /** Makes room for one more hash, with which they all lie in a range of so many numbers. */
  private rebuild(range: number, coming: number): void {
    const mayBeDirect = range < widestRange(this.count) && this.find(coming) < 0;
    const { hashes, rows } = this.entries();
    if (!mayBeDirect || !this.refill(true, range, hashes, rows)) this.refill(false, this.count * 4, hashes, rows);
  }

  private refill(isDirect: boolean, least: number, hashes: Int32Array, rows: Int32Array): boolean {
    const length = 2 ** Math.ceil(Math.log2(Math.max(least, FIRST_SLOTS)));
    this.slots = new Int32Array(length);
    this.mask = (length - (isDirect ? 1 : 2)) | 0;
    this.isDirect = isDirect;
    for (let at = 0; at < rows.length; at++) if (!this.place(hashes[at], rows[at])) return false;
    return true;
  }
}
