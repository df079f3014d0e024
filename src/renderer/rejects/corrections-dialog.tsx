import { type ReactNode, useState } from 'react';
import { counted } from '../../engine/model/counted';
import type { RejectSetId } from '../../engine/model/rejects';
import type { CorrectionOptions } from '../../engine/rejects/corrections-in';
import { Select } from '../form/inputs';
import { Dialog } from '../parts/dialog';
import { Loaded } from '../parts/loaded';
import { chooseFiles } from '../platform/files';
import { useBench } from '../state/context';
import type { Bench } from '../state/store';
import { useLoad } from '../state/use-load';
import { CODE_PAGES, rejectsChanged } from './reject-actions';

const ORDERS = { '': 'Choose…', dmy: 'Day first', mdy: 'Month first' };

function CorrectionsDialog({ set, file }: { set: RejectSetId; file: File }): ReactNode {
  const bench = useBench();
  const [options, setOptions] = useState<CorrectionOptions>({});
  const taking = useLoad(async () => {
    const taken = await bench.host.takeCorrections(set, await bench.platform.pathOf(file), options);
    rejectsChanged(bench);
    return taken;
  }, [options]);
  const code = taking && 'error' in taking && taking.error.code;
  const choose = (name: keyof CorrectionOptions) => (value: string) =>
    setOptions({ ...options, [name]: value || undefined });
  return (
    <Dialog title={`Corrections from ${file.name}`}>
      <Loaded from={taking} failure="Nothing was taken">
        {({ rejects, cells, rewritten, replayed }) => (
          <>
            <p>
              {counted(rejects, 'reject')} changed, in {counted(cells, 'cell')}. Nothing is loaded until you replay
              them.
            </p>
            {rewritten > 0 && (
              <p className="muted">Left alone: {counted(rewritten, 'cell')} that the spreadsheet had only respelled.</p>
            )}
            {replayed > 0 && <p className="warning">Too late for {counted(replayed, 'reject')}, replayed since.</p>}
          </>
        )}
      </Loaded>
      {code === 'code-page' && (
        <Select
          label="Code page"
          value={options.codePage ?? 'UTF-8'}
          options={CODE_PAGES}
          onChange={choose('codePage')}
        />
      )}
      {code === 'date-order' && (
        <Select label="Order of day and month" value="" options={ORDERS} onChange={choose('dateOrder')} />
      )}
    </Dialog>
  );
}

export async function chooseCorrections(bench: Bench, set: RejectSetId): Promise<void> {
  const [file] = await chooseFiles('.csv,.txt');
  if (file) bench.setState({ dialog: <CorrectionsDialog {...{ set, file }} /> });
}
