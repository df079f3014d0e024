import { type ReactNode, useState } from 'react';
import { type Assignment, assignmentSchema, commandSchema, type Session } from '../../engine/model/session';
import { type Task, taskSchemas } from '../../engine/model/task';
import { ExpressionEditor } from '../code/expression-editor';
import { schemaColumns } from '../form/editable-column';
import { EditableGrid } from '../form/editable-grid';
import { type FieldHints, FormRow, PropertyForm, type PropertyFormProps } from '../form/property-form';
import type { FlowEditing } from './flow-editing';

type Commands = NonNullable<Session['preCommand']>['commands'];

export const EMAIL_HINTS: Record<string, FieldHints> = {
  to: { label: 'To', placeholder: 'Addresses, with commas between' },
  subject: { label: 'Subject' },
  body: {
    label: 'Text',
    help: 'After a session, %s is its name, %e its status, %l the rows loaded and %r those rejected.',
  },
};

export const CommandGrid = ({
  label = 'Commands',
  commands,
  onChange,
}: {
  label?: string;
  commands: Commands;
  onChange(commands: Commands): void;
}): ReactNode => (
  <EditableGrid
    label={label}
    noun="command"
    rows={commands}
    columns={schemaColumns<Commands[number]>(commandSchema, { command: {}, name: { width: 100 } })}
    mostRows={8}
    newRow={() => ({ name: '', command: '' })}
    onChange={(rows) => onChange(rows)}
  />
);

interface AssignmentGridProps {
  label: string;
  assignments: Assignment[];
  /** The names that each column may hold. */
  variables: string[];
  values?: string[];
  onCurrent?(index: number): void;
  onChange(assignments: Assignment[]): void;
}

export const AssignmentGrid = ({
  assignments,
  variables,
  values,
  onChange,
  ...rest
}: AssignmentGridProps): ReactNode => (
  <EditableGrid
    {...rest}
    noun="assignment"
    rows={assignments}
    columns={schemaColumns<Assignment>(assignmentSchema, {
      variable: { suggestions: variables, check: (name) => (name ? undefined : 'Name a variable.') },
      value: { suggestions: values },
    })}
    mostRows={8}
    newRow={() => ({ variable: variables[0] ?? '$$Variable', value: '' })}
    onChange={(rows) => onChange(rows)}
  />
);

export const variableNames = (holder?: { variables: { name: string }[] }): string[] =>
  holder?.variables.map(({ name }) => name) ?? [];

function Assignments({
  editing,
  assignments,
  onChange,
}: { editing?: FlowEditing } & Pick<AssignmentGridProps, 'assignments' | 'onChange'>): ReactNode {
  const [index, setIndex] = useState(0);
  const current = assignments[index];
  const label = `Value of ${current?.variable}`;
  return (
    <>
      <AssignmentGrid
        label="Assignments"
        {...{ assignments, onChange }}
        variables={variableNames(editing?.flow)}
        onCurrent={setIndex}
      />
      {current && editing && (
        <FormRow label={label} long>
          <ExpressionEditor
            key={index}
            label={label}
            value={current.value}
            scope={editing.scope}
            words={editing.words}
            onChange={(value) => onChange(assignments.with(index, { ...current, value }))}
          />
        </FormRow>
      )}
    </>
  );
}

const TIMER_STARTS = {
  task: 'A while after this task starts',
  parent: 'A while after its parent starts',
  workflow: 'A while after the workflow starts',
  time: 'A date and time',
  variable: 'The time in a variable',
};

interface TaskFormProps extends Pick<PropertyFormProps<Task>, 'overrides' | 'onReset' | 'onChange'> {
  task: Task;
  /** The canvas that it is on, if any. */
  editing?: FlowEditing;
}

/** With `overrides` it edits one use of a reusable task, which cannot change that task's lists. */
export function TaskForm({ task: base, editing, ...form }: TaskFormProps): ReactNode {
  const task = { ...base, ...form.overrides } as Task;
  const { onChange } = form;
  const unused =
    task.type !== 'timer'
      ? []
      : ['seconds', 'time', 'variable'].filter(
          (key) => key !== (['time', 'variable'].includes(task.from) ? task.from : 'seconds'),
        );
  const condition = task.type === 'decision' && editing && (
    <ExpressionEditor
      label="Condition"
      value={task.condition}
      scope={editing.scope}
      words={editing.words}
      onChange={(text) => onChange({ condition: text })}
    />
  );
  const hints: Record<string, FieldHints> = {
    ...EMAIL_HINTS,
    condition: {
      label: 'Condition',
      control: condition || undefined,
      help: `A link can test it as $${task.name}.Condition.`,
    },
    from: { label: 'Wait until', options: TIMER_STARTS },
    time: { placeholder: 'YYYY-MM-DD HH:MM:SS' },
    variable: { suggestions: variableNames(editing?.flow) },
    event: { suggestions: editing?.flow.events },
    file: { label: 'Or a file to watch for' },
  };
  return (
    <>
      {task.type === 'command' && !form.overrides && (
        <CommandGrid commands={task.commands} onChange={(commands) => onChange({ commands })} />
      )}
      {task.type === 'assignment' && !form.overrides && (
        <Assignments
          editing={editing}
          assignments={task.assignments}
          onChange={(assignments) => onChange({ assignments })}
        />
      )}
      <PropertyForm
        schema={taskSchemas[task.type]}
        value={base}
        omit={['description', 'powerCenterType', ...unused]}
        hints={hints}
        {...form}
      />
    </>
  );
}
