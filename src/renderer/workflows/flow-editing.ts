import { useMemo } from 'react';
import { referencesIn } from '../../engine/editing/references';
import type { Scope } from '../../engine/expression/contract';
import type { Layout } from '../../engine/model/layout';
import { byName, type ObjectId, sameName } from '../../engine/model/repository';
import type { Worklet } from '../../engine/model/workflow';
import { flowScope, taskVariablesOf } from '../../engine/validation/flow-scope';
import { planFlow } from '../../engine/validation/plan-flow';
import { memoryRepository } from '../../engine/workspace/memory-repository';
import { userFunctionWords, type Word } from '../code/words';
import { useBench, useBenchState } from '../state/context';
import { findReferenced } from '../state/find-referenced';
import type { Editable } from '../state/use-document';
import { loadedValue, useLoad } from '../state/use-load';
import { type TaskBox, taskBoxes } from './tasks';

/** One canvas of a workflow or worklet: its own, or that of a worklet which is defined inside it. */
export interface FlowEditing {
  /** The object whose file holds it. */
  id: ObjectId<'workflow' | 'worklet'>;
  /** The worklets in that file that lead to it. */
  inner: string[];
  flow: Worklet;
  tasks: TaskBox[];
  /** By the names of its boxes. */
  places: Layout;
  scope: Scope;
  words: Word[];
  edit(recipe: (flow: Worklet, places: Layout) => unknown): void;
}

const flowAt = (outer: Worklet, inner: string[]): Worklet =>
  inner.reduce((flow, name) => byName(flow.worklets, name) ?? flow, outer);

/** In the file, the boxes of an inner worklet have its name before theirs. */
const placesUnder = (layout: Layout, prefix: string): Layout =>
  Object.fromEntries(
    Object.entries(layout).flatMap(([key, place]) =>
      key.startsWith(prefix) ? [[key.slice(prefix.length), place]] : [],
    ),
  );

/** Undefined until the reusable tasks have been read. `inner` names the worklets that lead to the canvas. */
export function useFlowEditing(
  { id, object, layout, edit }: Editable<'workflow' | 'worklet'>,
  inner: string[],
): FlowEditing | undefined {
  const bench = useBench();
  const revision = useBenchState((state) => state.revision);
  const { objects } = useBenchState(({ catalogue }) => catalogue);
  const flow = flowAt(object, inner);
  const prefix = inner.map((name) => `${name}.`).join('');
  const wanted = [
    ...referencesIn({ ...id, kind: 'worklet' }, flow).filter(({ kind }) =>
      ['task', 'session', 'worklet'].includes(kind),
    ),
    ...objects.filter(({ kind, folder }) => kind === 'function' && sameName(folder, id.folder)),
  ].map(({ folder, kind, name }) => ({ folder, kind, name }));
  const reusable = loadedValue(
    useLoad(async () => {
      const found = await Promise.all(wanted.map((each) => findReferenced(bench, each)));
      return memoryRepository(found.flatMap((each) => each ?? []));
    }, [JSON.stringify(wanted), revision]),
  );

  return useMemo(() => {
    if (!reusable) return undefined;
    const plan = planFlow(reusable, id.folder, flow);
    return {
      id,
      inner,
      flow,
      tasks: taskBoxes(flow, id.folder, reusable),
      places: placesUnder(layout, prefix),
      scope: flowScope(plan),
      words: [
        ...plan.steps.flatMap((step) =>
          Object.entries(taskVariablesOf(step)).map(([name, detail]) => ({
            text: `$${step.name}.${name}`,
            group: step.name,
            detail,
          })),
        ),
        ...flow.variables.map(({ name, type }) => ({ text: name, group: 'Variables', detail: type })),
        ...userFunctionWords(plan.functions),
      ],
      edit: (recipe) =>
        edit((draft, whole) => {
          const places = placesUnder(whole, prefix);
          const before = Object.keys(places);
          recipe(flowAt(draft, inner), places);
          for (const name of before) if (!Object.hasOwn(places, name)) delete whole[prefix + name];
          for (const [name, place] of Object.entries(places)) whole[prefix + name] = place;
        }),
    };
  }, [id, flow, layout, edit, prefix, reusable]);
}
