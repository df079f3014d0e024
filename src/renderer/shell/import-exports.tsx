import type { ReactNode } from 'react';
import { describeError } from '../../engine/model/error';
import type { ImportResult } from '../../engine/powercenter/import-files';
import { kinds } from '../navigator/kinds';
import { Dialog } from '../parts/dialog';
import { groupBy } from '../parts/group-by';
import { chooseFiles } from '../platform/files';
import { saved } from '../state/documents';
import { whileBusy } from '../state/notices';
import { refresh } from '../state/refresh';
import type { Bench } from '../state/store';
import { openObject } from '../state/tabs';
import { WhatWillRun } from './what-will-run';

const STATUSES = { added: 'Added', replaced: 'Replaced', unchanged: 'Unchanged' };

const ImportReport = ({ names, result }: { names: string; result: ImportResult }): ReactNode => (
  <Dialog title={`Imported ${names}`}>
    <table className="table">
      <thead>
        <tr>
          <th>Objects</th>
          {Object.values(STATUSES).map((heading) => (
            <th key={heading} className="numeric">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {[...groupBy(result.objects, ({ kind }) => kind)].map(([kind, objects]) => (
          <tr key={kind}>
            <td>{kinds[kind].label}s</td>
            {Object.keys(STATUSES).map((wanted) => (
              <td key={wanted} className="numeric">
                {objects.filter(({ status }) => status === wanted).length || ''}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
    {result.connections.length > 0 && (
      <p>These connections are SQLite stand-ins until they are given a URL: {result.connections.join(', ')}.</p>
    )}
    <WhatWillRun objects={result.objects} />
    {result.warnings.length > 0 && <p className="warning">{result.warnings.join('\n')}</p>}
  </Dialog>
);

/** Imports all of the files or none, and says what came of it. */
export async function importExports(bench: Bench, files: File[], force = false): Promise<void> {
  if (files.length === 0) return;
  const names = files.length === 1 ? files[0].name : `${files.length} files`;
  let paths: string[] = [];
  try {
    const result = await whileBusy(bench, `Importing ${names}`, async () => {
      await saved(bench);
      paths = await Promise.all(files.map((file) => bench.platform.pathOf(file)));
      return bench.host.importExports(paths, { force });
    });
    await refresh(bench);
    const first = ['workflow', 'mapping']
      .flatMap((wanted) => result.objects.filter(({ kind }) => kind === wanted))
      .at(0);
    if (first) openObject(bench, first);
    const warnings = result.warnings.map((warning) => withNames(warning, paths, files));
    bench.setState({ dialog: <ImportReport names={names} result={{ ...result, warnings }} /> });
  } catch (thrown) {
    const { code, message } = describeError(thrown);
    const isEdited = code === 'edited';
    const overwrite = { 'Overwrite my changes': () => importExports(bench, files, true) };
    bench.setState({
      dialog: (
        <Dialog title={`${names} could not be imported`} actions={isEdited ? overwrite : {}}>
          <p>{withNames(message, paths, files)}</p>
        </Dialog>
      ),
    });
  }
}

/** The host may have read a copy, whose path means nothing to the user. */
const withNames = (text: string, paths: string[], files: File[]): string =>
  paths.reduce((result, path, index) => result.replaceAll(path, () => files[index].name), text);

export const chooseExports = async (bench: Bench): Promise<void> => importExports(bench, await chooseFiles('.xml'));
