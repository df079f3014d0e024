import { isSized, sized } from '../../../engine/editing/datatypes';
import { type Datatype, type PortType, portTypes } from '../../../engine/model/port';
import type { EditableColumn } from '../../form/editable-column';

export const notNegative = (text: string): string | undefined =>
  Number(text) < 0 ? 'It cannot be below 0.' : undefined;

/** The datatype, precision and scale of a port, a variable or an argument. */
export const datatypeColumns = <T extends Datatype>(): EditableColumn<T>[] => [
  {
    title: 'Datatype',
    type: 'choice',
    width: 84,
    choices: Object.fromEntries(portTypes.map((type) => [type, type])),
    get: ({ type }) => type,
    set: (row, type: PortType) => ({ ...row, ...sized(type, row) }),
  },
  {
    title: 'Prec',
    type: 'whole',
    width: 48,
    check: notNegative,
    get: ({ precision }) => precision,
    set: (row, precision: number) => ({ ...row, precision }),
    isEditable: ({ type }) => isSized(type),
  },
  {
    title: 'Scale',
    type: 'whole',
    width: 56,
    check: notNegative,
    get: ({ scale }) => scale,
    set: (row, scale: number) => ({ ...row, scale }),
    isEditable: ({ type }) => type === 'decimal',
  },
];
