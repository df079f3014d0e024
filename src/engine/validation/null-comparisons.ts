import type { Checked } from '../expression/contract';
import { parseExpression } from '../expression/parser';
import type { Node, Range } from '../expression/syntax';
import type { Port } from '../model/port';
import { byName, sameName } from '../model/repository';
import { isOfType, type Step } from './step';

/** The lookup from which a port's value comes unchanged, and with no default for a row that finds nothing. */
function lookupBehind(step: Step, port: Port | undefined, seen = new Set<Port>()): string | undefined {
  if (!port || port.default || seen.has(port)) return undefined;
  const { node } = step;
  if (isOfType(node, 'lookup') && port.lookup) return node.properties.dynamic ? undefined : node.name;
  const feed = step.feeds.get(port);
  return feed && lookupBehind(feed.step, feed.port, seen.add(port));
}

function* walk(node: Node): Generator<Node> {
  for (const pending = [node]; pending.length; ) {
    const next = pending.pop() as Node;
    yield next;
    if (next.type === 'binary') pending.push(next.right, next.left);
    else if (next.type === 'unary') pending.push(next.operand);
    else if (next.type === 'call') pending.push(...next.arguments);
  }
}

/** The places where an expression asks whether a looked-up value differs, and would miss that it is NULL. */
export function nullComparisons(step: Step, text: string, checked: Checked): (Range & { message: string })[] {
  if (!/<>|[!^]=/.test(text)) return [];
  const lookedUp = checked.ports.flatMap((name) => {
    const lookup = lookupBehind(step, byName(step.node.ports, name));
    return lookup ? [{ name, lookup }] : [];
  });
  const tree = lookedUp.length ? parseExpression(text).tree : undefined;
  const nodes = tree ? [...walk(tree)] : [];
  const portIn = (node: Node) => (node.type === 'name' ? byName(lookedUp, node.name) : undefined);
  const tested = nodes.flatMap((node) =>
    node.type === 'call' && sameName(node.name, 'ISNULL') ? node.arguments.map(portIn) : [],
  );
  return nodes.flatMap((node) => {
    const port = node.type === 'binary' && node.operator === '<>' && (portIn(node.left) ?? portIn(node.right));
    if (!port || tested.includes(port)) return [];
    const message = `${port.name}, from ${port.lookup}, may be NULL, and then this comparison is never true. To see a change to or from NULL, write DECODE(new, old, FALSE, TRUE).`;
    return [{ message, start: node.start, end: node.end }];
  });
}
