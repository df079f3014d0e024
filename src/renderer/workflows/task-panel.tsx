import type { ReactNode } from 'react';
import { definitionIn, namesInFlow } from '../../engine/editing/edit-flow';
import { nameFault } from '../../engine/model/names';
import type { Problem } from '../../engine/model/problem';
import { byName, sameName } from '../../engine/model/repository';
import type { TaskRun } from '../../engine/model/run-summary';
import type { Session } from '../../engine/model/session';
import type { Task } from '../../engine/model/task';
import { type TaskInstance, taskInstanceSchema, type Worklet } from '../../engine/model/workflow';
import { CheckedInput } from '../form/inputs';
import { FormRow, PropertyForm } from '../form/property-form';
import { sentence } from '../parts/fields';
import { ObjectLink } from '../parts/object-link';
import { Scroller } from '../parts/scroller';
import { StatusIcon } from '../parts/status';
import { TabList } from '../parts/tab-list';
import { ProblemLines } from '../problems/problem-lines';
import { inWindowWords } from '../state/window-words';
import type { FlowEditing } from './flow-editing';
import type { SessionEditing } from './session/session-editing';
import { SessionPage, sessionTabs } from './session/session-page';
import { AssignmentGrid, TaskForm, variableNames } from './task-forms';
import { TaskLinks } from './task-links';
import type { TaskBox } from './tasks';

interface TaskPanelProps {
  editing: FlowEditing;
  task: TaskBox;
  address: string;
  run?: TaskRun;
  problems: Problem[];
  tab?: string;
  onTab(tab: string): void;
  onRename(name: string): void;
  onOpen(): void;
}

const hasOverrides = ({ overrides, configOverrides, instances }: TaskInstance): boolean =>
  [overrides, configOverrides, instances].some((part) => Object.keys(part).length > 0);

export function TaskPanel({
  editing,
  task,
  address,
  run,
  problems,
  tab: wanted,
  onTab,
  onRename,
  onOpen,
}: TaskPanelProps): ReactNode {
  const { id, flow, edit } = editing;
  const { folder } = id;
  const { instance, type, definition, isReusable } = task;
  const { name, kind } = instance;
  const use = isReusable || hasOverrides(instance) ? instance : undefined;
  const own = (draft: Worklet): TaskInstance => byName(draft.instances, name) as TaskInstance;
  const changeInstance = (part: object): void => edit((draft) => Object.assign(own(draft), part));
  const change = (part: object): void =>
    edit((draft) => Object.assign(use ? own(draft).overrides : (definitionIn(draft, instance) as object), part));
  const resetOverride = (key: string): void => edit((draft) => delete own(draft).overrides[key]);
  const outerVariables = variableNames(flow);
  const session: SessionEditing | undefined =
    kind === 'session' && definition
      ? {
          ...{ folder, address, use, outerVariables, change, resetOverride },
          session: definition as Session,
          editSettings: (recipe) =>
            edit((draft) => recipe(use ? own(draft) : (definitionIn(draft, instance) as Session))),
        }
      : undefined;
  const hasForm = kind === 'task' && definition && type !== 'start' && type !== 'other';
  const tabs = [
    ...(session ? sessionTabs(session) : []),
    ...[...(hasForm ? ['Properties'] : []), 'Links', 'General'].map((key) => ({ key, title: key })),
  ];
  const tab = (tabs.find(({ key }) => key === wanted) ?? tabs[0]).key;
  const innerVariables = kind === 'worklet' ? variableNames(definition as Worklet) : [];
  const takesAssignments =
    kind === 'worklet' || (session && (use || instance.preAssignments.length + instance.postAssignments.length > 0));

  const general = (
    <>
      <FormRow label="Name">
        <CheckedInput
          label="Name"
          value={name}
          check={(text) =>
            nameFault(
              text,
              namesInFlow(flow).filter((other) => !sameName(other, name)),
            )
          }
          onChange={onRename}
        />
      </FormRow>
      <PropertyForm
        schema={taskInstanceSchema}
        value={instance}
        only={[
          ...(type === 'start' ? [] : ['enabled', 'needsAllLinks', 'failParentIfFails', 'failParentIfNotRun']),
          'description',
        ]}
        hints={{
          needsAllLinks: { label: 'Every link that comes in must be true (AND)' },
          failParentIfFails: { label: 'Fail parent if this task fails' },
          failParentIfNotRun: { label: 'Fail parent if this task does not run' },
        }}
        onChange={changeInstance}
      />
      {takesAssignments && (
        <>
          <AssignmentGrid
            label="Assignments before it"
            assignments={instance.preAssignments}
            variables={innerVariables}
            values={outerVariables}
            onChange={(preAssignments) => changeInstance({ preAssignments })}
          />
          <AssignmentGrid
            label="Assignments after it"
            assignments={instance.postAssignments}
            variables={outerVariables}
            values={innerVariables}
            onChange={(postAssignments) => changeInstance({ postAssignments })}
          />
        </>
      )}
    </>
  );

  const failure: Problem[] = run?.error
    ? [{ ...run.error, message: inWindowWords(run.error.message), severity: 'error', object: name }]
    : [];
  const messages = [...problems, ...failure];

  function page(): ReactNode {
    if (tab === 'General') return general;
    if (tab === 'Links') return <TaskLinks {...{ editing, name }} />;
    if (session) return <SessionPage editing={session} tab={tab} />;
    return (
      <TaskForm
        task={definition as Task}
        editing={editing}
        overrides={use?.overrides}
        onReset={resetOverride}
        onChange={change}
      />
    );
  }
  return (
    <>
      <p className="panel-subtitle">
        {sentence(type)}{' '}
        {session && (
          <>
            for <ObjectLink id={{ folder, kind: 'mapping', name: session.session.mapping }} />{' '}
          </>
        )}
        {isReusable && definition && (
          <>
            · changes here override <ObjectLink id={{ folder, kind, name: definition.name }} />{' '}
          </>
        )}
        {kind === 'worklet' && definition && (
          <button type="button" className="link" onClick={onOpen}>
            Show its tasks
          </button>
        )}
      </p>
      {run && run.status !== 'not-started' && (
        <p className="panel-subtitle">
          <span className="inline">
            <StatusIcon status={run.status} size={13} /> {sentence(run.status)} in the last run
          </span>
        </p>
      )}
      <TabList label="Settings" className="task-tabs" tabs={tabs} active={tab} onSelect={onTab} />
      <Scroller label={name} key={tab}>
        {page()}
      </Scroller>
      {messages.length > 0 && (
        <Scroller label={`Problems of ${name}`} className="task-problems">
          <ProblemLines problems={messages} />
        </Scroller>
      )}
    </>
  );
}
