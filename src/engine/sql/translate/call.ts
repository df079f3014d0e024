import { quoteText } from '../quote';
import { aggregate } from './aggregates';
import { DATE_FUNCTIONS } from './date-functions';
import type { SqlFunction } from './define-function';
import { invalid, refuse } from './refuse';
import type { Scope } from './scope';
import type { SqlValue } from './sql-value';
import { TEXT_FUNCTIONS } from './text-functions';
import { type Call, lastName } from './tree';
import { VALUE_FUNCTIONS } from './value-functions';

const FUNCTIONS: Record<string, SqlFunction> = { ...VALUE_FUNCTIONS, ...TEXT_FUNCTIONS, ...DATE_FUNCTIONS };

/** Their first argument is a bare word, such as `day`. */
const TAKES_UNIT = /^(DATEADD|DATEDIFF(_BIG)?|DATEPART|DATENAME|DATETRUNC)$/;

export function applyFunction(name: string, operands: SqlValue[], scope: Scope): SqlValue {
  const { least, most, write } = FUNCTIONS[name] ?? refuse(`The function ${name}`);
  if (name.startsWith('REGEXP_') && scope.translation.dialect.product === 'mysql') refuse(`MySQL's ${name}`);
  if (operands.length < least) invalid(`${name} takes at least ${least} arguments, and has ${operands.length}.`);
  if (operands.length > most) refuse(`${name} with ${operands.length} arguments`);
  return write(operands, scope);
}

export function call(node: Call, scope: Scope): SqlValue {
  const name = lastName(node.name).toUpperCase();
  if (node.name.length > 1) refuse(`The function ${node.name.map((part) => part.Identifier.value).join('.')}`);
  const { args = [], clauses = [] } = node.args.List ?? {};
  if (clauses.length || node.null_treatment) refuse(`${name} with IGNORE NULLS or another clause in its brackets`);
  const operands = args.flatMap((argument, index): SqlValue[] => {
    const expr = (argument.Unnamed ?? refuse(`${name} with a named argument`)).Expr;
    if (!expr) return [];
    if (index || !TAKES_UNIT.test(name) || !('Identifier' in expr)) return [scope.translation.expression(expr, scope)];
    return [{ sql: quoteText(expr.Identifier.value), type: 'text', literal: expr.Identifier.value }];
  });
  if (node.over) return aggregate(name, operands, node, scope) ?? refuse(`${name} with OVER`);
  return aggregate(name, operands, node, scope) ?? applyFunction(name, operands, scope);
}
