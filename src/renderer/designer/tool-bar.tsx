import type { ReactNode } from 'react';
import { brokenLinks } from '../../engine/editing/links';
import { counted } from '../../engine/model/counted';
import { IconButton } from '../parts/icon-button';
import { keysText } from '../shell/keys';
import { addNew } from './box-actions';
import { boxTypes } from './box-types';
import { CANVAS_COMMANDS } from './canvas-commands';
import { useCanvasState } from './canvas-state';
import { paletteOf } from './pick-boxes';
import type { Designer } from './use-designer';

/** A drag of this type carries a type of transformation. */
export const PALETTE_DRAG = 'application/x-portside-transformation';

/** Links to ports that are gone cannot be drawn, and so cannot be selected. */
function BrokenLinks({ designer: { flow, library, check, apply } }: { designer: Designer }): ReactNode {
  const broken = check.problems.some(({ code }) => code === 'invalid-link') ? brokenLinks(flow, library) : [];
  const remove = (): unknown => apply((old) => ({ ...old, links: old.links.filter((link) => !broken.includes(link)) }));
  return (
    broken.length > 0 && (
      <button type="button" className="link error" onClick={remove}>
        Remove {counted(broken.length, 'broken link')}
      </button>
    )
  );
}

export function ToolBar({ designer }: { designer: Designer }): ReactNode {
  const hasSelection = useCanvasState(({ boxes, bundle }) => boxes.length > 0 || Boolean(bundle));
  return (
    <header className="bar designer-bar">
      {CANVAS_COMMANDS.map(({ title, icon: Icon, keys, needsSelection, act }, index) => {
        const shared = {
          title: `${title} (${keysText(keys[0])})`,
          disabled: needsSelection && !hasSelection,
          onClick: () => act(designer),
        };
        return index ? (
          <IconButton key={title} icon={Icon} label={title} {...shared} />
        ) : (
          <button key={title} type="button" className="button" {...shared}>
            <Icon size={14} /> {title}
          </button>
        );
      })}
      <fieldset aria-label="Palette">
        {paletteOf(designer).map((type) => (
          <IconButton
            key={type}
            icon={boxTypes[type].icon}
            label={`New ${boxTypes[type].label}`}
            tabIndex={-1}
            draggable
            onDragStart={({ dataTransfer }) => dataTransfer.setData(PALETTE_DRAG, type)}
            onClick={() => addNew(designer, type)}
          />
        ))}
      </fieldset>
      <BrokenLinks designer={designer} />
    </header>
  );
}
