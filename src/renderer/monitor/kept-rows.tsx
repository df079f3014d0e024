import { type ReactNode, useState } from 'react';
import type { RecordId } from '../../engine/host/monitor-api';
import { counted, formatCount } from '../../engine/model/counted';
import type { Outcome } from '../../engine/model/run';
import type { SessionRun } from '../../engine/model/run-summary';
import type { RowGroup } from '../../engine/session/record/record-reader';
import { Empty } from '../parts/empty';
import { OutcomeLabel, outcomes } from './outcomes';
import { RowGrid } from './row-grid';

const MOST_STACKED = 8;

interface KeptRowsProps {
  record: RecordId;
  session: SessionRun;
  groups: RowGroup[];
}

/** Says so where a run changed more rows than it kept. */
function KeptPart({
  session,
  group: { instance, outcome, count },
}: {
  session: SessionRun;
  group: RowGroup;
}): ReactNode {
  const all = outcome === 'altered' ? 0 : (session.targets.find(({ name }) => name === instance)?.[outcome] ?? 0);
  return all > count && <small className="warning">of {formatCount(all)}, only the first are kept:</small>;
}

/** The first rows of every outcome, one grid under another. */
export function Overview({ record, session, groups }: KeptRowsProps): ReactNode {
  if (groups.length === 0) {
    const isDone = session.status === 'succeeded';
    return (
      <Empty title={isDone ? 'No rows to show' : 'No row was written'}>
        {isDone
          ? 'No row of a table was changed, and none was rejected. The load summary shows where the rows went.'
          : 'The session log tells how far it came.'}
      </Empty>
    );
  }
  const ordered = groups.toSorted((a, b) => outcomes.indexOf(a.outcome) - outcomes.indexOf(b.outcome));
  return (
    <div className="scroll">
      {ordered.slice(0, MOST_STACKED).map((group) => (
        <RowGrid
          key={`${group.outcome} ${group.instance}`}
          {...{ record, group }}
          mostRows={groups.length === 1 ? undefined : 6}
          heading={
            <>
              <h3>
                <OutcomeLabel outcome={group.outcome} />
              </h3>
              {group.instance}
              <KeptPart {...{ session, group }} />
            </>
          }
        />
      ))}
      {groups.length > MOST_STACKED && (
        <p className="note">The tabs above hold {counted(groups.length - MOST_STACKED, 'more grid')}.</p>
      )}
    </div>
  );
}

/** All the kept rows of one outcome, an instance at a time. */
export function OutcomeRows({ record, session, groups, outcome }: KeptRowsProps & { outcome: Outcome }): ReactNode {
  const [instance, setInstance] = useState<string>();
  const own = groups.filter((group) => group.outcome === outcome);
  const group = own.find((each) => each.instance === instance) ?? own.at(0);
  if (!group) return <Empty title={`No ${outcome} rows`}>The load summary shows where this session's rows went.</Empty>;
  const heading = (
    <>
      {own.length === 1 ? (
        <h3>{group.instance}</h3>
      ) : (
        <select aria-label="Instance" value={group.instance} onChange={({ target }) => setInstance(target.value)}>
          {own.map((each) => (
            <option key={each.instance} value={each.instance}>
              {each.instance} ({formatCount(each.count)})
            </option>
          ))}
        </select>
      )}
      <KeptPart {...{ session, group }} />
    </>
  );
  return <RowGrid key={group.instance} {...{ record, group, heading }} />;
}
