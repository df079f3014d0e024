import type { Carry } from '../../../engine/editing/carry-downstream';
import { counted } from '../../../engine/model/counted';
import type { Editing } from '../editing';

export function offerCarry({ say, applyRename }: Editing, what: string, { count, apply }: Carry): void {
  if (!count) return;
  say({
    text: `${counted(count, 'port')} downstream can take ${what}.`,
    offer: { label: 'Carry it downstream', accept: () => applyRename(apply) },
  });
}
