import { ArrowLeft, Network, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { linkFault, removeTask, renameTask, soleDefinition } from '../../engine/editing/edit-flow';
import type { PlacedProblem } from '../../engine/host/find-problems';
import { type ObjectId, sameName } from '../../engine/model/repository';
import type { RunSummary } from '../../engine/model/run-summary';
import { IconButton } from '../parts/icon-button';
import { below, showMenu } from '../parts/menu';
import { WithPanel } from '../parts/with-panel';
import { ProblemLines } from '../problems/problem-lines';
import { spotOf } from '../problems/problems-panel';
import { showRunDialog } from '../shell/run-dialog';
import { requestFor } from '../shell/start-run';
import { useBench } from '../state/context';
import { carrySaved } from '../state/edits';
import type { Spot } from '../state/store';
import type { Editable } from '../state/use-document';
import { additions } from './add-task';
import { useFlowEditing } from './flow-editing';
import { FlowPanel } from './flow-panel';
import { TaskCanvas } from './task-canvas';
import { TaskPanel } from './task-panel';
import type { TaskBox } from './tasks';

interface FlowEditorProps {
  name: string;
  /** The object of the tab. */
  top: ObjectId;
  document: Editable<'workflow' | 'worklet'>;
  inner: string[];
  path: string[];
  problems: PlacedProblem[];
  spot?: Spot;
  run?: RunSummary;
  onEnter(worklet: TaskBox): void;
  onLeave?(): void;
}

const isNamed = ({ instance }: TaskBox, name = ''): boolean =>
  sameName(instance.name, name) || (name !== '' && sameName(instance.definition, name));

export function FlowEditor({
  name,
  top,
  document,
  inner,
  path,
  problems,
  spot,
  run,
  onEnter,
  onLeave,
}: FlowEditorProps): ReactNode {
  const bench = useBench();
  const editing = useFlowEditing(document, inner);
  const [selected, setSelected] = useState<{ name?: string; tab?: string }>({});
  useEffect(() => setSelected({ name: spot?.instance }), [spot]);
  if (!editing) return null;

  const { id, flow, tasks, edit } = editing;
  const task =
    tasks.find(({ instance }) => instance.name === selected.name) ?? tasks.find((each) => isNamed(each, selected.name));
  const problemsOf = (box: TaskBox) => problems.filter((problem) => isNamed(box, spotOf(problem)?.instance));
  const runOf = ({ instance }: TaskBox) =>
    run?.tasks.find((each) => each.path.join('\n') === [...path, instance.name].join('\n'));
  const deselect = (): void => setSelected({});
  const adding = (after?: TaskBox) =>
    additions(bench, editing, after?.instance.name, (added) => setSelected({ name: added }));

  function remove({ instance, type }: TaskBox): void {
    if (type === 'start') return;
    edit((draft, places) => {
      removeTask(draft, instance.name);
      delete places[instance.name];
    });
    deselect();
  }

  function rename({ instance }: TaskBox, to: string): void {
    const from = instance.name;
    const worklet = instance.kind === 'worklet' && soleDefinition(flow, instance)?.name;
    edit((draft, places) => {
      renameTask(draft, from, to);
      for (const key of Object.keys(places).filter((each) => each === from || each.startsWith(`${from}.`))) {
        places[to + key.slice(from.length)] = places[key];
        delete places[key];
      }
    });
    carrySaved(bench, { id, inner, part: 'box', from, to });
    if (worklet) carrySaved(bench, { id, inner, part: 'worklet', from: worklet, to });
    setSelected((now) => (now.name === from ? { ...now, name: to } : now));
  }

  function link(from: string, to: string): void {
    const notice = linkFault(flow, from, to);
    if (notice) bench.setState({ notice });
    else edit((draft) => draft.links.push({ from, to, condition: '' }));
  }

  function showTaskMenu(box: TaskBox, at: { x: number; y: number }): void {
    const from = [...path, box.instance.name].join('.');
    const own = [
      ...(top.kind === 'workflow'
        ? [{ title: 'Run from this task…', act: () => showRunDialog(bench, { ...requestFor(top), from }) }]
        : []),
      ...(box.type === 'start' ? [] : [{ title: 'Delete', hint: 'Delete', act: () => remove(box) }]),
    ];
    const next = adding(box).map((group) => group.map((item) => ({ ...item, title: `Then: ${item.title}` })));
    showMenu(bench, { label: box.instance.name, at, groups: [own, ...next] });
  }

  const overview = (
    <>
      <FlowPanel {...{ editing, run }} />
      <ProblemLines problems={problems.filter((problem) => !spotOf(problem))} />
    </>
  );
  const selection = task && {
    title: task.instance.name,
    content: (
      <TaskPanel
        key={task.instance.name}
        {...{ task, editing }}
        address={top.kind === 'workflow' ? [top.name, ...path, task.instance.name].join('/') : task.instance.name}
        run={runOf(task)}
        problems={problemsOf(task)}
        tab={selected.tab}
        onTab={(tab) => setSelected({ ...selected, tab })}
        onRename={(to) => rename(task, to)}
        onOpen={() => onEnter(task)}
      />
    ),
  };
  return (
    <WithPanel {...{ name, overview, selection }} width={460} startsOpen onClose={deselect}>
      {(overviewButton) => (
        <TaskCanvas
          {...{ name, editing }}
          focus={task?.instance.name}
          onPaneClick={deselect}
          onLink={link}
          onSelectLink={(to) => setSelected({ name: to, tab: 'Links' })}
          stateOf={(each) => ({
            status: runOf(each)?.status,
            problems: problemsOf(each),
            selected: each === task,
            onSelect: () =>
              setSelected({ name: each.instance.name, tab: each.type === task?.type ? selected.tab : undefined }),
            onOpen: () => each.type === 'worklet' && each.definition && onEnter(each),
            onDelete: () => remove(each),
            onMenu: (at) => showTaskMenu(each, at),
          })}
          tools={
            <>
              <button
                type="button"
                className="add-task"
                aria-label="Add a task"
                onClick={({ currentTarget }) =>
                  showMenu(bench, {
                    label: 'Add a task',
                    at: below(currentTarget),
                    groups: adding(task ?? (tasks.length === 1 ? tasks[0] : undefined)),
                  })
                }
              >
                <Plus size={14} /> Add a task
              </button>
              <IconButton
                icon={Trash2}
                label="Delete the task"
                disabled={!task || task.type === 'start'}
                onClick={() => task && remove(task)}
              />
              <IconButton
                icon={Network}
                label="Arrange the tasks"
                onClick={() => edit((_, places) => flow.instances.map((instance) => delete places[instance.name]))}
              />
              {overviewButton}
              {onLeave && <IconButton icon={ArrowLeft} label="Leave this worklet" onClick={onLeave} />}
            </>
          }
        />
      )}
    </WithPanel>
  );
}
