import { PortsideError } from '../../engine/model/error';
import type { Doubt } from '../../engine/wizards/file/reading';
import type { LoadRequest } from '../../engine/wizards/load/design-load';
import { kinds } from '../navigator/kinds';
import { Dialog } from '../parts/dialog';
import { requestFor, startRun } from '../shell/start-run';
import { saved } from '../state/documents';
import { changeObjects, editSettings } from '../state/edits';
import { ownSlot } from '../state/slot';
import type { Bench } from '../state/store';
import { openObject } from '../state/tabs';
import type { LoadAnswers } from './load-form';

function refuseDoubts([doubt]: Doubt[]): void {
  if (doubt) throw new PortsideError('ambiguous-file', doubt.message);
}

/** Makes a load's objects as one step, opens its mapping, and offers to run it. */
export async function makeLoad(
  bench: Bench,
  answers: LoadAnswers,
  columns: string[],
  place: Pick<LoadRequest, 'from' | 'folder'>,
): Promise<void> {
  const { kind, table, untracked } = answers;
  const key = answers.key.filter((name) => columns.includes(name));
  const history = { tracked: columns.filter((name) => !untracked.includes(name)), closeAbsent: answers.closeAbsent };
  const request = {
    ...place,
    kind,
    table,
    key,
    connection: answers.connection,
    ...(kind === 'scd2' ? history : { truncate: kind === 'load' && answers.truncate }),
  };
  await saved(bench);
  const { objects, connection, doubts, notes, file, isNewTable } = await bench.host.designLoad(ownSlot(), request);
  refuseDoubts(doubts);
  if (connection) editSettings(bench, ({ connections }) => connections.push(connection));
  await changeObjects(
    bench,
    objects.map(({ id, object }) => ({ id, content: { object, layout: {} } })),
  );
  const ids = objects.map(({ id }) => id);
  const workflow = ids[ids.length - 1];
  openObject(bench, ids.find((id) => id.kind === 'mapping') ?? workflow);
  bench.setState({
    dialog: (
      <Dialog title={`Made ${workflow.name}`} actions={{ 'Run it now': () => startRun(bench, requestFor(workflow)) }}>
        <p>{ids.map((id) => `${kinds[id.kind].label} ${id.name}`).join('\n')}</p>
        {isNewTable && <p>The first run creates the table {table}.</p>}
        {file && <p>Each run reads {file} as it is then, so put later versions there.</p>}
        {notes.length > 0 && <p className="warning">{notes.join('\n')}</p>}
      </Dialog>
    ),
  });
}
