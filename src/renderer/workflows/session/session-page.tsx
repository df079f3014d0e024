import type { ReactNode } from 'react';
import { Loaded } from '../../parts/loaded';
import type { TabItem } from '../../parts/tab-list';
import { useBench, useBenchState } from '../../state/context';
import { useLoad } from '../../state/use-load';
import { variableNames } from '../task-forms';
import { SessionConfig } from './config-form';
import { SessionComponents } from './session-components';
import { effective, type SessionEditing } from './session-editing';
import { SessionMapping } from './session-mapping';
import { SessionProperties } from './session-properties';
import { SessionPushdown } from './session-pushdown';

/** One use of a reusable session cannot change its components. */
export const sessionTabs = ({ use }: SessionEditing): TabItem[] =>
  ['Mapping', 'Properties', 'Config', 'Pushdown', ...(use ? [] : ['Components'])].map((key) => ({ key, title: key }));

/** One tab of the session editor. */
export function SessionPage({ editing, tab }: { editing: SessionEditing; tab: string }): ReactNode {
  const { host } = useBench();
  const revision = useBenchState((state) => state.revision);
  const { folder } = editing;
  const { mapping: name } = effective(editing);
  const loading = useLoad(() => host.sessionNodes({ folder, kind: 'mapping', name }), [name, revision]);
  if (tab === 'Properties') return <SessionProperties editing={editing} />;
  if (tab === 'Pushdown') return <SessionPushdown editing={editing} />;
  if (tab === 'Config') return <SessionConfig editing={editing} />;
  return (
    <Loaded from={loading} failure={`${name} cannot be read`}>
      {(mapping) => {
        if (tab === 'Components') return <SessionComponents editing={editing} variables={variableNames(mapping)} />;
        if (mapping) return <SessionMapping editing={editing} {...mapping} />;
        return (
          <p className="note">
            {folder} has no mapping {name}. Choose another under Properties.
          </p>
        );
      }}
    </Loaded>
  );
}
