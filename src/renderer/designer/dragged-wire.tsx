import type { ReactNode } from 'react';
import { counted } from '../../engine/model/counted';
import { byName } from '../../engine/model/repository';
import { linkPath } from '../canvas/layout';
import { linksAt } from './box-actions';
import { type PortDrag, useCanvasState } from './canvas-state';
import type { Designer } from './use-designer';

function captionOf(designer: Designer, { outputs, over }: PortDrag): string {
  const ports = outputs.length > 1 ? counted(outputs.length, 'port') : outputs[0];
  if (!over) return ports;
  if (linksAt(designer, over.instance, over.port)) return `Link ${ports} to ${over.port}`;
  return byName(designer.drawn.nodes, over.instance)?.instance ? `Link ${ports} by name` : `Copy and link ${ports}`;
}

/** The link that is being drawn, and what letting go would do. */
export function DraggedWire({ designer }: { designer: Designer }): ReactNode {
  const drag = useCanvasState((state) => state.drag);
  return (
    drag && (
      <div className="dragged-wire">
        <svg aria-hidden>
          <path className="wire lit" d={linkPath(drag.start, drag.end, [])} />
        </svg>
        <span style={{ left: drag.end.x + 14, top: drag.end.y + 14 }}>{captionOf(designer, drag)}</span>
      </div>
    )
  );
}
