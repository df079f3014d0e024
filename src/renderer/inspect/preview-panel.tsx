import { type ReactNode, useState } from 'react';
import { formatCount } from '../../engine/model/counted';
import type { Preview, Selection, Subject } from '../../engine/model/inspection';
import { showMadeUpRows } from '../data/made-up-rows';
import { Loaded } from '../parts/loaded';
import { useBench } from '../state/context';
import { MAKE_UP_ROWS } from '../state/window-words';
import { Notes, Working } from './panel-parts';
import { PreviewGrid } from './preview-grid';
import { useDataVersion, useInspector } from './use-inspector';

interface PreviewPanelProps {
  subject: Subject;
  selection: Selection;
  /** A breakpoint on the selected instance. */
  condition: string;
}

function Rows({ subject, preview, title }: { subject: Subject; preview: Preview; title: string }): ReactNode {
  const [wantsRejects, setWantsRejects] = useState(false);
  const { rejected, isComplete, error, notes } = preview;
  const showsRejects = wantsRejects && rejected > 0;
  const heading = (
    <>
      <h3>{title}</h3>
      {rejected > 0 && (
        <button type="button" className="link" onClick={() => setWantsRejects(!showsRejects)}>
          {showsRejects ? (
            'Back to the rows'
          ) : (
            <span className="rejected">{formatCount(rejected)} rejected on the way</span>
          )}
        </button>
      )}
      {!isComplete && !showsRejects && <small>The first</small>}
    </>
  );
  return (
    <>
      <Notes error={error?.message} notes={notes} />
      <div className="grow">
        <PreviewGrid {...{ subject, preview, showsRejects, heading }} />
      </div>
    </>
  );
}

/** The first rows of the selected instance or link, read again after each edit. */
export function PreviewPanel({ subject, selection, condition }: PreviewPanelProps): ReactNode {
  const bench = useBench();
  const { instance, to } = selection;
  const inspected = useInspector(
    async (slot) => ({
      preview: await bench.host.preview(slot, { ...subject, selection, condition }),
      title: to ? `${instance} → ${to}` : instance,
    }),
    [subject, instance, to, condition, useDataVersion()],
  );
  const remedy = (message: string): ReactNode =>
    message.includes(MAKE_UP_ROWS) && (
      <button type="button" className="button" onClick={() => showMadeUpRows(bench)}>
        {MAKE_UP_ROWS}
      </button>
    );
  return (
    <>
      <Working {...inspected} />
      <Loaded from={inspected.loading} failure={`No rows for ${instance}`} remedy={remedy}>
        {(value) => <Rows subject={subject} {...value} />}
      </Loaded>
    </>
  );
}
