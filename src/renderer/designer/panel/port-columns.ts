import { isInput, isOutput, type Port } from '../../../engine/model/port';
import type { TransformationType } from '../../../engine/model/transformation';
import type { EditableColumn } from '../../form/editable-column';

type Column = EditableColumn<Port>;

const flag = (
  title: string,
  hint: string,
  get: Column['get'],
  set: (port: Port, isOn: boolean) => Partial<Port>,
): Column => ({
  title,
  hint,
  get,
  type: 'flag',
  width: 28,
  set: (port, isOn: boolean) => ({ ...port, ...set(port, isOn) }),
  isEditable: ({ generated }) => generated === 'none' || generated === 'sequence-id',
});

/** Only a lookup column can be neither an input nor an output. */
function directed({ lookup }: Port, input: boolean, output: boolean, otherwise: Port['direction']): Partial<Port> {
  const direction = input && output ? 'both' : input ? 'input' : output ? 'output' : lookup ? 'none' : otherwise;
  return { direction };
}

const own = (title: string, hint: string, key: 'return' | 'rank' | 'groupBy' | 'master'): Column =>
  flag(
    title,
    hint,
    (port) => port[key],
    (_, isOn) => ({ [key]: isOn }),
  );

const I = flag('I', 'Input', isInput, (port, isOn) => directed(port, isOn, isOutput(port), 'output'));
const O = flag('O', 'Output', isOutput, (port, isOn) => directed(port, isInput(port), isOn, 'input'));
const V = flag(
  'V',
  'Variable',
  ({ direction }) => direction === 'variable',
  (_, isOn) => ({ direction: isOn ? 'variable' : 'output' }),
);
const L = flag(
  'L',
  'Lookup',
  ({ lookup }) => lookup,
  (_, lookup) => ({ lookup, direction: lookup ? 'output' : 'input', return: false }),
);
const G = own('G', 'Group by', 'groupBy');
const RETURN = own('R', 'Return', 'return');

const SORT: Column = {
  title: 'Key',
  type: 'choice',
  choices: { none: '', ascending: 'Ascending', descending: 'Descending' },
  get: ({ sort }) => sort,
  set: (port, sort: Port['sort']) => ({ ...port, sort }),
};

/** The columns that each type has besides a port's name and datatype. */
export const OWN_COLUMNS: Partial<Record<TransformationType, Column[]>> = {
  expression: [I, O, V],
  aggregator: [I, O, V, G],
  rank: [I, O, V, own('R', 'Rank', 'rank'), G],
  lookup: [I, O, L, { ...RETURN, isEditable: ({ lookup }) => lookup }],
  joiner: [
    { ...O, set: (port, isOn) => ({ ...port, direction: isOn ? 'both' : 'input' }) },
    own('M', 'Master', 'master'),
  ],
  sorter: [SORT],
  sql: [I, O],
  'stored-procedure': [I, O, RETURN],
  custom: [I, O],
};

export const computes = (type: string): boolean => ['expression', 'aggregator', 'rank'].includes(type);
