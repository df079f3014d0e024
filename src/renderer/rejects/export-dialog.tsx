import { type ReactNode, useState } from 'react';
import { counted } from '../../engine/model/counted';
import type { RejectQuery, RejectSetId, ReplayAnswers } from '../../engine/model/rejects';
import type { LoadFormat } from '../../engine/rejects/export-corrected';
import { FormDialog } from '../form/form-dialog';
import { Select } from '../form/inputs';
import { FormRow } from '../form/property-form';
import { Loaded } from '../parts/loaded';
import { saveBytes } from '../platform/files';
import { useBench } from '../state/context';
import type { Bench } from '../state/store';
import { loadedValue, useLoad } from '../state/use-load';
import { ReplayNotes } from './replay-notes';

const FORMATS = { sql: 'SQL statements', layout: "A file in the target's layout" };

function ExportDialog({ set, query, name }: { set: RejectSetId; query: RejectQuery; name: string }): ReactNode {
  const { host } = useBench();
  const [format, setFormat] = useState<LoadFormat>('sql');
  const [answers, setAnswers] = useState<ReplayAnswers>({});
  const request = JSON.stringify([format, answers]);
  const making = useLoad(
    async () => ({ request, ...(await host.exportCorrected({ set, query, ...answers }, format)) }),
    [request],
  );
  const made = loadedValue(making);
  return (
    <FormDialog
      title="Export for a server"
      action="Save"
      isWaiting={made?.request !== request}
      fault={made?.exported === 0 ? 'There is no row to export.' : undefined}
      onSubmit={() => made && saveBytes(`${name}.${format === 'sql' ? 'sql' : 'out'}`, made.bytes, 'text/plain')}
    >
      <FormRow label="Write">
        <Select label="Write" value={format} options={FORMATS} onChange={(value) => setFormat(value as LoadFormat)} />
      </FormRow>
      <Loaded from={making} failure="The rows cannot be exported">
        {({ exported, notes }) => (
          <>
            <p>
              {counted(exported, 'row')}, with their corrections. They stay open: dismiss them once the server has them.
            </p>
            <ReplayNotes {...{ notes, answers }} onAnswers={setAnswers} />
          </>
        )}
      </Loaded>
    </FormDialog>
  );
}

export const showExport = (bench: Bench, set: RejectSetId, query: RejectQuery, name: string): void =>
  bench.setState({ dialog: <ExportDialog {...{ set, query, name }} /> });
