import { apply, constant, unlessNull } from './apply';
import { comparator, equalsCode, truthCode } from './compare';
import type { Environment, Site } from './contract';
import { commonKind, convertKind } from './convert';
import { hasBytes, isNullCode } from './span-code';
import { type ArithmeticOperator, type BinaryOperator, type ComparisonOperator, Fault, type Range } from './syntax';
import { describeKind, literalTerm, type Term, term } from './term';
import { isNumeric, type Kind, type Value } from './value';
import { ARITHMETIC, type ArithmeticKind } from './values/arithmetic';

/** What an operator needs to know of its left operand. */
export type Left = Pick<Term, 'kind' | 'literal'>;

/** An operator with its right operand. A chain of them is written in a loop, so its length costs no stack. */
export interface Step {
  operator: BinaryOperator;
  kind: Kind;
  right: Term;
  fails?: boolean;
  write(environment: Environment, left: Value): Value;
}

export function chain(first: Term, steps: Step[]): Term {
  return term({
    kind: (steps.at(-1) ?? first).kind,
    operands: [first, ...steps.map((step) => step.right)],
    hasEffects: steps.some((step) => step.fails),
    form: { type: 'chain', steps },
    generate: (environment) => steps.reduce((left, step) => step.write(environment, left), first.generate(environment)),
  });
}

/** A step that converts both operands to one kind. */
function eager(
  operator: BinaryOperator,
  kind: Kind,
  operandKind: Kind,
  right: Term,
  write: (site: Site, a: Value, b: Value) => Value,
): Step {
  return {
    operator,
    kind,
    right,
    write: (site, left) =>
      write(site, convertKind(site, left, operandKind), convertKind(site, right.generate(site), operandKind)),
  };
}

function arithmeticKind(operator: ArithmeticOperator, left: Left, right: Left, highPrecision: boolean): ArithmeticKind {
  const kind = commonKind(left.kind, right.kind);
  if (kind === 'double' || kind === 'decimal') return kind;
  // Two integers cannot overflow a bigint, which is quicker than a decimal and gives the same digits.
  if (highPrecision) return operator === '/' || (kind === 'bigint' && operator !== '%') ? 'decimal' : 'bigint';
  // Without high precision, a constant in a calculation is a double.
  const hasConstant = left.literal !== undefined || right.literal !== undefined;
  return operator === '/' || (hasConstant && operator !== '%') ? 'double' : 'bigint';
}

export function arithmetic(operator: ArithmeticOperator, left: Left, right: Term, highPrecision: boolean): Step {
  const kind = arithmeticKind(operator, left, right, highPrecision);
  const operation = ARITHMETIC[kind][operator];
  const step = eager(operator, kind, kind, right, (site, a, b) => {
    if (kind !== 'double' || (a.constant && b.constant)) return apply(site, kind, operation, [a, b], { fails: true });
    const { program } = site;
    const code = program.local(unlessNull([a, b], `${a.code} ${operator} ${b.code}`));
    // Only an infinity or NaN differs from itself by other than 0. The operation then says why.
    program.block(`if (${code} - ${code} !== 0)`, () => {
      program.line(`${code} = ${program.call(operation, a.code, b.code)};`);
      site.settle(code);
    });
    return { kind, code, neverNull: isNullCode(a) === 'false' && isNullCode(b) === 'false' };
  });
  return { ...step, fails: true };
}

export function negation(operand: Term, highPrecision: boolean): Term {
  const zero = literalTerm('integer', 0);
  return chain(zero, [arithmetic('-', { kind: zero.kind }, operand, highPrecision)]);
}

/** The code of a string in pieces is repeated wherever the string is wanted. */
const MOST_PIECES = 12;
const MOST_CODE = 4000;

const joinText = (a: string | null, b: string | null): string | null => (a === null ? b : a + (b ?? ''));

export function concatenation(right: Term): Step {
  return eager('||', 'string', 'string', right, (site, a, b) => {
    if (a.constant && b.constant) return apply(site, 'string', joinText, [a, b], { takesNulls: true });
    const { program } = site;
    const neverNull = isNullCode(a) === 'false' || isNullCode(b) === 'false';
    const maxLength = a.maxLength === undefined || b.maxLength === undefined ? undefined : a.maxLength + b.maxLength;
    const pieces = [a, b].flatMap((value) => (value.span ? [value] : (value.pieces ?? [value])));
    const joined = (parts: Value[]): string => {
      const texts = parts.map((part) => (isNullCode(part) === 'false' ? part.code : `(${part.code} ?? '')`));
      return `${neverNull ? '' : `${parts.map(isNullCode).join(' && ')} ? null : `}${texts.join(' + ')}`;
    };
    if (pieces.length > MOST_PIECES || a.code.length + b.code.length > MOST_CODE || !pieces.some(hasBytes)) {
      return { kind: 'string', code: program.local(joined([a, b])), neverNull, maxLength };
    }
    return {
      kind: 'string',
      code: `(${program.local('undefined', 'text')} ??= ${joined(pieces)})`,
      neverNull,
      maxLength,
      pieces,
    };
  });
}

const ORDERS: Record<ComparisonOperator, (order: number) => boolean> = {
  '=': (order) => order === 0,
  '<>': (order) => order !== 0,
  '<': (order) => order < 0,
  '<=': (order) => order <= 0,
  '>': (order) => order > 0,
  '>=': (order) => order >= 0,
};

function comparison(operator: ComparisonOperator, kind: Kind, right: Term): Step {
  const compare = comparator(kind);
  return eager(operator, 'integer', kind, right, (site, a, b) => {
    const { program } = site;
    if (a.constant && b.constant) return apply(site, 'integer', (x, y) => +ORDERS[operator](compare(x, y)), [a, b]);
    let test = `${a.code} ${operator} ${b.code}`;
    if (operator === '=' || operator === '<>') test = (operator === '=' ? '' : '!') + equalsCode(program, a, b);
    else if (!isNumeric(kind) || kind === 'decimal') test = `${program.call(compare, a.code, b.code)} ${operator} 0`;
    return { kind: 'integer', code: program.local(unlessNull([a, b], `${test} ? 1 : 0`)) };
  });
}

/** 1 or 0, from a JavaScript boolean. */
export function flag({ program }: Site, test: string): Value {
  if (test === 'true' || test === 'false') return constant(program, 'integer', +(test === 'true'));
  return { kind: 'integer', code: program.local(`${test} ? 1 : 0`), neverNull: true };
}

export function not(site: Site, value: Value): Value {
  const test = truthCode(site.program, value);
  if (value.constant) return apply(site, 'integer', () => +(test === 'false'), [value]);
  return { kind: 'integer', code: site.program.local(unlessNull([value], `${test} ? 0 : 1`)) };
}

/** The right operand is computed only when the left one leaves the result open. */
function logic(operator: 'AND' | 'OR', right: Term): Step {
  const [decided, otherwise] = operator === 'AND' ? [0, 1] : [1, 0];
  const write = (environment: Environment, left: Value): Value => {
    const { program } = environment;
    const decides = (value: Value): string =>
      operator === 'OR' ? truthCode(program, value) : `(!${truthCode(program, value)} && !${isNullCode(value)})`;
    const code = program.local(`${decided}`);
    program.block(`if (!${decides(left)})`, () => {
      const value = right.generate(environment);
      program.line(`if (!${decides(value)}) ${code} = ${unlessNull([left, value], `${otherwise}`)};`);
    });
    return { kind: 'integer', code };
  };
  return { operator, kind: 'integer', right, write };
}

export function requireNumber(operator: string, { kind }: Left, range: Range): void {
  if (kind === 'null' || isNumeric(kind)) return;
  const isSum = operator === '+' || operator === '-';
  let advice = 'Compare it with something.';
  if (operator === 'NOT') advice = 'NOT binds tighter than a comparison, so write NOT (a = b).';
  else if (kind === 'date' && isSum) advice = 'Use ADD_TO_DATE or DATE_DIFF.';
  else if (operator === '+') advice = 'Join strings with ||, or convert with TO_DECIMAL.';
  else if (operator !== 'AND' && operator !== 'OR') advice = 'Convert it with TO_DECIMAL or TO_INTEGER.';
  throw new Fault('type', `${operator} takes numbers, but this is ${describeKind(kind)}. ${advice}`, range);
}

export function mismatch(a: Kind, b: Kind): string {
  const conversion = a === 'date' || b === 'date' ? 'TO_DATE or TO_CHAR' : 'TO_CHAR or TO_DECIMAL';
  return `${describeKind(a)} and ${describeKind(b)}. Convert one with ${conversion}.`;
}

/** Checks the operands of a binary operator. Throws a Fault. */
export function stepFor(
  node: Range & { operator: BinaryOperator; left: Range; right: Range },
  left: Left,
  right: Term,
  highPrecision: boolean,
): Step {
  const { operator } = node;
  if (left.kind === 'binary' || right.kind === 'binary') {
    throw new Fault('type', `${operator} takes no binary value. Use ENC_BASE64 or a BINARY_ function.`, node);
  }
  if (operator === '||') return concatenation(right);
  if (operator in ORDERS) {
    const kind = commonKind(left.kind, right.kind);
    if (!kind) throw new Fault('type', `${operator} cannot compare ${mismatch(left.kind, right.kind)}`, node);
    return comparison(operator as ComparisonOperator, kind, right);
  }
  requireNumber(operator, left, node.left);
  requireNumber(operator, right, node.right);
  if (operator === 'AND' || operator === 'OR') return logic(operator, right);
  return arithmetic(operator as ArithmeticOperator, left, right, highPrecision);
}
