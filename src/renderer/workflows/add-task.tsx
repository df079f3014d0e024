import { type ReactNode, useState } from 'react';
import { addTask, START, type TaskDefinition } from '../../engine/editing/edit-flow';
import type { ObjectId } from '../../engine/model/repository';
import { sameName } from '../../engine/model/repository';
import { sessionSchema } from '../../engine/model/session';
import { type TaskType, taskSchemas } from '../../engine/model/task';
import { type TaskInstance, workletSchema } from '../../engine/model/workflow';
import { FormDialog } from '../form/form-dialog';
import { Select } from '../form/inputs';
import { FormRow } from '../form/property-form';
import { namesInFolder } from '../navigator/folders';
import { kinds } from '../navigator/kinds';
import { sentence } from '../parts/fields';
import type { MenuItem } from '../parts/menu';
import type { Bench } from '../state/store';
import { isSame } from '../state/tabs';
import { placeAfter } from './arrange-tasks';
import type { FlowEditing } from './flow-editing';

const PREFIXES = {
  command: 'cmd',
  email: 'eml',
  decision: 'dec',
  assignment: 'asg',
  control: 'ctl',
  timer: 'tmr',
  'event-wait': 'ew',
  'event-raise': 'er',
} satisfies Partial<Record<TaskType, string>>;

interface ChooserProps {
  title: string;
  label: string;
  options: string[];
  /** What to do where there is nothing to choose. */
  advice: string;
  onChoose(index: number): void;
}

function Chooser({ title, label, options, advice, onChoose }: ChooserProps): ReactNode {
  const [value, setValue] = useState(options[0] ?? '');
  return (
    <FormDialog
      title={title}
      action="Add"
      fault={options.length ? undefined : advice}
      onSubmit={() => onChoose(options.indexOf(value))}
    >
      <FormRow label={label}>
        <Select {...{ label, value, options }} onChange={setValue} />
      </FormRow>
    </FormDialog>
  );
}

/** What can be added to a canvas. The new box is linked from `after`, and handed to `onAdded`. */
export function additions(
  bench: Bench,
  { id, edit }: FlowEditing,
  after: string | undefined,
  onAdded: (name: string) => void,
): MenuItem[][] {
  const { objects } = bench.getState().catalogue;

  function add(kind: TaskInstance['kind'], definition: TaskDefinition | string): void {
    let name = '';
    edit((flow, places) => {
      name = addTask(flow, kind, definition);
      if (after) flow.links.push({ from: after, to: name, condition: '' });
      if (Object.keys(places).length) places[name] = placeAfter(places, after);
    });
    onAdded(name);
  }
  const choose = (props: ChooserProps): MenuItem => ({
    title: `${props.title}…`,
    act: () => bench.setState({ dialog: <Chooser {...props} /> }),
  });

  const mappings = namesInFolder(objects, id.folder, 'mapping');
  const reusable = objects.filter(
    (other): other is ObjectId<TaskInstance['kind']> =>
      ['task', 'session', 'worklet'].includes(other.kind) && sameName(other.folder, id.folder) && !isSame(other, id),
  );
  return [
    [
      choose({
        title: 'Session',
        label: 'Mapping',
        options: mappings,
        advice: `${id.folder} has no mapping yet. Make one in the Designer.`,
        onChoose: (index) =>
          add('session', sessionSchema.parse({ name: `s_${mappings[index]}`, mapping: mappings[index] })),
      }),
      { title: 'Worklet', act: () => add('worklet', workletSchema.parse({ name: 'wklt_new', ...START })) },
    ],
    Object.entries(PREFIXES).map(([type, prefix]) => ({
      title: sentence(type),
      act: () => add('task', taskSchemas[type as TaskType].parse({ name: `${prefix}_new`, type })),
    })),
    [
      choose({
        title: 'Reusable task',
        label: 'Task',
        options: reusable.map(({ name, kind }) => `${name} (${kinds[kind].label.toLowerCase()})`),
        advice: `${id.folder} has no reusable task, session or worklet. Make one with New object.`,
        onChoose: (index) => add(reusable[index].kind, reusable[index].name),
      }),
    ],
  ];
}
