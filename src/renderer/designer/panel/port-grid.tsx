import { type ReactNode, useCallback, useMemo, useState } from 'react';
import { carryDatatype, carryName } from '../../../engine/editing/carry-downstream';
import { isDerived } from '../../../engine/editing/derived-ports';
import type { DiagramNode } from '../../../engine/editing/diagram';
import { newPort, ownPorts, renamePort, setOwnPorts, setPort } from '../../../engine/editing/edit-ports';
import { checkName } from '../../../engine/editing/names';
import type { Port } from '../../../engine/model/port';
import type { Problem } from '../../../engine/model/problem';
import type { Transformation } from '../../../engine/model/transformation';
import type { EditableColumn } from '../../form/editable-column';
import { EditableGrid } from '../../form/editable-grid';
import { faultOf } from '../editing';
import { datatypeColumns } from './datatype-columns';
import { offerCarry } from './offer-carry';
import { computes, OWN_COLUMNS } from './port-columns';
import { PortDetails, takesExpression } from './port-details';
import { useBox } from './use-box';

interface PortGridProps {
  node: DiagramNode;
  transformation: Transformation;
  problems: Problem[];
  selected?: string;
  onPort(port: string): void;
}

/** The grid is as tall as its rows need, where the panel has the room. */
const [GRID_FRAME, GRID_ROW] = [74, 24];

const differences = (before: Port, after: Port): Partial<Port> =>
  Object.fromEntries(Object.entries(after).filter(([key, value]) => before[key as keyof Port] !== value));

/** The ports of one of the mapping's own transformations, and under them all else about the selected one. */
export function PortGrid({ node, transformation, problems, selected, onPort }: PortGridProps): ReactNode {
  const box = useBox(node);
  const { name: instance, type, ports } = transformation;
  const marks = JSON.stringify(problems.map(({ port, severity }) => [port, severity]));
  // The grid looks at its rows again when it is given a new list, which a new problem has to make it do.
  const rows = useMemo(() => ownPorts(transformation), [ports, marks]);
  const chosen = ports.find(({ name }) => name === selected);
  const shown = chosen && isDerived(transformation, chosen) ? chosen.field : selected;
  const index = rows.findIndex(({ name }) => name === shown);
  const severityOf = ({ name }: Port): string | undefined =>
    problems
      .filter(({ port }) => port === name)
      .map(({ severity }) => severity)
      .sort()[0];

  const [room, setRoom] = useState(0);
  const watchRoom = useCallback((element: HTMLDivElement) => {
    const observer = new ResizeObserver(() => setRoom(element.clientWidth));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  const nameWidth = Math.min(Math.max(110, room - 310), Math.max(110, ...rows.map(({ name }) => name.length * 8 + 14)));

  const columns: EditableColumn<Port>[] = [
    {
      title: 'Port',
      leastWidth: nameWidth,
      get: ({ name }) => name,
      set: (port, name: string) => ({ ...port, name }),
      check: (name, at) =>
        faultOf(() =>
          checkName(
            name,
            ports.filter((port) => port.name !== rows[at].name),
          ),
        ),
      severity: severityOf,
    },
    ...datatypeColumns<Port>(),
    ...(OWN_COLUMNS[type] ?? []),
  ];
  // The selected port's expression is shown below, so a narrow panel does without the column.
  const taken = columns.reduce((sum, { width = nameWidth }) => sum + width, 0);
  if (computes(type) && room - taken > 120) {
    columns.push({
      title: 'Expression',
      get: ({ expression }) => expression,
      set: (port, expression: string) => ({ ...port, expression }),
      // A cell holds one line, and would join the lines of a longer expression.
      isEditable: (port) => takesExpression(box, port) && !/[\r\n]/.test(port.expression),
      className: () => 'expression',
    });
  }

  function onEdit(before: Port, after: Port): void {
    if (after.name !== before.name) {
      const flow = box.rename((old) => renamePort(old, before.name, after.name));
      if (selected === before.name) onPort(after.name);
      if (flow) offerCarry(box, `the name ${after.name}`, carryName(flow, { instance, port: after.name }, before.name));
      return;
    }
    const change = differences(before, after);
    const flow = box.change((old) => setPort(old, before.name, change));
    if (flow && ['type', 'precision', 'scale'].some((key) => key in change))
      offerCarry(box, `the datatype of ${after.name}`, carryDatatype(flow, instance, after, before.type));
  }

  return (
    <>
      <div
        ref={watchRoom}
        className="port-grid"
        style={{ flexBasis: rows.length ? GRID_FRAME + rows.length * GRID_ROW : undefined }}
      >
        <EditableGrid
          label={type === 'union' ? 'Ports of every group' : type === 'router' ? 'Input ports' : 'Ports'}
          noun="port"
          {...{ rows, columns }}
          newRow={() => newPort(transformation)}
          current={index < 0 ? undefined : index}
          onCurrent={(at) => rows[at] && at !== index && onPort(rows[at].name)}
          onChange={(next, edited) =>
            edited ? onEdit(edited.before, edited.after) : box.change((old) => setOwnPorts(old, next))
          }
        />
      </div>
      {rows.length === 0 && <p className="note grow">Drag ports here from another box, or add one.</p>}
      {index >= 0 && <PortDetails key={index} node={node} port={rows[index]} problems={problems} />}
    </>
  );
}
