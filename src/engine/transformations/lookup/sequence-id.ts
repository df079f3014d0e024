import { addWholes } from '../../expression/values/decimal';
import { PortsideError } from '../../model/error';
import type { Port } from '../../model/port';

const LIMITS: Partial<Record<Port['type'], number | bigint>> = {
  'small integer': 32767,
  integer: 2147483647,
  bigint: 2n ** 63n - 1n,
};

export const takesSequenceId = (port: Port): boolean => port.type in LIMITS;

/** Keys for a dynamic cache: on from its highest, and at the type's end from 1 up to its lowest. */
export class SequenceId {
  private lowest: number | bigint = Number.POSITIVE_INFINITY;
  private last: number | bigint = 0;
  private wrapped = false;

  constructor(
    private readonly instance: string,
    private readonly port: Port,
  ) {}

  see(value: number | bigint | null): void {
    if (value === null) return;
    if (value > this.last) this.last = value;
    if (value < this.lowest) this.lowest = value;
  }

  next(): number | bigint {
    if (this.last === LIMITS[this.port.type]) {
      this.last = 0;
      this.wrapped = true;
    }
    this.last = addWholes(this.last, 1);
    if (!this.wrapped) this.see(this.last);
    else if (this.last >= this.lowest) {
      throw new PortsideError(
        'sequence-end',
        `${this.instance}.${this.port.name}: no Sequence-ID is left. Give the port a wider type.`,
      );
    }
    return this.last;
  }
}
