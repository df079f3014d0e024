import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { asFound, type Flow, type Library, transformationNode } from '../../engine/editing/diagram';
import { mappletSchema } from '../../engine/model/mapping';
import { checkFlow } from '../../engine/validation/check-mapping';
import { useBench } from '../state/context';
import { followEdit } from '../state/edits';
import type { ViewProps } from '../state/view-props';
import './designer.css';
import { attempt, type Editing, EditingContext, isForItsMapping, type Message } from './editing';
import { portFollowers } from './followers';
import { MessageBar } from './message-bar';
import { InstancePanel } from './panel/instance-panel';
import { useLibrary } from './use-library';

function TransformationEditor({
  id,
  object,
  edit,
  spot,
  library,
}: ViewProps<'transformation'> & { library: Library }): ReactNode {
  const [message, say] = useState<Message>();
  const [selected, select] = useState(spot);
  useEffect(() => select(spot), [spot]);
  const bench = useBench();
  const flow = useMemo(
    (): Flow => ({ ...mappletSchema.parse({ name: id.name }), transformations: [object] }),
    [id, object],
  );
  const check = useMemo(() => {
    const whole = checkFlow(library.repository, asFound(flow, library));
    return { ...whole, problems: whole.problems.filter((problem) => !isForItsMapping(problem)) };
  }, [flow, library]);
  const apply: Editing['apply'] = (change) =>
    attempt(say, () => {
      const next = change(flow);
      edit((draft) => Object.assign(draft, next.transformations[0]));
      return next;
    });
  const editing: Editing = {
    ...{ id, flow, library, check, say, apply },
    applyRename(change) {
      const next = apply(change);
      if (next) followEdit(bench, portFollowers(bench, id, object.ports, next.transformations[0].ports));
      return next;
    },
  };
  return (
    <EditingContext value={editing}>
      <div className="column reusable">
        <h2 className="panel-title">{object.name}</h2>
        <InstancePanel
          node={transformationNode(object)}
          spot={selected}
          onPort={(port) => select({ instance: object.name, port })}
        />
        <MessageBar message={message} onClose={() => say(undefined)} />
      </div>
    </EditingContext>
  );
}

/** A reusable transformation, in the editor that a mapping's own has. */
export function TransformationView(props: ViewProps<'transformation'>): ReactNode {
  const { library } = useLibrary(props.id.folder, []);
  return library && <TransformationEditor {...props} library={library} />;
}
