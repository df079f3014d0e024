import { counted } from '../model/counted';
import { type RowValues, spellValue, type TraceStep } from '../model/inspection';
import type { Transformation, TransformationOf } from '../model/transformation';
import { holdsRows, type Visit } from './row-follower';

const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** An expression, followed by the values of the ports that it names. */
function withValues(expression: string, values: RowValues): string {
  const words = new Set(
    expression
      .toUpperCase()
      .replace(/'[^']*'/g, ' ')
      .match(/[\p{L}\p{N}_@#$]+/gu),
  );
  const named = Object.entries(values).filter(([name]) => words.has(name.toUpperCase()));
  const facts = named.map(([name, value]) => `${name} is ${spellValue(value)}`).join(', ');
  return facts ? `${oneLine(expression)}, where ${facts}` : oneLine(expression);
}

function routed({ groups }: TransformationOf<'router'>, { decisions, outputs, input }: Visit): string[] {
  const tested = groups.filter(({ name }) => decisions.has(name));
  const lines = tested.map(({ name, condition }) => {
    const isDeadEnd = decisions.get(name) && !outputs.some(({ group }) => group === name);
    const result = isDeadEnd ? 'is met, but leads nowhere' : decisions.get(name) ? 'is met' : 'is not met';
    return `Group ${name} ${result}: ${withValues(condition || 'TRUE', input)}.`;
  });
  if ([...decisions.values()].includes(true)) return lines;
  return [...lines, outputs.length ? 'It goes to the default group.' : 'No group that is linked takes it.'];
}

function joined({ condition }: TransformationOf<'joiner'>, { portGroup, outputs, input }: Visit): string {
  const other = portGroup === 'master' ? 'detail' : 'master';
  const how = withValues(condition, input);
  return outputs.length
    ? `As a ${portGroup} row it gives ${counted(outputs.length, 'row')}: ${how}.`
    : `No ${other} row matches: ${how}.`;
}

function decided(properties: Transformation, visit: Visit): string[] {
  const { input, outputs, decisions, step } = visit;
  const [output] = outputs;
  switch (properties.type) {
    case 'filter':
      return [`The condition is ${output ? 'met' : 'not met'}: ${withValues(properties.condition || 'TRUE', input)}.`];
    case 'router':
      return routed(properties, visit);
    case 'lookup':
      return [`${decisions.get('') ? 'Hit' : 'Miss'}: ${withValues(properties.condition, input)}.`];
    case 'update-strategy':
      return [`Its row type is ${output?.rowType}: ${withValues(properties.strategy || 'DD_INSERT', input)}.`];
    case 'joiner':
      return [joined(properties, visit)];
    case 'sorter':
      return output ? [] : ['An earlier row has the same values, and Distinct is on.'];
    case 'rank': {
      const ranked = withValues(step.node.ports.find((port) => port.rank)?.name ?? '', input);
      return [`It is ${output ? '' : 'not '}among the ${properties.from} ${properties.ranks} by ${ranked}.`];
    }
    case 'aggregator':
      return [
        Object.keys(input).length
          ? "It is added to its group, and goes on as the group's row."
          : "It is a group's row.",
      ];
    default:
      return output ? [] : ['It gives no row.'];
  }
}

/** Puts a visit into words. `isComplete` says that the nodes which hold rows back have given them all. */
export function describeVisit(visit: Visit, isComplete: boolean): TraceStep {
  const { step, portGroup, source, input, outputs, kept } = visit;
  const { node, feeds, behaviour } = step;
  const linked = [...feeds].filter(([port]) => (behaviour?.inputGroup?.(port) ?? '') === portGroup);
  const from = [...new Set(linked.map(([, feed]) => feed.step.node.name))];
  const facts = { instance: node.name, from, source, input, outputs };
  const reasons = kept.map(({ port, reason }) => `${port ? `${port}: ` : ''}${reason}`);
  const reject = kept.find(({ outcome }) => outcome === 'rejected');
  if (reject && !outputs.length) return { ...facts, verdict: 'rejected', says: reasons, port: reject.port };
  if (node.kind !== 'transformation')
    return { ...facts, verdict: 'arrived', says: [`It arrives with the row type ${outputs[0]?.rowType}.`, ...reasons] };
  if (!outputs.length && !isComplete && (holdsRows(step) || behaviour?.role !== 'active'))
    return { ...facts, verdict: 'held', says: ['The trace ended while the row was here.'] };
  const passes = outputs.length > 0 || node.properties.type === 'aggregator';
  return { ...facts, verdict: passes ? 'passed' : 'filtered', says: [...decided(node.properties, visit), ...reasons] };
}

const ENDINGS = { arrived: 'Reaches', filtered: 'Filtered out by', rejected: 'Rejected by', held: 'Held by' };

/** A sentence for each place at which the row ends. */
export function endingsOf(steps: TraceStep[]): string[] {
  const sentences = steps.flatMap(({ verdict, instance, says, outputs }) => {
    if (verdict === 'passed') return [];
    const [head, type] = [`${ENDINGS[verdict]} ${instance}`, outputs[0]?.rowType];
    return verdict === 'arrived' ? `${head}, to ${type}.` : `${head}. ${says.join(' ')}`;
  });
  return [...new Set(sentences)];
}
