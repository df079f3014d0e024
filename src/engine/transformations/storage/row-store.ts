import type { Values } from '../contract';
import type { Memory } from './memory';
import { PackedStore } from './packed-store';

/** For pages that are only ever written over, which neither count against a budget nor spill. */
export const UNBUDGETED = Object.freeze({ limit: Number.POSITIVE_INFINITY, used: 0 }) as Memory;

/** Rows that can be written over. They never go to disk. */
export class RowStore extends PackedStore {
  override append(values: Values): string {
    const row = this.program.local(`${this.count}++`, 'row');
    this.set(row, values);
    return row;
  }

  set(row: string, values: Values): void {
    if (this.stride === 0) return;
    const { program } = this;
    const pages = program.bind(this.pages);
    const place = this.place(program.local(`${pages}.rewrite(${row})`, 'page'), row);
    for (const { shape, cell } of new Set(this.columns.values())) {
      if (shape.kind === 'bigint' || shape.kind === 'decimal')
        program.line(`${pages}.forget(${place.page}.cells[${place.at} + ${cell}]);`);
    }
    this.writeRow(place, values);
  }

  clear(): void {
    this.program.line(`${this.count} = 0;`);
  }
}
