import type { ReactNode } from 'react';
import { counted } from '../../engine/model/counted';
import type { RunSummary, SessionRun } from '../../engine/model/run-summary';
import { Value } from '../grid/value';
import { ObjectLink } from '../parts/object-link';
import { Scroller } from '../parts/scroller';
import { useBenchState } from '../state/context';
import { Count, WRITTEN, WrittenHeadings } from './task-table';

const Numeric = ({ names }: { names: string[] }): ReactNode =>
  names.map((name) => (
    <th key={name} className="numeric">
      {name}
    </th>
  ));

function Table({ head, rows }: { head: ReactNode; rows: ReactNode[] }): ReactNode {
  if (rows.length === 0) return null;
  return (
    <table className="table">
      <thead>
        <tr>{head}</tr>
      </thead>
      <tbody>{rows}</tbody>
    </table>
  );
}

/** Where a session's rows came from and went, with live counts while it runs. */
export function LoadSummary({ run, session }: { run: RunSummary; session: SessionRun }): ReactNode {
  const root = useBenchState(({ catalogue }) => catalogue.root);
  const shortPath = (path: string): string =>
    path.startsWith(root) && /^[\\/]/.test(path.slice(root.length)) ? path.slice(root.length + 1) : path;
  const instance = (name: string): ReactNode => (
    <td>
      <ObjectLink id={{ folder: run.folder, kind: 'mapping', name: session.mapping }} spot={{ instance: name }}>
        {name}
      </ObjectLink>
    </td>
  );
  const parameters = run.parameters.filter(({ path }) => path.every((step, index) => step === session.path[index]));
  return (
    <Scroller label="Load summary" className="summary">
      {session.commit?.map(({ location, state, staged }) => (
        <p key={location} className="warning">
          The run was cut off while it committed. {shortPath(location)}{' '}
          {state === 'done' ? 'was written.' : 'may or may not have been written.'}
          {state !== 'done' && staged && ` Its rows are kept in ${shortPath(staged)} until the session succeeds.`}
        </p>
      ))}
      {session.defaulted.length > 0 && (
        <p className="warning">
          {counted(session.defaulted.length, 'parameter')} had no value, and took the default of the type:{' '}
          {session.defaulted.join(', ')}.
        </p>
      )}
      <Table
        head={
          <>
            <th>Source</th>
            <Numeric names={['Read', 'Rejected']} />
          </>
        }
        rows={session.sources.map(({ name, read, rejected }) => (
          <tr key={name}>
            {instance(name)}
            <Count count={read} />
            <Count count={rejected} tone="rejected" />
          </tr>
        ))}
      />
      <Table
        head={
          <>
            <th>Target</th>
            <WrittenHeadings />
            <Numeric names={['Unmatched']} />
            <th>Table or file</th>
          </>
        }
        rows={session.targets.map((target) => (
          <tr key={target.name}>
            {instance(target.name)}
            {[...WRITTEN, 'unmatched' as const].map((outcome) => (
              <Count key={outcome} count={target[outcome]} tone={outcome} />
            ))}
            <td>{shortPath(target.location)}</td>
          </tr>
        ))}
      />
      <Table
        head={
          <>
            <th>Transformation</th>
            <Numeric names={['In', 'Out', 'Filtered', 'Rejected']} />
          </>
        }
        rows={session.transformations.map(({ name, input, output, filtered, rejected }) => (
          <tr key={name}>
            {instance(name)}
            <Count count={input} />
            <Count count={output} />
            <Count count={filtered} />
            <Count count={rejected} tone="rejected" />
          </tr>
        ))}
      />
      <Table
        head={
          <>
            <th>Altered in</th>
            <Numeric names={['Values']} />
            <th>Port</th>
            <th>Cause</th>
          </>
        }
        rows={session.altered.map(({ instance: name, port, code, count }) => (
          <tr key={`${name}.${port} ${code}`}>
            {instance(name)}
            <Count count={count} tone="altered" />
            <td>{port}</td>
            <td>{code}</td>
          </tr>
        ))}
      />
      <Table
        head={
          <>
            <th>Parameter</th>
            <th>Value</th>
            <th>From</th>
          </>
        }
        rows={parameters.map(({ path, name, value, origin }) => (
          <tr key={`${path} ${name}`}>
            <td>{name}</td>
            <td>
              <Value text={value && shortPath(value)} />
            </td>
            <td>{origin}</td>
          </tr>
        ))}
      />
    </Scroller>
  );
}
