import type { Node, NodeProps } from '@xyflow/react';
import { memo, type ReactNode, useEffect, useRef } from 'react';
import type { DiagramNode } from '../../engine/editing/diagram';
import type { Problem } from '../../engine/model/problem';
import { Anchors } from '../canvas/canvas';
import { BoxMark } from '../inspect/canvas-marks';
import { classes } from '../parts/classes';
import { ProblemMark } from '../problems/problem-mark';
import { boxTypes } from './box-types';
import { useCanvas, useCanvasState } from './canvas-state';
import { type Row, subtitleOf, TITLE_HEIGHT } from './geometry';
import { PortList } from './port-list';

export type InstanceNode = Node<{ node: DiagramNode; rows: Row[]; folded: boolean; problems: Problem[] }>;

function Box({ data: { node, rows, folded, problems }, selected }: NodeProps<InstanceNode>): ReactNode {
  const { store, select, toggleFold } = useCanvas();
  const isOver = useCanvasState(({ drag }) => drag?.over?.instance === node.name);
  const isWanted = useCanvasState(({ wanted }) => wanted === node.name);
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!isWanted) return;
    const control = box.current?.querySelector<HTMLElement>(store.getState().selected?.port ? '.ports' : 'button');
    control?.focus({ preventScroll: true });
    store.setState({ wanted: undefined });
  }, [store, isWanted]);
  const Icon = boxTypes[node.type].icon;
  return (
    <>
      <div ref={box} className={classes('box instance', (selected || isOver) && 'selected')} data-type={node.type}>
        <button
          type="button"
          className="box-title"
          style={{ height: TITLE_HEIGHT }}
          title={`${node.name}\nDouble-click, or press F, to ${folded ? 'show its ports' : 'fold it'}`}
          aria-expanded={!folded}
          onClick={({ ctrlKey, metaKey }) => ctrlKey || metaKey || select({ instance: node.name })}
          onDoubleClick={() => toggleFold(node.name)}
          onKeyDown={({ key, ctrlKey, metaKey }) => key === 'f' && !ctrlKey && !metaKey && toggleFold(node.name)}
        >
          <Icon size={17} />
          <span>
            <strong>{node.name}</strong>
            <small>{subtitleOf(node, rows)}</small>
          </span>
          <ProblemMark problems={problems} />
        </button>
        {!folded && rows.length > 0 && <PortList instance={node.name} rows={rows} problems={problems} />}
      </div>
      <BoxMark box={node} />
      <Anchors top={TITLE_HEIGHT / 2} />
    </>
  );
}

const marksOf = ({ problems }: InstanceNode['data']): string =>
  problems.map(({ port, severity }) => `${port} ${severity}`).join();

/** Each check makes new data for every box, and a key changes what is drawn in one. */
export const InstanceBox = memo(
  Box,
  ({ data: a, selected: was }, { data: b, selected: is }) =>
    was === is && a.folded === b.folded && a.node.ports === b.node.ports && marksOf(a) === marksOf(b),
);
