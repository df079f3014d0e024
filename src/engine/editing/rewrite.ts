import { type Piece, scan } from '../expression/lexer';
import { sameName } from '../model/repository';
import type { Transformation } from '../model/transformation';

type Rewrite = (text: string) => string;

/** Replaces words of an expression, and leaves its strings, comments and layout as they are. */
function replacing(replace: (piece: Piece, before?: Piece, after?: Piece) => string | false): Rewrite {
  return (text) =>
    scan(text)
      .filter(({ type }) => type !== 'blank')
      .reduceRight((result, piece, index, pieces) => {
        const word = replace(piece, pieces[index - 1], pieces[index + 1]);
        return word ? result.slice(0, piece.start) + word + result.slice(piece.end) : result;
      }, text);
}

export const portRewrite = (old: string, name: string): Rewrite =>
  replacing(
    ({ type, text }, before, after) =>
      type === 'name' && sameName(text, old) && before?.type !== 'prefix' && after?.text !== '(' && name,
  );

/** For `:LKP.old(...)`, `:SP.old(...)`, `:SEQ.old.NEXTVAL` and `$PMold@TableName`. */
export const instanceRewrite = (old: string, name: string): Rewrite =>
  replacing(({ text }, before) => {
    const [called, ...rest] = text.split('.');
    if (/^:(LKP|SP|SEQ)\.$/i.test(before?.text ?? '')) return sameName(called, old) && [name, ...rest].join('.');
    return sameName(text, `$PM${old}@TableName`) && `$PM${name}@TableName`;
  });

export const variableRewrite = (old: string, name: string): Rewrite =>
  replacing(({ type, text }) => type === 'variable' && sameName(text, old) && name);

/** For SQL and paths, into which a parameter is pasted wherever it stands, even inside a string. */
export const pastedRewrite =
  (old: string, name: string): Rewrite =>
  (text) =>
    text.replace(/\$+[\p{L}\p{N}_]+/gu, (word) => (sameName(word, old) ? name : word));

/** Rewrites those of some properties that a transformation or an instance's overrides have. */
export function rewriteProperties<T extends object>(holder: T, keys: string[], rewrite: Rewrite): T {
  const entries = Object.entries(holder).map(([key, value]) => [
    key,
    keys.includes(key) && typeof value === 'string' ? rewrite(value) : value,
  ]);
  return Object.fromEntries(entries);
}

export const EXPRESSION_KEYS = ['condition', 'strategy', 'updateCondition'];

export function rewriteExpressions<T extends Transformation>(transformation: T, rewrite: Rewrite): T {
  return {
    ...rewriteProperties(transformation, EXPRESSION_KEYS, rewrite),
    ...(transformation.type === 'router' && {
      groups: transformation.groups.map((group) => ({ ...group, condition: rewrite(group.condition) })),
    }),
    ports: transformation.ports.map((port) =>
      port.expression || port.default
        ? { ...port, expression: rewrite(port.expression), default: rewrite(port.default) }
        : port,
    ),
  };
}
