import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { PlacedProblem } from '../../engine/host/find-problems';
import { formatCount } from '../../engine/model/counted';
import { ChoiceList } from '../parts/choice-list';
import { IconButton } from '../parts/icon-button';
import { matches, SearchBox } from '../parts/search-box';
import { useBench, useBenchState } from '../state/context';
import type { Spot } from '../state/store';
import { openObject } from '../state/tabs';
import { ProblemMark } from './problem-mark';

const MOST_LISTED = 500;

/** A problem of a session that is defined inside a workflow lies at that session's box. */
export function spotOf({ id, object, instance, port }: PlacedProblem): Spot | undefined {
  if (object.toUpperCase() !== id.name.toUpperCase()) return { instance: object };
  return instance ? { instance, port } : undefined;
}

export function ProblemsPanel(): ReactNode {
  const bench = useBench();
  const problems = useBenchState((state) => state.problems);
  const [search, setSearch] = useState('');
  const [index, setIndex] = useState(-1);
  const found = (problems ?? [])
    .filter(({ object, code, message, severity }) => matches(`${object} ${code} ${message} ${severity}`, search))
    .sort((a, b) => a.severity.localeCompare(b.severity));
  const nothing = problems?.length ? 'No problem matches the filter.' : 'No problems in this workspace.';
  return (
    <section className="column" aria-label="Problems">
      <header className="bar">
        <h2>Problems</h2>
        <span className="count">{formatCount(found.length)}</span>
        <small className="clip">
          {found.length > MOST_LISTED && `The first ${MOST_LISTED} are listed. Filter to see others.`}
        </small>
        <SearchBox label="Filter problems" value={search} onText={setSearch} />
        <IconButton icon={X} label="Close the problems" onClick={() => bench.setState({ showsProblems: false })} />
      </header>
      {found.length === 0 ? (
        <p className="note">{problems ? nothing : 'Checking…'}</p>
      ) : (
        <ChoiceList
          label="Problems"
          className="problems"
          items={found.slice(0, MOST_LISTED)}
          index={index}
          onMove={setIndex}
          onChoose={(problem) => openObject(bench, problem.id, spotOf(problem))}
        >
          {(problem) => (
            <>
              <ProblemMark problems={[problem]} />
              <span>
                <b>{problem.object}</b> {problem.message}
              </span>
              <small>{problem.code}</small>
            </>
          )}
        </ChoiceList>
      )}
    </section>
  );
}
