import { BUILT_IN_VARIABLES, CLOCK_NAMES, CONSTANTS, STATUSES } from '../../engine/expression/constants';
import type { Scope } from '../../engine/expression/contract';
import { CATALOGUE } from '../../engine/expression/functions/catalogue';
import { parametersOf, signature } from '../../engine/expression/functions/definition';
import type { MappingVariable, UserFunction } from '../../engine/model/mapping';
import { datatypeText } from '../designer/datatype-text';

/** Something that an expression can name, as the editor lists and completes it. */
export interface Word {
  /** Such as `SAL`, `$$Rate` or `:LKP.LKP_DEPT`. */
  text: string;
  /** Its heading in the lists. */
  group: string;
  /** A datatype, or a signature. */
  detail?: string;
  help?: string;
  /** Set for what is called with brackets. */
  parameters?: string[];
}

export const callWord = (text: string, group: string, parameters: string[], help?: string): Word => ({
  text,
  group,
  parameters,
  help,
  detail: `${text}(${parameters.join(', ')})`,
});

export const userFunctionWords = (functions: UserFunction[]): Word[] =>
  functions.map((each) =>
    callWord(
      `:UDF.${each.name}`,
      'User-defined functions',
      each.arguments.map(({ name }) => name),
      each.description,
    ),
  );

/** The language's own functions and constants, as far as a scope allows them. */
export function languageWords({ aggregates, workflow }: Scope): Word[] {
  const functions = Object.entries(CATALOGUE).flatMap(([group, definitions]) =>
    definitions
      .filter(({ aggregate }) => aggregates || !aggregate)
      .map((definition) => ({
        text: definition.name,
        group,
        detail: signature(definition),
        help: definition.summary,
        parameters: parametersOf(definition).map(({ name }) => name),
      })),
  );
  const constants = ['NULL', ...(workflow ? ['TRUE', 'FALSE', ...STATUSES.keys()] : CONSTANTS.keys())];
  return [
    ...functions,
    ...constants.map((text) => ({ text, group: 'Constants' })),
    ...[...CLOCK_NAMES, ...BUILT_IN_VARIABLES].map((text) => ({ text, group: 'Built-in variables' })),
  ];
}

export const variableWords = (variables: MappingVariable[]): Word[] =>
  variables.map((each) => ({
    text: each.name,
    group: 'Parameters and variables',
    detail: datatypeText(each),
    help: each.description,
  }));
