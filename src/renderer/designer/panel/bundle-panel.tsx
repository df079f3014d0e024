import { Unlink } from 'lucide-react';
import type { ReactNode } from 'react';
import { unlinkPorts } from '../../../engine/editing/links';
import { counted } from '../../../engine/model/counted';
import type { Link } from '../../../engine/model/mapping';
import { IconButton } from '../../parts/icon-button';
import { Scroller } from '../../parts/scroller';
import { useEditing } from '../editing';

/** The links between two boxes. */
export function BundlePanel({ links }: { links: Link[] }): ReactNode {
  const { apply, library } = useEditing();
  return (
    <>
      <p className="panel-subtitle">{counted(links.length, 'link')}</p>
      <Scroller label="Links">
        <ul className="panel-list">
          {links.map(({ output, to, input }) => (
            <li key={`${output} ${input}`}>
              <span className="clip">{output}</span> → <span className="clip">{input}</span>
              <IconButton
                icon={Unlink}
                label={`Remove the link to ${input}`}
                onClick={() => apply((flow) => unlinkPorts(flow, library, to, [input]))}
              />
            </li>
          ))}
        </ul>
      </Scroller>
    </>
  );
}
