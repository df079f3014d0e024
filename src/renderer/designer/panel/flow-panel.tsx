import { ArrowDown, ArrowUp } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { isMapplet } from '../../../engine/editing/diagram';
import { freeName } from '../../../engine/editing/names';
import { renameVariable } from '../../../engine/editing/rename';
import { type MappingVariable, mappingSchema, mappingVariableSchema } from '../../../engine/model/mapping';
import { loadGroups } from '../../../engine/session/load-groups';
import { schemaColumns } from '../../form/editable-column';
import { EditableGrid } from '../../form/editable-grid';
import { PropertyForm } from '../../form/property-form';
import { IconButton } from '../../parts/icon-button';
import { ProblemLines } from '../../problems/problem-lines';
import { useBench } from '../../state/context';
import { carrySaved, followEdit } from '../../state/edits';
import { faultOf, useEditing } from '../editing';
import { variableFollowers } from '../followers';
import { datatypeColumns } from './datatype-columns';

const KINDS = { parameter: 'Parameter', max: 'Variable, Max', min: 'Variable, Min', count: 'Variable, Count' };

function Variables(): ReactNode {
  const bench = useBench();
  const { id, flow, apply } = useEditing();
  const { variables } = flow;
  const [current, setCurrent] = useState(0);
  const chosen = variables.at(current);
  const set = (change: Partial<MappingVariable>): unknown =>
    apply((old) => ({ ...old, variables: old.variables.with(current, { ...old.variables[current], ...change }) }));
  function rename(index: number, wanted: string): void {
    const from = variables[index].name;
    const to = apply((old) => renameVariable(old, from, wanted))?.variables[index].name;
    if (!to || to === from) return;
    carrySaved(bench, { id, part: 'variable', from, to });
    if (id.kind === 'mapping') followEdit(bench, variableFollowers(bench, { ...id, kind: id.kind }, from, to));
  }
  const [name, kind] = schemaColumns<MappingVariable>(mappingVariableSchema, {
    name: { check: (text, index) => faultOf(() => renameVariable(flow, variables[index].name, text)) },
    aggregation: { title: 'Kind', choices: KINDS },
  });
  return (
    <>
      <EditableGrid
        current={current}
        onCurrent={(index) => setCurrent(Math.max(0, index))}
        label="Parameters and variables"
        noun="parameter"
        rows={variables}
        columns={[name, kind, ...datatypeColumns<MappingVariable>()]}
        mostRows={12}
        newRow={() =>
          mappingVariableSchema.parse({ name: freeName('$$NewParameter', variables), type: 'string', precision: 50 })
        }
        onChange={(rows, edited) =>
          edited && edited.before.name !== edited.after.name
            ? rename(edited.index, edited.after.name)
            : apply((old) => ({ ...old, variables: rows }))
        }
      />
      {chosen && (
        <PropertyForm
          schema={mappingVariableSchema}
          value={chosen}
          only={['initial', 'isExpression', 'description']}
          hints={{
            initial: { label: `Initial value of ${chosen.name}`, placeholder: 'None: a run must give one' },
            isExpression: { label: 'IsExprVar: its text is part of the expression' },
            description: { label: `Description of ${chosen.name}` },
          }}
          onChange={(change) => set(change.initial === '' ? { initial: undefined } : change)}
        />
      )}
    </>
  );
}

/** Targets that share a source are loaded together, so it is their groups that have an order. */
function LoadPlan(): ReactNode {
  const { check, apply } = useEditing();
  const targets = check.steps.filter(({ node, feeds }) => node.kind === 'target' && feeds.size);
  const groups = loadGroups(check.graph, { targets }).map((group) => group.map(({ node }) => node.name));
  const swap = (index: number): unknown =>
    apply((old) => ({ ...old, loadOrder: groups.toSpliced(index, 2, groups[index + 1], groups[index]) }));
  return (
    <section aria-label="Target load plan">
      <h3 className="bar">Target load plan</h3>
      {groups.length === 0 && <p className="note">No target is linked yet.</p>}
      <ul className="panel-list">
        {groups.map((names, index) => (
          <li key={names[0]}>
            <span className="count">{index + 1}</span>
            <span className="grow">{names.join(', ')}</span>
            <IconButton
              icon={ArrowUp}
              label={`Load ${names[0]} earlier`}
              disabled={index === 0}
              onClick={() => swap(index - 1)}
            />
            <IconButton
              icon={ArrowDown}
              label={`Load ${names[0]} later`}
              disabled={index === groups.length - 1}
              onClick={() => swap(index)}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}

/** What belongs to a mapping or a mapplet as a whole. */
export function FlowPanel(): ReactNode {
  const { flow, check, apply } = useEditing();
  return (
    <>
      <ProblemLines problems={check.problems.filter(({ instance }) => !instance)} />
      <PropertyForm
        schema={mappingSchema}
        value={flow}
        only={['description']}
        onChange={(change) => apply((old) => ({ ...old, ...change }))}
      />
      <Variables />
      {!isMapplet(flow) && <LoadPlan />}
    </>
  );
}
