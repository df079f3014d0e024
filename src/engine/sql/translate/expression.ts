import { quoteText } from '../quote';
import { arithmetic } from './arithmetic';
import { applyFunction, call } from './call';
import { cast, tryCast } from './cast';
import { compare, isComparison, operatorOf, truth } from './compare';
import { alternatives, asNumber } from './convert';
import { dateUnit } from './date-functions';
import { between, like, membership, negatedIf, quantified } from './predicates';
import { invalid, refuse, refuseNode } from './refuse';
import { derive } from './relation';
import { findColumn, reportMissing, type Scope } from './scope';
import { NULL, routine, type SqlValue, shapeOf, whole } from './sql-value';
import { type Expr, type Expressions, type Literals, type Name, open, type Query, type Variant } from './tree';

const NILADIC = /^(SYSDATE|SYSTIMESTAMP|CURRENT_DATE|CURRENT_TIMESTAMP|LOCALTIMESTAMP)$/;

function textLiteral(literal: string, scope: Scope): SqlValue {
  if (literal.includes('\\') && scope.translation.dialect.product === 'mysql') refuse("A backslash in MySQL's text");
  if (!literal && scope.translation.dialect.emptyIsNull) return NULL;
  const padded = scope.translation.dialect.product !== 'postgres';
  return { sql: quoteText(literal), type: 'text', literal, padded, constant: true };
}

function numberLiteral(literal: string): SqlValue {
  if (/^\d{1,15}$/.test(literal)) return whole(Number(literal));
  const scale = /\.(\d*)$/.exec(literal)?.[1].length;
  if (literal.length <= 15 && scale !== undefined) return { sql: literal, type: 'number', literal, scale };
  return { sql: routine('number', quoteText(literal)), type: 'decimal', literal, scale };
}

function literal(value: Variant<Literals>, scope: Scope): SqlValue {
  const { tag, node } = open<Literals>(value);
  switch (tag) {
    case 'Number':
      return numberLiteral(node[0]);
    case 'SingleQuotedString':
    case 'NationalStringLiteral':
      return textLiteral(node, scope);
    case 'QuoteDelimitedStringLiteral':
      return textLiteral(node.value, scope);
    case 'Boolean':
      return whole(Number(node));
    case 'Null':
      return NULL;
    case 'Placeholder':
      if (!node.startsWith('?')) invalid(`${node} has no value.`);
      scope.translation.reads.push({});
      return { sql: scope.translation.dialect.emptyIsNull ? `nullif(${node}, '')` : node, type: 'unknown' };
    default:
      return refuseNode(tag);
  }
}

function column(path: Name[], scope: Scope, outer = false): SqlValue {
  const [name, qualifier] = path.map((part) => part.value).reverse();
  const word = qualifier ? '' : name.toUpperCase();
  if (NILADIC.test(word)) return applyFunction(word, [], scope);
  if (word === 'TRUE' || word === 'FALSE') return whole(Number(word === 'TRUE'));
  return findColumn(scope, name, qualifier, outer) ?? reportMissing(scope, name, qualifier);
}

function interval({ value, leading_field, last_field }: Expressions['Interval'], scope: Scope): SqlValue {
  const amount = expression(value, scope);
  const [, count, unit = leading_field] = /^\s*(-?\d+) +([a-z]+)\s*$/i.exec(amount.literal ?? '') ?? [];
  if (last_field || !unit) refuse('An interval of several units');
  return { sql: count ? `(${count})` : asNumber(amount, scope).sql, type: 'interval', unit: dateUnit(unit) };
}

function caseOf({ operand, conditions, else_result }: Expressions['Case'], scope: Scope): SqlValue {
  const tested = operand && expression(operand, scope);
  const tests = conditions.map(({ condition }) => {
    const value = expression(condition, scope);
    return tested ? compare(tested, '=', value, scope) : value;
  });
  const otherwise = else_result ? expression(else_result, scope) : NULL;
  const { results, shape } = alternatives(
    [...conditions.map(({ result }) => expression(result, scope)), otherwise],
    scope,
  );
  const branches = tests.map((test, index) => `WHEN ${test.sql} THEN ${results[index].sql}`);
  return { ...shape, sql: `CASE ${branches.join(' ')} ELSE ${results[tests.length].sql} END` };
}

/** A subquery's columns as values. SQLite would take the first of several rows, where other databases fail. */
export function scalars(query: Query, scope: Scope): SqlValue[] {
  const { from, fields } = derive(scope.translation.query(query, scope), scope);
  scope.translation.reads.push({});
  return fields.map(({ value }) => ({ ...shapeOf(value), sql: `(SELECT ${routine('only', value.sql)} FROM ${from})` }));
}

function binary({ left, op, right }: Expressions['BinaryOp'], scope: Scope): SqlValue {
  const [a, b] = [expression(left, scope), expression(right, scope)];
  if (op === 'And' || op === 'Or') return truth(`${a.sql} ${op.toUpperCase()} ${b.sql}`);
  return isComparison(op) ? compare(a, operatorOf(op), b, scope) : arithmetic(a, op, b, scope);
}

function unary({ op, expr }: Expressions['UnaryOp'], scope: Scope): SqlValue {
  if (op === 'Not') return truth(`NOT ${expression(expr, negatedIf(true, scope)).sql}`);
  const operand = expression(expr, scope);
  if (op === 'Plus') return operand;
  if (op !== 'Minus') refuseNode(op);
  return operand.type === 'integer' && operand.literal
    ? whole(-operand.literal)
    : arithmetic(whole(0), op, operand, scope);
}

function translate(expr: Expr, scope: Scope): SqlValue {
  const value = (child: Expr): SqlValue => expression(child, scope);
  const apply = (name: string, ...operands: (Expr | undefined)[]): SqlValue =>
    applyFunction(name, operands.filter((operand) => operand !== undefined).map(value), scope);
  const { tag, node } = open<Expressions>(expr);
  switch (tag) {
    case 'Identifier':
      return column([node], scope);
    case 'CompoundIdentifier':
      return column(node, scope);
    case 'OuterJoin':
      return column(Object.values(node).flat(), scope, true);
    case 'Value':
      return literal(node.value, scope);
    case 'TypedString':
      // Its spelling is ISO, whatever the session's format.
      return cast({ ...literal(node.value.value, scope), type: 'unknown' }, node.data_type, scope);
    case 'Interval':
      return interval(node, scope);
    case 'Nested':
      return value(node);
    case 'UnaryOp':
      return unary(node, scope);
    case 'BinaryOp':
      return binary(node, scope);
    case 'IsNull':
    case 'IsNotNull':
      return compare(value(node), tag === 'IsNull' ? 'IS' : 'IS NOT', NULL, scope);
    case 'IsDistinctFrom':
    case 'IsNotDistinctFrom':
      return compare(value(node[0]), tag === 'IsDistinctFrom' ? 'IS NOT' : 'IS', value(node[1]), scope);
    case 'In':
      return membership(node, scope);
    case 'Between':
      return between(node, scope);
    case 'Like':
    case 'ILike':
      return like(node, tag === 'ILike', scope);
    case 'AnyOp':
    case 'AllOp':
      return quantified(node, tag === 'AllOp', scope);
    case 'Exists': {
      const { sql } = scope.translation.query(node.subquery, negatedIf(node.negated, scope));
      return truth(`${node.negated ? 'NOT ' : ''}EXISTS (${sql})`);
    }
    case 'Subquery': {
      const values = scalars(node, scope);
      return values.length === 1 ? values[0] : invalid('A subquery that stands for one value has several columns.');
    }
    case 'Case':
      return caseOf(node, scope);
    case 'Cast':
      if (node.format) refuse('CAST with FORMAT', 'Use TO_DATE or TO_CHAR.');
      return (node.kind === 'TryCast' ? tryCast : cast)(value(node.expr), node.data_type, scope);
    case 'Convert':
      if (!node.data_type || scope.translation.dialect.family === 'oracle') refuse('CONVERT between character sets');
      return (node.is_try ? tryCast : cast)(value(node.expr), node.data_type, scope, node.styles.map(value)[0]);
    case 'Function':
      return call(node, scope);
    case 'Trim': {
      const name = { Leading: 'LTRIM', Trailing: 'RTRIM' }[node.trim_where ?? ''] ?? 'TRIM';
      return apply(name, node.expr, node.trim_what ?? node.trim_characters?.[0]);
    }
    case 'Substring':
      return apply(node.shorthand ? 'SUBSTR' : 'SUBSTRING', node.expr, node.substring_from, node.substring_for);
    case 'Extract':
      if (typeof node.field !== 'string') refuse('EXTRACT of this part of a date');
      return applyFunction('DATEPART', [textLiteral(node.field, scope), value(node.expr)], scope);
    case 'Ceil':
    case 'Floor':
      return apply(tag.toUpperCase(), node.expr);
    case 'Position':
      return apply('INSTR', node.in, node.expr);
    default:
      return refuseNode(tag);
  }
}

export function expression(expr: Expr, scope: Scope): SqlValue {
  const { reads } = scope.translation;
  const before = reads.length;
  return { ...translate(expr, scope), constant: reads.length === before };
}
