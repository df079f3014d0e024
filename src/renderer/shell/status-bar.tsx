import { CircleAlert, Folder, SunMoon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../engine/model/counted';
import { kinds } from '../navigator/kinds';
import { classes } from '../parts/classes';
import { IconButton } from '../parts/icon-button';
import { StatusIcon } from '../parts/status';
import { useBench, useBenchState } from '../state/context';
import { showRun } from '../state/runs';
import { showsObjects } from '../state/tabs';
import { commands } from './commands';
import { keysText } from './keys';

function ProblemCounts(): ReactNode {
  const bench = useBench();
  const problems = useBenchState((state) => state.problems);
  const isChecking = useBenchState((state) => state.isChecking);
  const errors = problems?.filter(({ severity }) => severity === 'error').length ?? 0;
  const warnings = (problems?.length ?? 0) - errors;
  const { title, keys, act } = commands.problems;
  return (
    <button type="button" title={`${title} (${keysText(keys)})`} onClick={() => act(bench)}>
      {isChecking && <StatusIcon status="running" size={13} />}
      {problems ? (
        <>
          <CircleAlert size={13} className={classes(errors > 0 && 'error')} /> {counted(errors, 'error')}
          <TriangleAlert size={13} className={classes(warnings > 0 && 'warning')} /> {counted(warnings, 'warning')}
        </>
      ) : isChecking ? (
        'Checking…'
      ) : (
        'Not checked'
      )}
    </button>
  );
}

export function StatusBar(): ReactNode {
  const bench = useBench();
  const { name, root } = useBenchState(({ catalogue }) => catalogue);
  const busy = useBenchState((state) => state.busy);
  const latest = useBenchState(({ history }) => history.at(0));
  const place = useBenchState(({ tool, active }) => showsObjects(tool) && active && kinds[active.kind].place);
  return (
    <footer className="status-bar">
      <span title={root}>
        <Folder size={13} /> {name}
      </span>
      <ProblemCounts />
      <output>
        {busy && (
          <>
            <StatusIcon status="running" size={13} /> {busy}…
          </>
        )}
      </output>
      {place && <span>{place}</span>}
      {latest && (
        <button type="button" title="Show it in the Monitor" onClick={() => showRun(bench, latest.runId)}>
          <StatusIcon status={latest.status} size={13} /> {latest.dryRun ? 'Dry run' : 'Run'} {latest.runId}:{' '}
          {latest.name}
        </button>
      )}
      <IconButton icon={SunMoon} label={commands.theme.title} onClick={() => commands.theme.act(bench)} />
    </footer>
  );
}
