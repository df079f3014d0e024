import { PencilLine, Repeat2 } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useStore } from 'zustand';
import { isMapplet, type Library, linkName } from '../../engine/editing/diagram';
import { byName } from '../../engine/model/repository';
import type { Transformation } from '../../engine/model/transformation';
import { WithRows } from '../inspect/with-rows';
import { IconButton } from '../parts/icon-button';
import { WithPanel } from '../parts/with-panel';
import type { Spot } from '../state/store';
import type { Editable } from '../state/use-document';
import { boxName } from './arrange';
import { CanvasContext } from './canvas-state';
import { canMakeReusable, makeReusable } from './make-reusable';
import './designer.css';
import { EditingContext, refusing } from './editing';
import { MappingCanvas } from './mapping-canvas';
import { BundlePanel } from './panel/bundle-panel';
import { FlowPanel } from './panel/flow-panel';
import { InstancePanel } from './panel/instance-panel';
import { showRename } from './rename-dialog';
import { ToolBar } from './tool-bar';
import { useDesigner } from './use-designer';

interface MappingEditorProps {
  editable: Editable<'mapping' | 'mapplet'>;
  library: Library;
  /** A place that the user asked to be taken to. */
  spot?: Spot;
}

export function MappingEditor({ editable, library, spot }: MappingEditorProps): ReactNode {
  const designer = useDesigner(editable, library);
  const { id, flow, drawn, control } = designer;
  const selected = useStore(control.store, (state) => state.selected);
  const bundle = useStore(control.store, (state) => state.bundle);
  useEffect(() => {
    if (spot) control.select({ ...spot, instance: boxName(spot.instance) });
  }, [control, spot]);

  const node = selected && byName(drawn.nodes, selected.instance);
  const links = drawn.links.filter(({ from, to }) => from === bundle?.from && to === bundle.to);
  const [link] = links;
  const rows = node ? { instance: linkName(node) } : link && { instance: link.from, to: link.to };
  const selection = node
    ? {
        title: node.name,
        content: (
          <InstancePanel
            key={`${node.name} ${Boolean(node.instance)}`}
            node={node}
            spot={selected}
            onPort={(port) => control.select({ instance: node.name, port })}
            tools={
              <>
                <IconButton icon={PencilLine} label={`Rename ${node.name}`} onClick={() => showRename(designer)} />
                {canMakeReusable(node) && (
                  <IconButton
                    icon={Repeat2}
                    label="Make reusable"
                    onClick={() =>
                      makeReusable(designer, node.transformation as Transformation).catch(refusing(designer.say))
                    }
                  />
                )}
              </>
            }
          />
        ),
      }
    : link && { title: `${link.from} → ${link.to}`, content: <BundlePanel links={links} /> };
  return (
    <EditingContext value={designer}>
      <CanvasContext value={control}>
        <div className="column">
          <ToolBar designer={designer} />
          <div className="grow">
            <WithPanel
              name={id.name}
              width={Math.max(440, Math.min(620, innerWidth * 0.32))}
              overview={<FlowPanel />}
              selection={selection}
              onClose={() => control.select(undefined)}
            >
              {(overviewButton) => {
                const canvas = <MappingCanvas designer={designer} focus={node?.name} tools={overviewButton} />;
                return isMapplet(flow) ? (
                  canvas
                ) : (
                  <WithRows id={id} mapping={flow} selection={rows}>
                    {canvas}
                  </WithRows>
                );
              }}
            </WithPanel>
          </div>
        </div>
      </CanvasContext>
    </EditingContext>
  );
}
