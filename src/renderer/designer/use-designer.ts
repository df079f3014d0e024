import type { Rect, XYPosition } from '@xyflow/react';
import { useEffect, useMemo, useRef, useState } from 'react';
import { asFound, type Diagram, diagram, type Flow, type Library } from '../../engine/editing/diagram';
import { instancesOf } from '../../engine/editing/names';
import type { Layout } from '../../engine/model/layout';
import { checkFlow } from '../../engine/validation/check-mapping';
import { clearOf } from '../canvas/spacing';
import { useBench } from '../state/context';
import { documentOf } from '../state/documents';
import { followEdit } from '../state/edits';
import type { Bench } from '../state/store';
import type { Editable } from '../state/use-document';
import { bundlesOf, COLUMN_GAP, layOut, sizeBoxes } from './arrange';
import { dropPorts } from './box-actions';
import { type CanvasControl, createCanvasStore } from './canvas-state';
import { attempt, type Editing, type Message } from './editing';
import { ownPortFollowers } from './followers';
import { lineage } from './lineage';
import { type Arrangement, useArrangement } from './use-arrangement';

/** A box whose definition has not been read yet is given this much room. */
const USUAL_WIDTH = 170;
/** The selected port's path is found again once the typing pauses. */
const RELIGHT_MS = 150;

/** A mapping on its canvas. Every action is a function that takes it. */
export interface Designer extends Editing {
  bench: Bench;
  drawn: Diagram;
  arrangement: Arrangement;
  control: CanvasControl;
  message?: Message;
  /** Applies a change that adds boxes, and selects them. They go to a point, or else beside the selected box. */
  add(change: (flow: Flow) => Flow, at?: XYPosition): void;
  /** Moves boxes. Without any, it gives them all back to the automatic layout. */
  move(positions?: Record<string, XYPosition>): void;
}

function replace<T extends object>(draft: T, next: T): void {
  for (const key of Object.keys(draft)) if (!Object.hasOwn(next, key)) delete draft[key as keyof T];
  Object.assign(draft, next);
}

function besideOf(rects: Map<string, Rect>, selected = ''): XYPosition {
  const last = rects.get(selected) ?? [...rects.values()].sort((a, b) => b.x + b.width - a.x - a.width).at(0);
  return last ? { x: last.x + last.width + 1.5 * COLUMN_GAP, y: last.y } : { x: 40, y: 70 };
}

export function useDesigner(editable: Editable<'mapping' | 'mapplet'>, library: Library): Designer {
  const { id, object: flow, layout, edit } = editable;
  const bench = useBench();
  const [message, say] = useState<Message>();
  const [store] = useState(createCanvasStore);
  const check = useMemo(() => checkFlow(library.repository, asFound(flow, library)), [flow, library]);
  const arrangement = useArrangement(flow, library, layout);
  const { drawn, positions, placement } = arrangement;

  const latest = useRef<Designer>(undefined);
  const now = (): Designer => latest.current as Designer;
  const stored = (): Flow => documentOf(bench, id)?.content?.object as Flow;

  const control = useMemo(
    (): CanvasControl => ({
      store,
      select(selected, ports = selected?.port ? [selected.port] : []) {
        store.setState({ selected, ports, boxes: selected ? [selected.instance] : [], bundle: undefined });
      },
      goTo(spot) {
        now().control.select(spot);
        store.setState({ wanted: spot.instance });
      },
      toggleFold: (name) => now().arrangement.fold([name], !now().arrangement.positions[name].folded),
      drop: (wiring, port) => dropPorts(now(), wiring, port),
    }),
    [store],
  );

  useEffect(() => {
    let pathOf: ReturnType<typeof lineage> | undefined;
    function light(): void {
      const { instance = '', port } = store.getState().selected ?? {};
      if (port) pathOf ??= lineage(drawn);
      store.setState({ lit: port ? pathOf?.(instance, port) : undefined });
    }
    const timer = setTimeout(light, RELIGHT_MS);
    const stop = store.subscribe((state, before) => state.selected !== before.selected && light());
    return () => {
      clearTimeout(timer);
      stop();
    };
  }, [store, drawn]);

  /** Once links or boxes change, the boxes stay where they are, since an automatic layout would move them all. */
  function save(next: Flow, added: Layout = {}): Flow {
    const before = stored();
    const names = new Set(instancesOf(next).flatMap(({ name }) => [name, `${name} (source)`]));
    const moves = next.links.length !== before.links.length || instancesOf(next).length !== instancesOf(before).length;
    const kept = Object.entries(positions).filter(([name]) => names.has(name));
    edit((draft, saved) => {
      Object.assign(draft, next);
      if (moves) replace(saved, { ...Object.fromEntries(kept), ...added });
    });
    return next;
  }

  function add(change: (flow: Flow) => Flow, at?: XYPosition): void {
    const next = attempt(say, () => change(stored()));
    if (!next) return;
    const { nodes, links } = diagram(next, library);
    const fresh = nodes.filter(({ name }) => !placement.rects.has(name));
    if (!fresh.length) return;
    const boxes = sizeBoxes(fresh, () => false).map((box) =>
      box.node.type === 'missing' ? { ...box, width: Math.max(box.width, USUAL_WIDTH) } : box,
    );
    const rects = [...layOut(boxes, bundlesOf(links)).rects];
    const size = {
      width: Math.max(...rects.map(([, { x, width }]) => x + width)),
      height: Math.max(...rects.map(([, { y, height }]) => y + height)),
    };
    const beside = besideOf(placement.rects, store.getState().selected?.instance);
    const corner = at ?? clearOf({ ...beside, ...size }, [...placement.rects.values()]);
    const isMissing = new Set(fresh.filter(({ type }) => type === 'missing').map(({ name }) => name));
    const added = rects.map(([name, { x, y }]) => [
      name,
      { x: Math.round(corner.x + x), y: Math.round(corner.y + (isMissing.has(name) ? 0 : y)) },
    ]);
    save(next, Object.fromEntries(added));
    control.goTo({ instance: fresh[fresh.length - 1].name });
    if (fresh.length > 2) store.setState({ boxes: fresh.map(({ name }) => name) });
  }

  const designer: Designer = {
    ...{ id, flow, library, check, bench, drawn, arrangement, control, message, say, add },
    apply: (change) => attempt(say, () => save(change(stored()))),
    applyRename: (change) =>
      attempt(say, () => {
        const before = stored();
        const next = save(change(before));
        followEdit(bench, ownPortFollowers(bench, id, before, next));
        return next;
      }),
    move(moved) {
      const entries = Object.entries(moved ? positions : {}).map(([name, { x, y, folded }]) => {
        const at = moved && Object.hasOwn(moved, name) ? moved[name] : { x, y };
        return [name, { x: Math.round(at.x), y: Math.round(at.y), ...(folded && { folded }) }];
      });
      edit((_, saved) => replace(saved, Object.fromEntries(entries)));
    },
  };
  latest.current = designer;
  return designer;
}
