import { namesOf } from '../../../engine/editing/names';
import type { CallPrefix, Scope } from '../../../engine/expression/contract';
import { isInput } from '../../../engine/model/port';
import type { TransformationType } from '../../../engine/model/transformation';
import { sourcesOf } from '../../../engine/validation/check-streams';
import { isOfType } from '../../../engine/validation/step';
import { callWord, userFunctionWords, variableWords, type Word } from '../../code/words';
import { datatypeText } from '../datatype-text';
import type { BoxEditing } from './use-box';

const PREFIXES: Partial<Record<TransformationType, CallPrefix>> = {
  lookup: 'LKP',
  'stored-procedure': 'SP',
  sequence: 'SEQ',
};

function callWords({ check }: BoxEditing): Word[] {
  return check.steps.flatMap(({ node, behaviour }): Word[] => {
    const isCalled = behaviour?.role === 'helper' || behaviour?.role === 'generator';
    const prefix = node.kind === 'transformation' && !node.mapplet && isCalled && PREFIXES[node.properties.type];
    if (!prefix) return [];
    const [text, group, help] = [`:${prefix}.${node.name}`, 'Unconnected transformations', node.properties.description];
    if (prefix === 'SEQ') return [{ text: `${text}.NEXTVAL`, group, help }];
    return [callWord(text, group, namesOf(node.ports.filter(isInput)), help)];
  });
}

/** What the expressions of a box can name. */
export function expressionWords(box: BoxEditing, scope: Scope): Word[] {
  const ports = (box.step?.node.ports ?? []).filter(({ name }) => typeof scope.port?.(name) === 'object');
  return [
    ...ports.map((port) => ({ text: port.name, group: 'Ports', detail: datatypeText(port), help: port.description })),
    ...variableWords(box.flow.variables),
    ...callWords(box),
    ...userFunctionWords(box.check.graph.functions.filter((each) => !each.private)),
  ];
}

/** The tables, columns, bound ports and parameters that the SQL of a box can name. */
export function sqlWords(box: BoxEditing): Word[] {
  const { step, check } = box;
  if (!step) return [];
  const { node } = step;
  const tables = [step, ...sourcesOf(step, check.steps)].flatMap(({ node: { properties, ports, kind } }) =>
    'table' in properties && properties.table
      ? { name: properties.table, ports: ports.filter(({ lookup }) => lookup || kind !== 'transformation') }
      : [],
  );
  const bound = [...step.feeds.keys()].flatMap(({ name }) =>
    node.kind === 'target' ? `:TU.${name}` : isOfType(node, 'sql') ? `?${name}?` : [],
  );
  return [
    ...tables.flatMap(({ name, ports }) => [
      { text: name, group: 'Tables' },
      ...ports.map((port) => ({ text: `${name}.${port.name}`, group: 'Columns', detail: datatypeText(port) })),
    ]),
    ...bound.map((text) => ({ text, group: 'Ports' })),
    ...variableWords(box.flow.variables),
  ];
}
