import { counted } from '../../engine/model/counted';
import type { ObjectId } from '../../engine/model/repository';
import { kinds } from '../navigator/kinds';
import { Dialog } from '../parts/dialog';
import { groupBy } from '../parts/group-by';
import { saveBytes } from '../platform/files';
import { saved } from '../state/documents';
import { whileBusy } from '../state/notices';
import type { Bench } from '../state/store';
import { WhatWillRun } from './what-will-run';

/** Writes an object with all that it needs, or else the whole workspace, as PowerCenter XML. */
export async function exportObjects(bench: Bench, id?: ObjectId): Promise<void> {
  const name = `${(id ?? bench.getState().catalogue).name}.xml`;
  await saved(bench);
  const { bytes, objects, warnings } = await whileBusy(bench, `Exporting ${name}`, () =>
    bench.host.exportXml(id ? [id] : []),
  );
  saveBytes(name, bytes, 'application/xml');
  const counts = [...groupBy(objects, ({ kind }) => kind)].map(([kind, own]) =>
    counted(own.length, kinds[kind].label.toLowerCase()),
  );
  bench.setState({
    dialog: (
      <Dialog title={`Exported ${name}`}>
        <p>It holds {counts.join(', ')}.</p>
        {warnings.length > 0 && <h3>Before PowerCenter imports it</h3>}
        {warnings.map((warning) => (
          <p key={warning} className="warning">
            {warning}
          </p>
        ))}
        <WhatWillRun objects={objects} />
      </Dialog>
    ),
  });
}
