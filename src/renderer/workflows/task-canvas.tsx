import {
  EdgeLabelRenderer,
  type EdgeProps,
  Handle,
  type Node,
  type NodeProps,
  type OnConnectEnd,
  Position,
} from '@xyflow/react';
import { type ReactNode, useId, useMemo, useRef, useState } from 'react';
import type { Layout } from '../../engine/model/layout';
import type { Problem } from '../../engine/model/problem';
import type { Status } from '../../engine/model/run';
import { Canvas } from '../canvas/canvas';
import { classes } from '../parts/classes';
import { sentence } from '../parts/fields';
import { StatusIcon } from '../parts/status';
import { ProblemMark } from '../problems/problem-mark';
import { arrangeTasks, TASK_HEIGHT, type TaskEdge, withPlaces } from './arrange-tasks';
import type { FlowEditing } from './flow-editing';
import { type TaskBox, taskIcons } from './tasks';

interface TaskState {
  status?: Status;
  problems: Problem[];
  selected: boolean;
  onSelect(): void;
  onOpen(): void;
  onDelete(): void;
  onMenu(at: { x: number; y: number }): void;
}

type TaskNode = Node<{ task: TaskBox; state: TaskState }>;

function TaskNodeBox({ data: { task, state } }: NodeProps<TaskNode>): ReactNode {
  const { name, enabled } = task.instance;
  const status = enabled ? state.status : 'disabled';
  const Icon = taskIcons[task.type];
  return (
    <>
      <div className={classes('box task', state.selected && 'selected')}>
        <button
          type="button"
          className="box-title"
          style={{ height: TASK_HEIGHT }}
          title={name}
          onClick={state.onSelect}
          onDoubleClick={state.onOpen}
          onKeyDown={({ key }) => (key === 'Delete' || key === 'Backspace') && state.onDelete()}
          onContextMenu={(event) => {
            event.preventDefault();
            state.onMenu({ x: event.clientX, y: event.clientY });
          }}
        >
          <Icon size={19} />
          <span>
            <strong>{name}</strong>
            <small>{task.definition ? sentence(task.type) : 'Definition missing'}</small>
          </span>
          <ProblemMark problems={state.problems} />
          {status && <StatusIcon status={status} size={16} />}
        </button>
      </div>
      <Handle type="target" position={Position.Left} isConnectable={false} />
      <Handle type="source" position={Position.Right} className="link-grip" title="Drag to another task to link them" />
    </>
  );
}

/** A long name such as `$s_load.SrcSuccessRows` may wrap between its words. */
const withBreaks = (condition: string): string => condition.replace(/(?<=[._])|(?<=[a-z])(?=[A-Z])/g, '\u200b');

function TaskLink({ data, markerEnd }: EdgeProps<TaskEdge>): ReactNode {
  const { path, isDownward, condition, middle } = data as NonNullable<TaskEdge['data']>;
  return (
    <>
      <g transform={isDownward ? 'matrix(0 1 1 0 0 0)' : undefined}>
        <path className="wire task-link" d={path} markerEnd={markerEnd} />
        <path className="link-reach" d={path} />
      </g>
      {condition && (
        <EdgeLabelRenderer>
          <code
            className={classes('link-condition', isDownward && 'one-line')}
            title={condition}
            style={{ left: middle.x, top: middle.y }}
          >
            {withBreaks(condition)}
          </code>
        </EdgeLabelRenderer>
      )}
    </>
  );
}

const nodeTypes = { task: TaskNodeBox };
const edgeTypes = { link: TaskLink };

interface TaskCanvasProps {
  name: string;
  editing: FlowEditing;
  focus?: string;
  tools: ReactNode;
  stateOf(task: TaskBox): TaskState;
  onPaneClick(): void;
  onLink(from: string, to: string): void;
  /** Gets the task that the link leads to. */
  onSelectLink(to: string): void;
}

export function TaskCanvas({ name, editing, stateOf, onLink, onSelectLink, ...rest }: TaskCanvasProps): ReactNode {
  const { flow, tasks, places, edit } = editing;
  // Arrowheads are found by an id, and those of a hidden tab are hidden with it.
  const id = useId();
  const shape = useRef('');
  const [dragged, setDragged] = useState<Layout>({});
  const arranged = useMemo(() => arrangeTasks(flow), [flow.instances, flow.links]);
  const { boxes, edges } = withPlaces(arranged, { ...places, ...dragged });
  // The view starts afresh when the tasks have arranged themselves anew, and not when the user moves one.
  if (Object.keys(places).length === 0) shape.current = JSON.stringify(arranged.boxes.map(({ position }) => position));
  const nodes = boxes.map((box, index) => ({
    ...box,
    measured: { width: box.width, height: box.height },
    data: { task: tasks[index], state: stateOf(tasks[index]) },
  }));

  /** Every box is pinned with the one that moved, so that none jumps at the next edit. */
  function pin(): void {
    edit((_, draft) => {
      for (const { id, position } of boxes) draft[id] = { x: Math.round(position.x), y: Math.round(position.y) };
    });
    setDragged({});
  }
  const onConnectEnd: OnConnectEnd = (event, { fromNode }) => {
    const { clientX, clientY } = 'changedTouches' in event ? event.changedTouches[0] : event;
    const to = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>('.react-flow__node')?.dataset.id;
    if (fromNode && to && to !== fromNode.id) onLink(fromNode.id, to);
  };
  return (
    <Canvas
      label={`the tasks of ${name}`}
      {...{ nodes, edges, nodeTypes, edgeTypes, onConnectEnd }}
      id={id}
      arrangement={shape.current}
      nodesDraggable
      nodesConnectable
      connectOnClick={false}
      onNodeDrag={(_, { id, position }) => setDragged({ [id]: position })}
      onNodeDragStop={pin}
      onEdgeClick={(_, { target }) => onSelectLink(target)}
      {...rest}
    />
  );
}
