import { type ReactNode, useState } from 'react';
import { followEvent, followVariable } from '../../engine/editing/edit-flow';
import { freeName, nameFault } from '../../engine/model/names';
import type { RunSummary } from '../../engine/model/run-summary';
import {
  type Workflow,
  type WorkflowVariable,
  workflowSchema,
  workflowVariableSchema,
} from '../../engine/model/workflow';
import { schemaColumns } from '../form/editable-column';
import { EditableGrid } from '../form/editable-grid';
import { PropertyForm } from '../form/property-form';
import { TabList } from '../parts/tab-list';
import { useBench } from '../state/context';
import { carrySaved } from '../state/edits';
import type { FlowEditing } from './flow-editing';
import { LastRun } from './last-run';
import { SchedulePanel } from './schedule-panel';
import { variableNames } from './task-forms';

const withDollars = (name: string): string => `$$${name.replace(/^\$+/, '')}`;

function Variables({ editing: { id, inner, flow, edit } }: { editing: FlowEditing }): ReactNode {
  const bench = useBench();
  const names = variableNames(flow);
  const bare = (name: string): string => withDollars(name).slice(2);
  const columns = schemaColumns<WorkflowVariable>(workflowVariableSchema, {
    name: {
      set: (row, name: string) => ({ ...row, name: withDollars(name) }),
      check: (name, index) => nameFault(bare(name), names.toSpliced(index, 1).map(bare)),
    },
    type: { title: 'Datatype', width: 90 },
    initial: { title: 'Default', set: (row, text: string) => ({ ...row, initial: text || undefined }) },
    persistent: { title: 'Kept', hint: 'Persistent: kept from one run to the next' },
  });
  return (
    <>
      <EditableGrid
        label="Variables"
        noun="variable"
        rows={flow.variables}
        columns={columns}
        mostRows={12}
        newRow={() => workflowVariableSchema.parse({ name: freeName('$$NewVariable', names), type: 'integer' })}
        onChange={(variables, edited) => {
          const rename = edited && { id, inner, from: edited.before.name, to: edited.after.name };
          edit((draft) => {
            draft.variables = variables;
            if (rename) followVariable(draft, rename.from, rename.to);
          });
          if (rename && rename.from !== rename.to) carrySaved(bench, { ...rename, part: 'variable' });
        }}
      />
      <EditableGrid
        label="Events"
        noun="event"
        rows={flow.events}
        columns={[
          {
            title: 'Name',
            get: (name) => name,
            set: (_, name: string) => name,
            check: (name, index) => nameFault(name, flow.events.toSpliced(index, 1)),
          },
        ]}
        mostRows={8}
        newRow={() => freeName('NewEvent', flow.events)}
        onChange={(events, edited) =>
          edit((draft) => {
            draft.events = events;
            if (edited) followEvent(draft, edited.before, edited.after);
          })
        }
      />
    </>
  );
}

/** The properties of a workflow or a worklet itself. */
export function FlowPanel({ editing, run }: { editing: FlowEditing; run?: RunSummary }): ReactNode {
  const [tab, setTab] = useState('General');
  const { id, flow, edit } = editing;
  const workflow = 'onFailure' in flow ? (flow as Workflow) : undefined;
  const change = (part: Partial<Workflow>): void => edit((draft) => Object.assign(draft, part));
  const tabs = ['General', 'Variables', ...(workflow ? ['Schedule'] : [])].map((key) => ({ key, title: key }));
  return (
    <>
      <TabList label="Settings" tabs={tabs} active={tab} onSelect={setTab} />
      {tab === 'General' && (
        <>
          {workflow && <LastRun run={run} />}
          <PropertyForm
            schema={workflowSchema}
            value={flow}
            only={['description', ...(workflow ? ['parameterFile', 'onFailure'] : [])]}
            hints={{
              onFailure: {
                label: 'After a failed task',
                options: { 'stop-branch': 'Stop its branch', continue: 'Go on, as PowerCenter does' },
              },
            }}
            onChange={change}
          />
        </>
      )}
      {tab === 'Variables' && <Variables editing={editing} />}
      {tab === 'Schedule' && workflow && (
        <SchedulePanel id={{ ...id, kind: 'workflow' }} workflow={workflow} onChange={change} />
      )}
    </>
  );
}
