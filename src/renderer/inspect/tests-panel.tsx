import { RotateCw, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { counted } from '../../engine/model/counted';
import { differs, type TestChange, type TestId, type TestResult } from '../../engine/model/mapping-test';
import { ChoiceList } from '../parts/choice-list';
import { Empty } from '../parts/empty';
import { IconButton } from '../parts/icon-button';
import { Loaded } from '../parts/loaded';
import { Scroller } from '../parts/scroller';
import { StatusIcon } from '../parts/status';
import { useBench, useBenchState } from '../state/context';
import { commit } from '../state/edits';
import { tellFailure, whileBusy } from '../state/notices';
import { ComparisonView } from './comparison-view';
import { Notes, Working } from './panel-parts';
import { useInspector } from './use-inspector';

function Results({ tests, saved, onRun }: { tests: TestResult[]; saved?: string; onRun(): void }): ReactNode {
  const bench = useBench();
  const [chosen, choose] = useState(saved);
  const failed = tests.filter(({ status }) => status !== 'passed');
  const test = tests.find(({ name }) => name === chosen) ?? failed[0] ?? tests[0];
  if (!test) return <Empty title="This mapping has no tests">Preview an instance, and save its rows as a test.</Empty>;
  const id = { folder: test.folder, name: test.name };
  const change = (planned: Promise<TestChange>): Promise<void> =>
    planned.then((made) => commit(bench, [], [made])).catch(tellFailure(bench));
  return (
    <>
      <header className="bar">
        <output className={failed.length ? 'error' : undefined}>
          {failed.length
            ? `${failed.length} of ${counted(tests.length, 'test')} failed`
            : `${counted(tests.length, 'test')} passed`}
        </output>
        <IconButton icon={RotateCw} label="Run the tests again" onClick={onRun} />
        <small className="clip">{test.file}</small>
        {test.comparisons.some(differs) && (
          <button
            type="button"
            className="button"
            title="Make this test expect what the mapping now gives"
            onClick={() => change(whileBusy(bench, 'Accepting the results', () => bench.host.planAcceptance(id)))}
          >
            Accept the new results
          </button>
        )}
        <IconButton icon={Trash2} label="Delete the test" onClick={() => change(bench.host.planTestRemoval(id))} />
      </header>
      <div className="beside grow">
        <ChoiceList
          label="Tests"
          items={tests}
          index={tests.indexOf(test)}
          onMove={(index) => choose(tests[index].name)}
        >
          {({ name, status }) => (
            <>
              <StatusIcon status={status === 'passed' ? 'succeeded' : 'failed'} />
              <span className="clip">{name}</span>
            </>
          )}
        </ChoiceList>
        <Scroller label="Result of the test">
          <Notes error={test.message} notes={[]} />
          {test.comparisons
            .toSorted((a, b) => Math.sign(b.differing) - Math.sign(a.differing))
            .map((comparison) => (
              <ComparisonView key={comparison.title} {...comparison} />
            ))}
        </Scroller>
      </div>
    </>
  );
}

/** A mapping's tests, run again after each edit. `saved` is the one that has just been made. */
export function TestsPanel({ mapping, saved }: { mapping: TestId; saved?: string }): ReactNode {
  const { host } = useBench();
  const revision = useBenchState((state) => state.revision);
  const [rounds, setRounds] = useState(0);
  const inspected = useInspector((slot) => host.runTests(slot, mapping), [mapping, revision, rounds]);
  return (
    <>
      <Working {...inspected} />
      <Loaded from={inspected.loading} failure="The tests did not run">
        {(tests) => <Results {...{ tests, saved }} onRun={() => setRounds(rounds + 1)} />}
      </Loaded>
    </>
  );
}
