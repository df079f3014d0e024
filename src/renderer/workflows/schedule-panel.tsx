import { type ReactNode, useState } from 'react';
import type { ScheduleStatus } from '../../engine/host/schedules';
import { counted } from '../../engine/model/counted';
import { formatLocalTime } from '../../engine/model/local-time';
import type { ObjectId } from '../../engine/model/repository';
import { scheduleSchema } from '../../engine/model/schedule';
import type { Workflow } from '../../engine/model/workflow';
import { Select } from '../form/inputs';
import { FormRow } from '../form/property-form';
import { namesInFolder } from '../navigator/folders';
import { ObjectLink } from '../parts/object-link';
import { useBench, useBenchState } from '../state/context';
import { saved } from '../state/documents';
import { tellFailure } from '../state/notices';
import { useLoad } from '../state/use-load';
import { ScheduleForm } from './schedule-form';

function Status({ status, onSwitch }: { status: ScheduleStatus; onSwitch(on: boolean): void }): ReactNode {
  const { enabled, awaitsSwitch, description, next, missed, lastMissed, lastError } = status;
  return (
    <>
      <label className="inline">
        <input
          type="checkbox"
          role="switch"
          checked={enabled}
          aria-checked={enabled}
          onChange={() => onSwitch(!enabled)}
        />
        Run {description}
      </label>
      {awaitsSwitch && (
        <p className="warning">Its file says that it is on, but it runs here only once you switch it on.</p>
      )}
      {next && <p>Next run: {formatLocalTime(next)}</p>}
      {lastMissed && (
        <p className="warning">
          Missed {counted(missed, 'run')}, the last at {formatLocalTime(lastMissed)}.
        </p>
      )}
      {lastError && <p className="error">The last scheduled run failed: {lastError}</p>}
      <p className="muted">{enabled ? 'It runs while Portside is open.' : 'Switched off.'}</p>
    </>
  );
}

interface SchedulePanelProps {
  id: ObjectId<'workflow'>;
  workflow: Workflow;
  onChange(change: Partial<Workflow>): void;
}

export function SchedulePanel({ id, workflow, onChange }: SchedulePanelProps): ReactNode {
  const bench = useBench();
  const revision = useBenchState((state) => state.revision);
  const latestEnd = useBenchState(({ history }) => history[0]?.endTime);
  const { objects } = useBenchState(({ catalogue }) => catalogue);
  const [switches, setSwitches] = useState(0);
  const loading = useLoad(() => bench.host.schedule(id), [revision, latestEnd, switches]);
  const { scheduler, schedule = scheduleSchema.parse({ name: 'Scheduler' }) } = workflow;
  const reusable = Object.fromEntries(namesInFolder(objects, id.folder, 'schedule').map((name) => [name, name]));

  function onSwitch(scheduleEnabled: boolean): void {
    onChange({ scheduleEnabled });
    saved(bench)
      .then(() => bench.host.enableSchedule(id, scheduleEnabled))
      .then(() => setSwitches(switches + 1), tellFailure(bench));
  }
  return (
    <>
      <div className="block">
        {loading && 'error' in loading && <p className="error">{loading.error.message}</p>}
        {loading &&
          'value' in loading &&
          (loading.value ? (
            <Status status={loading.value} onSwitch={onSwitch} />
          ) : (
            <p className="muted">Runs on demand.</p>
          ))}
      </div>
      <FormRow label="Scheduler">
        <Select
          label="Scheduler"
          value={scheduler}
          options={{ '': 'Its own', ...reusable }}
          onChange={(name) => onChange({ scheduler: name })}
        />
      </FormRow>
      {scheduler ? (
        <p className="note">
          Edit it in <ObjectLink id={{ folder: id.folder, kind: 'schedule', name: scheduler }} />.
        </p>
      ) : (
        <ScheduleForm schedule={schedule} onChange={(part) => onChange({ schedule: { ...schedule, ...part } })} />
      )}
    </>
  );
}
