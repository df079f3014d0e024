import { useMemo, useState } from 'react';
import {
  type Diagram,
  drawnLinks,
  type Flow,
  instanceNodes,
  type Library,
  nodesOf,
} from '../../engine/editing/diagram';
import type { Layout } from '../../engine/model/layout';
import { bundlesOf, canvasEdges, type Placement, place, type SizedBox, sizeBoxes } from './arrange';
import { rowsOf } from './geometry';
import type { BundleEdge } from './link-bundle';

/** A mapping with more boxes than this opens folded, so that its shape can be seen. */
const MOST_UNFOLDED = 16;

export interface Arrangement {
  drawn: Diagram;
  boxes: SizedBox[];
  edges: BundleEdge[];
  placement: Placement;
  /** Where every box lies now, as it would be saved. */
  positions: Layout;
  fold(names: string[], folded: boolean): void;
}

/** Sizes and places a mapping's boxes. Folding is the viewer's own, and is saved only along with the positions. */
export function useArrangement(flow: Flow, library: Library, saved: Layout): Arrangement {
  const used = useMemo(() => instanceNodes(flow.instances, library), [flow.instances, library]);
  const nodes = useMemo(() => nodesOf(flow, library, used), [flow, library, used]);
  const [startsFolded] = useState(nodes.length > MOST_UNFOLDED);
  const [folds, setFolds] = useState<ReadonlyMap<string, boolean>>(new Map());
  // Typing an expression changes none of this, and so measures, lays out and draws nothing again.
  const outline = useMemo(
    () => nodes.map(({ name, type, ports }) => [name, type, ...ports.map((port) => port.group + port.name)]).join('\n'),
    [nodes],
  );
  const { links, sizes, placement, edges } = useMemo(() => {
    const isFolded = (name: string): boolean =>
      folds.get(name) ?? (Object.hasOwn(saved, name) ? Boolean(saved[name].folded) : startsFolded);
    const [links, sizes] = [drawnLinks(flow, nodes), sizeBoxes(nodes, isFolded)];
    const bundles = bundlesOf(links);
    const placement = place(sizes, bundles, saved);
    return { links, sizes, placement, edges: canvasEdges(sizes, bundles, placement) };
  }, [outline, flow.links, folds, saved, startsFolded]);
  const drawn = useMemo(() => ({ nodes, links }), [nodes, links]);
  const boxes = useMemo(
    () => sizes.map((box, index) => ({ ...box, node: nodes[index], rows: rowsOf(nodes[index]) })),
    [sizes, nodes],
  );
  const positions = boxes.map(({ id, folded }) => {
    const { x = 0, y = 0 } = placement.rects.get(id) ?? {};
    return [id, { x, y, ...(folded && { folded }) }];
  });
  return {
    ...{ drawn, boxes, edges, placement },
    positions: Object.fromEntries(positions),
    fold: (names, folded) => setFolds((old) => new Map([...old, ...names.map((name) => [name, folded] as const)])),
  };
}
