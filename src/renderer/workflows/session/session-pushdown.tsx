import { Cpu, Database } from 'lucide-react';
import type { ReactNode } from 'react';
import { sessionSchema } from '../../../engine/model/session';
import type { PushdownExplanation } from '../../../engine/pushdown/explain-pushdown';
import { asUsed } from '../../../engine/validation/plan-flow';
import { PropertyForm } from '../../form/property-form';
import { Section } from '../../form/section';
import { Code } from '../../parts/code';
import { Loaded } from '../../parts/loaded';
import { useBench, useBenchState } from '../../state/context';
import { useLoad } from '../../state/use-load';
import { effective, type SessionEditing } from './session-editing';

function verdict({ pushdown, isCluster }: PushdownExplanation, isAsked: boolean): string {
  if (isCluster && pushdown !== 'full')
    return 'A cluster runs only what is pushed in full, so this session cannot run.';
  const what = { full: 'the whole mapping', source: 'the part next to the sources', none: 'nothing' }[pushdown];
  if (!isAsked && !isCluster) return `The session runs in the engine. With Full, ${what} would run in the database.`;
  return `Going by the definitions, ${what} runs in the database. A run's log says what really did.`;
}

function Explanation({ found, isAsked }: { found: PushdownExplanation; isAsked: boolean }): ReactNode {
  return (
    <>
      <p className="note">{verdict(found, isAsked)}</p>
      <table className="table pushdown" aria-label="Where each instance runs">
        <thead>
          <tr>
            <th>Instance</th>
            <th>Runs in</th>
            <th>Why</th>
          </tr>
        </thead>
        <tbody>
          {found.nodes.map(({ name, pushed, reason }) => (
            <tr key={name}>
              <td>{name}</td>
              <td>
                <span className="inline">
                  {pushed ? <Database size={12} /> : <Cpu size={12} />} {pushed ? 'Database' : 'Engine'}
                </span>
              </td>
              <td>{reason}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {found.statements.length > 0 && (
        <Section title="SQL">
          <div className="block">
            <Code text={found.statements.map(({ purpose, sql }) => `-- ${purpose}\n${sql};`).join('\n\n')} />
          </div>
        </Section>
      )}
    </>
  );
}

/** The session's Pushdown Optimization, with which nodes it takes to the database, and why not the others. */
export function SessionPushdown({ editing }: { editing: SessionEditing }): ReactNode {
  const { host } = useBench();
  const revision = useBenchState((state) => state.revision);
  const { folder, use } = editing;
  const session = use ? asUsed(effective(editing), use) : editing.session;
  const loading = useLoad(() => host.explainPushdown(folder, session), [JSON.stringify(session), revision]);
  return (
    <>
      <PropertyForm
        schema={sessionSchema}
        value={editing.session}
        only={['pushdown']}
        overrides={use?.overrides}
        onReset={editing.resetOverride}
        onChange={editing.change}
      />
      <Loaded from={loading} failure="Its SQL cannot be planned">
        {(found) => (
          <Explanation found={found} isAsked={session.pushdown === 'source' || session.pushdown === 'full'} />
        )}
      </Loaded>
    </>
  );
}
