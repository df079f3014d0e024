import { closest, distance } from 'fastest-levenshtein';
import type { Datatype } from '../model/port';
import { apply } from './apply';
import type { CallPrefix, Scope } from './contract';
import { canConvert } from './convert';
import { FUNCTIONS, findFunction } from './functions/catalogue';
import { type Call, type FunctionDefinition, parametersOf, signature } from './functions/definition';
import { PARAMETER_TYPES } from './functions/parameter-types';
import { Fault, type Node, type NodeOf } from './syntax';
import { coerced, derived, describeKind, literalTerm, type Term } from './term';
import { isNumeric, kindOf } from './value';

type CallNode = NodeOf<'call'>;
type Check = (node: Node) => Term;

/** What to write for the functions that people know from SQL and spreadsheets. */
const REPLACEMENTS: [names: string, replacement: string][] = [
  ['NVL IFNULL COALESCE', 'IIF(ISNULL(value), other, value)'],
  ['NVL2', 'IIF(ISNULL(value), if_null, otherwise)'],
  ['NULLIF', 'IIF(value = other, NULL, value)'],
  ['IF', 'IIF(condition, value, other)'],
  ['TRIM', 'LTRIM(RTRIM(string))'],
  ['REPLACE', 'REPLACESTR(1, string, old, new)'],
  ['LEFT', 'SUBSTR(string, 1, length)'],
  ['RIGHT', 'SUBSTR(string, -length)'],
  ['SUBSTRING MID', 'SUBSTR(string, start, length)'],
  ['LEN', 'LENGTH(string)'],
  ['CHARINDEX', 'INSTR(string, search)'],
  ['TO_NUMBER', 'TO_DECIMAL, TO_INTEGER or TO_FLOAT'],
  ['CAST CONVERT', 'TO_CHAR, TO_DECIMAL, TO_INTEGER or TO_DATE'],
  ['GETDATE NOW SYSDATE', 'SYSDATE, with no brackets'],
  ['DATEADD ADD_MONTHS', "ADD_TO_DATE(date, 'MM', amount)"],
  ['DATEDIFF MONTHS_BETWEEN', "DATE_DIFF(later, earlier, 'MM')"],
  ['YEAR MONTH DAY DATEPART', "GET_DATE_PART(date, 'YYYY'), or 'MM' or 'DD'"],
  ['REGEXP_LIKE', 'REG_MATCH(string, pattern)'],
];

function unknownFunction(node: CallNode): Fault {
  const name = node.name.toUpperCase();
  const range = node.bracketed ? node : { start: node.start, end: Math.min(node.end, node.start + name.length) };
  if (name === 'LOOKUP') {
    return new Fault('unsupported', 'Portside does not run LOOKUP(). Call a Lookup transformation with :LKP.', range);
  }
  const names = FUNCTIONS.map((definition) => definition.name);
  const nearest = closest(name.slice(0, 40), names);
  const replacement = REPLACEMENTS.find(([known]) => known.split(' ').includes(name))?.[1];
  const guess = distance(name.slice(0, 40), nearest) <= 2 ? ` Did you mean ${nearest}?` : '';
  const advice = replacement ? ` Write ${replacement}.` : guess;
  return new Fault('unknown-function', `There is no function ${node.name}.${advice}`, range);
}

/** Gives each argument the form that its parameter asks for. */
function bindArguments(definition: FunctionDefinition, node: CallNode, given: Term[], fail: Call['fail']): Term[] {
  const parameters = parametersOf(definition);
  const repeated = parameters.findIndex((parameter) => parameter.repeats);
  const required = parameters.filter((parameter) => !parameter.optional);
  if (given.length < required.length || (repeated < 0 && given.length > parameters.length)) {
    const amount = given.length < required.length ? 'too few' : 'too many';
    throw new Fault('arguments', `${definition.name} has ${amount} arguments. Write ${signature(definition)}.`, node);
  }
  const extra = given.length - required.length;
  const operands = given.map((operand, index) => {
    const { name, type } = parameters[repeated < 0 || index <= repeated ? index : Math.max(repeated, index - extra)];
    const { accepts, noun, advice, prepare } = PARAMETER_TYPES[type];
    if (!accepts(operand)) {
      const hint = advice?.(operand.kind) ?? '';
      fail(`takes ${noun} as its ${name}, but this is ${describeKind(operand.kind)}. ${hint}`.trim(), index);
    }
    return (
      prepare?.(operand, ({ code, message }) => fail(`cannot use this ${name}. ${message}`, index, code)) ?? operand
    );
  });
  const absent = repeated < 0 && parameters[given.length] && PARAMETER_TYPES[parameters[given.length].type].absent;
  return absent ? [...operands, absent] : operands;
}

export function functionTerm(node: CallNode, scope: Scope, check: Check): Term {
  const overloads = findFunction(node.name);
  if (overloads.length === 0) throw unknownFunction(node);
  const { name, aggregate } = overloads[0];
  const fail: Call['fail'] = (message, index, code = 'type') => {
    throw new Fault(code, `${name} ${message}`, index === undefined ? node : node.arguments[index]);
  };
  if (aggregate && !scope.aggregates)
    fail('can be used only in an output port of an Aggregator.', undefined, 'aggregate');
  const given = node.arguments.map((argument, index) =>
    argument.type === 'star' && name === 'COUNT' && index === 0 ? literalTerm('integer', 1) : check(argument),
  );
  const fits = (overload: FunctionDefinition): boolean =>
    parametersOf(overload).every(({ type }, index) => !given[index] || PARAMETER_TYPES[type].accepts(given[index])) &&
    given.length <= parametersOf(overload).length;
  const fitsFirst = (overload: FunctionDefinition): boolean =>
    given.length > 0 && PARAMETER_TYPES[parametersOf(overload)[0].type].accepts(given[0]);
  const definition =
    overloads.length > 1 ? (overloads.find(fits) ?? overloads.find(fitsFirst) ?? overloads[0]) : overloads[0];
  const operands = bindArguments(definition, node, given, fail);
  const built = callTerm(definition, { operands, highPrecision: scope.highPrecision, fail });
  const { sql } = definition;
  return { ...built, callee: name, form: sql ? { type: 'call', sql, operands } : built.form };
}

function callTerm(definition: FunctionDefinition, call: Call): Term {
  if ('build' in definition) return definition.build(call);

  const { returns, evaluate, fails, volatile, maxLength, onBytes } = definition;
  const traits = { fails, volatile, takesNulls: definition.nulls === 'passed-in' };
  return derived(
    returns,
    call.operands,
    (site, values) => ({
      maxLength: maxLength?.(...values),
      ...(onBytes?.(site, values) ?? apply(site, returns, evaluate, values, traits)),
    }),
    fails,
  );
}

/** Checks the arguments of a transformation or a user-defined function against what it declares. */
export function declaredArguments(
  node: CallNode,
  nodes: Node[],
  types: Datatype[],
  scope: Scope,
  check: Check,
): Term[] {
  const title = `:${node.prefix}.${node.name}`;
  if (nodes.length !== types.length) {
    const count = `${types.length} argument${types.length === 1 ? '' : 's'}`;
    throw new Fault('arguments', `${title} takes ${count}, but is given ${nodes.length}.`, node);
  }
  return nodes.map((argument, index) => {
    const operand = check(argument);
    const kind = kindOf(types[index], scope.highPrecision);
    if (!canConvert(operand.kind, kind)) {
      throw new Fault(
        'type',
        `${title} takes ${describeKind(kind)} here, not ${describeKind(operand.kind)}.`,
        argument,
      );
    }
    // A user-defined function is expanded in place, so a number keeps its type.
    return node.prefix === 'UDF' && isNumeric(kind) && isNumeric(operand.kind) ? operand : coerced(operand, kind);
  });
}

const CALLABLES: Record<CallPrefix, string> = {
  LKP: 'unconnected Lookup',
  SP: 'unconnected Stored Procedure',
  SEQ: 'Sequence Generator',
};

const isResultMark = (node: Node): boolean => node.type === 'name' && /^(?:proc_result|spoutput)$/i.test(node.name);

export function transformationTerm(node: CallNode, scope: Scope, check: Check): Term {
  const prefix = node.prefix as CallPrefix;
  if (!(prefix in CALLABLES)) {
    if (/^(?:EXT|INFA|MCR|SD|TD)$/.test(prefix))
      throw new Fault('unsupported', `Portside does not run :${prefix}.`, node);
    throw new Fault('syntax', `There is no :${prefix}. Write :LKP, :SP, :SEQ or :UDF.`, node);
  }
  const name = prefix === 'SEQ' ? node.name.replace(/\.nextval$/i, '') : node.name;
  if (prefix === 'SEQ' && name === node.name) {
    const code = /\.currval$/i.test(name) ? 'unsupported' : 'syntax';
    throw new Fault(code, 'A sequence is read as :SEQ.name.NEXTVAL.', node);
  }
  const callable = scope.callable?.(prefix, name) ?? `There is no ${CALLABLES[prefix]} named ${name}.`;
  if (typeof callable === 'string') throw new Fault('unknown-name', callable, node);
  const nodes = node.arguments.filter((argument) => prefix !== 'SP' || !isResultMark(argument));
  if (prefix === 'SP' && nodes.length > callable.arguments.length) {
    const message = `:SP.${name} has more arguments than inputs. Portside reads only the output marked PROC_RESULT.`;
    throw new Fault('unsupported', message, node);
  }
  const kind = kindOf(callable.result, scope.highPrecision);
  const operands = declaredArguments(node, nodes, callable.arguments, scope, check);
  const called = derived(
    kind,
    operands,
    (site, values) => ({ ...site.call(prefix, callable.name, values), kind }),
    true,
  );
  return { ...called, callee: `:${prefix}.${callable.name}` };
}
