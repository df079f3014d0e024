import { nameFault, freeName as numbered } from '../model/names';
import { type Flow, refusal } from './diagram';

export interface Named {
  name: string;
}

export const instancesOf = (flow: Flow): Named[] => [...flow.instances, ...flow.transformations];

export const namesOf = (items: readonly Named[]): string[] => items.map(({ name }) => name);

/** The old name in upper case and the new, of each item whose name differs in `after`, which is in the same order. */
export const renamedIn = (before: readonly Named[], after: readonly Named[]): [string, string][] =>
  before.flatMap(({ name }, index) =>
    name === after[index].name ? [] : [[name.toUpperCase(), after[index].name] as [string, string]],
  );

export const freeName = (wanted: string, taken: readonly Named[]): string => numbered(wanted, namesOf(taken));

/** Refuses a name that an expression could not read, or that one of the others has. */
export function checkName(name: string, others: readonly Named[]): void {
  const isReserved = /^(AND|OR|NOT|NULL|TRUE|FALSE)$/i.test(name);
  const fault = isReserved ? `${name} is a word of the expression language.` : nameFault(name, namesOf(others));
  if (fault) throw refusal(fault);
}
