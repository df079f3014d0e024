import { type ReactNode, useState } from 'react';
import type { ObjectKind } from '../../engine/model/repository';
import { TextArea } from '../form/inputs';
import { FormRow } from '../form/property-form';
import { sentence } from '../parts/fields';
import { ObjectLink } from '../parts/object-link';
import { Page } from '../parts/page';
import { TabList } from '../parts/tab-list';
import type { ViewProps } from '../state/view-props';
import { ScheduleForm } from './schedule-form';
import { ConfigForm } from './session/config-form';
import type { SessionEditing } from './session/session-editing';
import { SessionPage, sessionTabs } from './session/session-page';
import { TaskForm } from './task-forms';

const changer =
  <K extends ObjectKind>({ edit }: ViewProps<K>) =>
  (change: object): void =>
    edit((draft) => Object.assign(draft, change));

function FormPage<K extends ObjectKind>({
  view,
  facts,
  children,
}: {
  view: ViewProps<K>;
  facts?: ReactNode;
  children: ReactNode;
}): ReactNode {
  const { id, object, problems } = view;
  return (
    <Page {...{ id, facts, problems }}>
      <section className="narrow">
        <FormRow label="Description" long>
          <TextArea
            label="Description"
            value={object.description}
            onChange={(description) => changer(view)({ description })}
          />
        </FormRow>
        {children}
      </section>
    </Page>
  );
}

export function SessionView(view: ViewProps<'session'>): ReactNode {
  const { id, object, edit } = view;
  const { folder } = id;
  const [tab, setTab] = useState('Mapping');
  const editing: SessionEditing = {
    folder,
    session: object,
    address: id.name,
    outerVariables: [],
    change: changer(view),
    editSettings: edit,
  };
  return (
    <FormPage
      view={view}
      facts={
        <>
          for <ObjectLink id={{ folder, kind: 'mapping', name: object.mapping }} />
        </>
      }
    >
      <TabList label="Settings" tabs={sessionTabs(editing)} active={tab} onSelect={setTab} />
      <SessionPage {...{ editing, tab }} />
    </FormPage>
  );
}

export const TaskView = (view: ViewProps<'task'>): ReactNode => (
  <FormPage view={view} facts={sentence(view.object.type)}>
    <TaskForm task={view.object} onChange={changer(view)} />
  </FormPage>
);

export const ConfigView = (view: ViewProps<'config'>): ReactNode => (
  <FormPage view={view}>
    <ConfigForm value={view.object} onChange={changer(view)} />
  </FormPage>
);

export const ScheduleView = (view: ViewProps<'schedule'>): ReactNode => (
  <FormPage view={view}>
    <ScheduleForm schedule={view.object} onChange={changer(view)} />
  </FormPage>
);
