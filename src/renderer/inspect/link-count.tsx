import { type ReactNode, useMemo } from 'react';
import { type BoxType, type DiagramNode, linkName } from '../../engine/editing/diagram';
import { counted } from '../../engine/model/counted';
import { rowsInto } from '../../engine/model/reconcile';
import type { SessionRun } from '../../engine/model/run-summary';

/** Their own counts are of several links together. */
const MANY_OUTPUTS: BoxType[] = ['router', 'source'];
const MANY_INPUTS: BoxType[] = ['joiner', 'union'];

const [short, rough] = [3, 2].map(
  (digits) => new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: digits }),
);

/** Links that cross do so halfway, and those into one box meet at their ends. */
function placeOn(wire: string): DOMPoint {
  const path = document.createElementNS('http://www.w3.org/2000/svg', 'path');
  path.setAttribute('d', wire);
  return path.getPointAtLength(path.getTotalLength() * 0.62);
}

interface LinkCountProps {
  sender: DiagramNode;
  receiver: DiagramNode;
  /** The SVG path of one of the links. */
  wire: string;
  session: SessionRun;
}

/** The rows that a run has sent along a link, and while it runs the rows a second. */
export function LinkCount({ sender, receiver, wire, session }: LinkCountProps): ReactNode {
  const [from, to] = [sender, receiver].map(linkName);
  const { x, y } = useMemo(() => placeOn(wire), [wire]);
  const { transformations, targets, status, startTime = 0 } = session;
  const target = targets.find(({ name }) => name === to);
  const sent = MANY_OUTPUTS.includes(sender.type)
    ? undefined
    : transformations.find(({ name }) => name === from)?.output;
  const taken = MANY_INPUTS.includes(receiver.type)
    ? undefined
    : transformations.find(({ name }) => name === to)?.input;
  const rows = sent ?? taken ?? (target && rowsInto(target));
  if (rows === undefined || sender.type === 'sequence') return null;
  return (
    <text className="link-count" x={x} y={y - 4}>
      <title>{`${counted(rows, 'row')} from ${from} to ${to}`}</title>
      {rows < 10_000 ? rows : short.format(rows)}
      {status === 'running' && (
        <tspan x={x} dy={15}>
          {rough.format(Math.round((1000 * rows) / Math.max(1, Date.now() - startTime)))}/s
        </tspan>
      )}
    </text>
  );
}
