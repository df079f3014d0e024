import type { Operation } from '../apply';
import type { OnBytes } from '../on-bytes';
import type { SqlForm } from '../sql-form';
import type { Term } from '../term';
import type { Kind, Value } from '../value';
import type { ParameterType } from './parameter-types';

/** A use of a function, whose operands already have the forms that its parameters ask for. */
export interface Call {
  operands: Term[];
  highPrecision: boolean;
  /** Refuses the call, or one argument of it. The message continues a sentence that starts with the function's name. */
  fail(message: string, argument?: number, code?: string): never;
}

interface Described {
  name: string;
  summary: string;
  /** In order. `name?` may be left out, and `...name` is given once or more. */
  parameters: Record<string, ParameterType>;
  /** Without it, any NULL argument gives NULL. */
  nulls?: 'passed-in';
  aggregate?: true;
  /** For pushdown. One that is built only of operators and conversions needs none. */
  sql?: SqlForm;
}

/** A function of its arguments' values. */
interface Evaluated extends Described {
  returns: Kind;
  evaluate: Operation;
  /** It may return a RowError, or stop the session. */
  fails?: true;
  volatile?: true;
  onBytes?: OnBytes;
  maxLength?(...operands: Value[]): number | undefined;
}

/** A function that is lazy, keeps state, or takes its kind from its arguments. */
interface Built extends Described {
  returns: Kind | 'number' | 'any';
  build(call: Call): Term;
}

export type FunctionDefinition = Evaluated | Built;

export interface Parameter {
  name: string;
  type: ParameterType;
  optional: boolean;
  repeats: boolean;
}

export const parametersOf = ({ parameters }: FunctionDefinition): Parameter[] =>
  Object.entries(parameters).map(([key, type]) => ({
    name: key.replace(/[.?]/g, ''),
    type,
    optional: key.endsWith('?'),
    repeats: key.startsWith('...'),
  }));

/** Such as `SUBSTR(string, start [, length])`. */
export function signature(definition: FunctionDefinition): string {
  const list = parametersOf(definition).map(({ name, optional, repeats }, index) => {
    const text = `${index > 0 ? ', ' : ''}${name}${repeats ? ', ...' : ''}`;
    return optional ? ` [${text}]` : text;
  });
  return `${definition.name}(${list.join('').trim()})`;
}
