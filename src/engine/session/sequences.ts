import { addWholes, canonicalBigint, type Whole } from '../expression/values/decimal';
import { PortsideError } from '../model/error';
import type { Counter, SequenceSettings } from '../transformations/contract';
import type { SessionState } from './job';

class Sequence implements Counter {
  private value: Whole;
  private readonly increment: Whole;
  private readonly end: Whole;
  private drawn = 0;

  constructor(
    private readonly instance: string,
    readonly settings: SequenceSettings,
    first: bigint,
    /** The numbers below this are spent. */
    private readonly floor: bigint,
  ) {
    this.value = canonicalBigint(first);
    this.increment = canonicalBigint(settings.increment);
    // Comparing with a bigint is slow, and no number can pass one.
    this.end = settings.end > Number.MAX_SAFE_INTEGER ? Number.MAX_SAFE_INTEGER : canonicalBigint(settings.end);
  }

  next(): Whole {
    if (this.value > this.end && this.value > this.settings.end) {
      if (!this.settings.cycle) {
        throw new PortsideError(
          'sequence-end',
          `${this.instance} has passed its End Value, ${this.settings.end}. Raise that, or turn on Cycle.`,
        );
      }
      this.value = canonicalBigint(this.settings.start);
    }
    const { value } = this;
    this.value = addWholes(value, this.increment);
    this.drawn++;
    return value;
  }

  peek(): Whole {
    return this.value;
  }

  /** Where the next run starts. What is left of a block of cached values is lost. */
  following(): string | undefined {
    const { block, increment, saved, cycle } = this.settings;
    if (!saved || !this.drawn) return undefined;
    const unused = block > 0 && !cycle ? (block - (this.drawn % block)) % block : 0;
    const next = BigInt(this.value) + BigInt(unused) * increment;
    return `${next < this.floor && !cycle ? this.floor : next}`;
  }
}

/** A session's sequences. Every instance of a reusable one draws from the same count. */
export class Sequences {
  private readonly open = new Map<string, Sequence>();
  /** What was stored for each when it was opened. */
  private readonly found: Record<string, string> = {};
  private reserved = '{}';
  /** The first number of each. A resumed session gives those of the run that it takes up. */
  readonly starts: Record<string, string> = {};
  /** Names a session that may be resumed, which has to know whether another has drawn numbers since. */
  owner?: string;

  constructor(private readonly state: Pick<SessionState, 'sequenceValue' | 'reserveSequences'>) {}

  counter(identity: string, instance: string, settings: SequenceSettings): Counter {
    const key = settings.saved ? identity.toUpperCase() : `${instance} ${identity}`;
    let sequence = this.open.get(key);
    if (!sequence) {
      const stored = settings.saved ? this.state.sequenceValue(key) : undefined;
      // A Current Value that was raised takes effect. One that is lower would issue keys a second time.
      const first =
        stored !== undefined && (settings.cycle || BigInt(stored) > settings.first) ? BigInt(stored) : settings.first;
      if (this.starts[key] && stored !== this.state.sequenceValue(`${this.owner} ${key}`)) {
        throw new PortsideError(
          'checkpoint-changed',
          `Another session has drawn from ${instance} since the checkpoint, so resuming would issue its numbers twice.`,
        );
      }
      if (stored !== undefined) this.found[key] = stored;
      this.starts[key] ??= `${first}`;
      sequence = new Sequence(instance, settings, BigInt(this.starts[key]), first);
      this.open.set(key, sequence);
    }
    return sequence;
  }

  /** Makes sure that no number drawn so far is drawn again. */
  reserve(): void {
    const next: Record<string, string> = Object.fromEntries(
      [...this.open].flatMap(([key, sequence]) =>
        sequence.following() ? [[key, sequence.following() as string]] : [],
      ),
    );
    for (const [key, value] of this.owner ? Object.entries({ ...this.found, ...next }) : [])
      next[`${this.owner} ${key}`] = value;
    if (JSON.stringify(next) === this.reserved) return;
    this.state.reserveSequences(next);
    this.reserved = JSON.stringify(next);
  }
}
