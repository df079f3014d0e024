import type { ReactNode } from 'react';
import { sessionSchema } from '../../../engine/model/session';
import { Select } from '../../form/inputs';
import { FormRow, PropertyForm } from '../../form/property-form';
import { namesInFolder } from '../../navigator/folders';
import { useBenchState } from '../../state/context';
import { AssignmentGrid, CommandGrid, EMAIL_HINTS } from '../task-forms';
import type { SessionEditing } from './session-editing';

const STEPS = {
  preCommand: 'Pre-session command',
  successCommand: 'Post-session success command',
  failureCommand: 'Post-session failure command',
  successEmail: 'On success email',
  failureEmail: 'On failure email',
} as const;

const ASSIGNMENTS = {
  preAssignments: 'Pre-session assignments',
  successAssignments: 'Assignments on success',
  failureAssignments: 'Assignments on failure',
} as const;

/** No task can have these names. */
const [NONE, OWN] = ['', ' own'];

function Step({
  editing: { folder, session, change },
  name,
}: {
  editing: SessionEditing;
  name: keyof typeof STEPS;
}): ReactNode {
  const { objects } = useBenchState(({ catalogue }) => catalogue);
  const step = session[name];
  const schema = sessionSchema.shape[name];
  const label = STEPS[name];
  const tasks = Object.fromEntries(namesInFolder(objects, folder, 'task').map((task) => [task, task]));
  return (
    <fieldset className={step && 'session-step'} aria-label={label}>
      <FormRow label={label}>
        <Select
          label={label}
          value={step ? step.task || OWN : NONE}
          options={{ [NONE]: 'None', [OWN]: 'Its own', ...tasks }}
          onChange={(task) =>
            change({
              [name]: task === NONE ? undefined : schema.parse({ ...step, task: task.trim() === task ? task : '' }),
            })
          }
        />
      </FormRow>
      {step && !step.task && (
        <>
          {'commands' in step && (
            <CommandGrid commands={step.commands} onChange={(commands) => change({ [name]: { ...step, commands } })} />
          )}
          <PropertyForm
            schema={schema}
            value={step}
            omit={['task']}
            hints={EMAIL_HINTS}
            onChange={(part) => change({ [name]: { ...step, ...part } })}
          />
        </>
      )}
    </fieldset>
  );
}

/** What happens before and after the session. `variables` are its mapping's. */
export function SessionComponents({ editing, variables }: { editing: SessionEditing; variables: string[] }): ReactNode {
  const { session, outerVariables, change } = editing;
  return (
    <>
      {(Object.keys(STEPS) as (keyof typeof STEPS)[]).map((name) => (
        <Step key={name} {...{ editing, name }} />
      ))}
      {(Object.keys(ASSIGNMENTS) as (keyof typeof ASSIGNMENTS)[]).map((key) => (
        <AssignmentGrid
          key={key}
          label={ASSIGNMENTS[key]}
          assignments={session[key]}
          variables={key === 'preAssignments' ? variables : outerVariables}
          values={key === 'preAssignments' ? outerVariables : variables}
          onChange={(rows) => change({ [key]: rows })}
        />
      ))}
    </>
  );
}
