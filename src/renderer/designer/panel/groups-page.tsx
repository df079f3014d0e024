import { Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DiagramNode } from '../../../engine/editing/diagram';
import { addGroup, type Grouped, groupsOf, removeGroup, renameGroup } from '../../../engine/editing/edit-groups';
import type { TransformationOf } from '../../../engine/model/transformation';
import { CheckedInput } from '../../form/inputs';
import { Code } from '../../parts/code';
import { IconButton } from '../../parts/icon-button';
import { faultOf } from '../editing';
import { ExpressionField } from './expression-field';
import { useBox } from './use-box';

/** A Router's groups with their conditions, or a Union's input groups. */
export function GroupsPage({ node, transformation }: { node: DiagramNode; transformation: Grouped }): ReactNode {
  const { change, step } = useBox(node);
  const isOwn = !node.instance;
  const setCondition = (index: number, condition: string): unknown =>
    change((old: TransformationOf<'router'>) => ({
      ...old,
      groups: old.groups.with(index, { ...old.groups[index], condition }),
    }));
  const groups = groupsOf(transformation);
  if (transformation.type === 'union' && !groups.length)
    return <p className="note">Drag ports onto the box, or add one under Ports. It then has two input groups.</p>;

  function feedersOf(group: string): string {
    const feeds = [...(step?.feeds ?? [])].filter(([port]) => port.group === group);
    const names = new Set(feeds.map(([, feed]) => feed.step.node.name));
    return names.size ? `From ${[...names].join(', ')}.` : 'Nothing is linked to it yet.';
  }

  return (
    <div className="groups">
      {groups.map(({ name }, index) => {
        const group = transformation.type === 'router' ? transformation.groups[index] : undefined;
        return (
          <div key={index}>
            <header>
              <div className="grow">
                <CheckedInput
                  label={`Name of group ${index + 1}`}
                  value={name}
                  disabled={!isOwn}
                  check={(text) => faultOf(() => renameGroup(transformation, name, text))}
                  onChange={(text) => change((old: Grouped) => renameGroup(old, name, text))}
                />
              </div>
              {isOwn && !group?.default && (
                <IconButton
                  icon={Trash2}
                  label={`Remove the group ${name}`}
                  onClick={() => change((old: Grouped) => removeGroup(old, name))}
                />
              )}
            </header>
            {!group && <small>{feedersOf(name)}</small>}
            {group?.default && <small>The rows that meet no condition.</small>}
            {group?.default === false &&
              (isOwn ? (
                <ExpressionField
                  node={node}
                  label={`Condition of ${name}`}
                  value={group.condition}
                  onChange={(text) => setCondition(index, text)}
                />
              ) : (
                <Code text={group.condition} />
              ))}
          </div>
        );
      })}
      {isOwn && (
        <button type="button" className="button" onClick={() => change(addGroup)}>
          <Plus size={14} /> Add a group
        </button>
      )}
    </div>
  );
}
