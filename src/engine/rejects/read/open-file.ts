import { closeSync, fstatSync, mkdirSync, openSync, readSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { CodePage } from '../../connectors/file/code-page';
import { unreadable } from '../../connectors/file/file-errors';
import { fileFormatSchema } from '../../model/definition';
import { digest } from '../../model/digest';
import { describeError, PortsideError } from '../../model/error';
import { type Extent, RecordWriter, type Shape } from '../../session/record/record-writer';
import { tryLock } from '../../state/locks';
import { writeFiles } from '../../workspace/write-files';
import { closeRejectFile, type FileRequest, filePaths, findRejectFile, type RejectFile } from '../reject-file';
import { withStore } from '../reject-store';
import type { Place } from '../workbench';
import { badRejects } from './bad-rejects';
import { ROW_START } from './bad-row';
import { COLUMN_HEADER, readErrorFile } from './error-file';
import { readErrorTables } from './error-tables';
import type { OutsideFile, OutsideReject } from './outside-reject';
import { proposeTarget } from './propose-target';
import { EVENT, LoggedReasons, logErrors } from './session-log';
import { firstOf, textLines } from './text-lines';

const SAMPLE_LINES = 100;
const FIRST_ROWS = 1000;
const PUBLISH_MS = 250;
const END_BYTES = 1 << 20;

export const codePageOf = (name: string, codePage = 'UTF-8'): CodePage =>
  new CodePage({ name, databaseType: 'Flat File', columns: [], format: fileFormatSchema.parse({ codePage }) });

/** Enough to know a file again, without reading all of a large one. */
function fingerprint(path: string): { head: Buffer; size: number; stamp: string } {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, 'r');
    const { size } = fstatSync(descriptor);
    const [head, tail] = [0, Math.max(0, size - END_BYTES)].map((position) => {
      const bytes = Buffer.alloc(END_BYTES);
      return bytes.subarray(0, readSync(descriptor as number, bytes, 0, END_BYTES, position));
    });
    return { head, size, stamp: digest(Buffer.concat([Buffer.from(`${size}`), head, tail])) };
  } catch (error) {
    throw unreadable(path, 'the file to open', error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

function readText(place: Place, request: FileRequest, progress: { position: number }): OutsideFile {
  const { path, target: wanted, log } = request;
  const name = basename(path);
  const codePage = codePageOf(name, request.codePage);
  const lines = (): Iterable<string> => textLines(path, codePage, Object.assign(progress, { position: 0 }));
  const sample = firstOf(lines(), SAMPLE_LINES);
  if (!ROW_START.test(sample[0] ?? '')) {
    if (sample.some((line) => COLUMN_HEADER.test(line))) return readErrorFile(place, name, lines, wanted);
    if (sample.some((line) => EVENT.test(line)))
      return {
        kind: 'session log',
        reading: { label: '' },
        choices: [],
        rivals: [],
        layout: '',
        rejects: logErrors(lines(), `${name} line`),
      };
    if (sample.some((line) => line.trim()) && !sample.some((line) => ROW_START.test(line)))
      throw new PortsideError(
        'not-rejects',
        `${name} is no reject file, error log or session log. A reject file's line 1 would start like "0,D,".`,
      );
  }
  const { chosen, choices, rivals } = proposeTarget(place, name, sample, wanted);
  const { label, address, columns, definition } = chosen;
  if (log && !firstOf(textLines(log, codePage), SAMPLE_LINES).some((line) => EVENT.test(line)))
    throw new PortsideError(
      'not-rejects',
      `${basename(log)} is no session log in text. Save the log as text in the Workflow Monitor.`,
    );
  function* rejects(): Generator<OutsideReject> {
    const reasons = log
      ? new LoggedReasons(logErrors(textLines(log, codePage), ''), columns, definition?.name ?? '')
      : undefined;
    yield* badRejects(lines(), sample, chosen, `${name} line`, reasons);
  }
  return { kind: 'reject file', reading: { label, address }, choices, rivals, layout: columns, rejects: rejects() };
}

/** Keeps each reject under the shape of its sort. */
function keeper(record: RecordWriter): (reject: OutsideReject) => void {
  const shapes: (Shape & { extent: Extent })[] = [];
  return (reject) => {
    const { instance, stage, code, port, columns, place, sourceColumns, rowType } = reject;
    let shape = shapes.findLast(
      (each) =>
        each.code === code &&
        each.rowType === rowType &&
        each.port === port &&
        each.columns === columns &&
        each.instance === instance &&
        each.stage === stage &&
        each.place === place &&
        each.sourceColumns === sourceColumns,
    );
    if (!shape) {
      const sort = {
        instance,
        stage,
        code,
        port,
        columns,
        place,
        sourceColumns,
        rowType,
        outcome: 'rejected' as const,
      };
      shape = { ...sort, extent: record.shape(sort) };
      shapes.push(shape);
    }
    record.keep(shape.extent, reject.values, {
      reason: reject.reason,
      line: reject.line,
      old: reject.marks,
      sourceCells: reject.sourceValues,
    });
  };
}

/**
 * Copies a server's rejects into a record, from which they are paged like a run's. It yields whenever more can be
 * seen there, the first time after a few rows. A file that has been read before, and in the same way, is not read again.
 */
export function* openRejectFile(place: Place, request: FileRequest): Generator<RejectFile> {
  const { path, log, codePage } = request;
  const name = basename(path);
  const { head, size, stamp } = fingerprint(path);
  const stamps = [statSync(path).mtimeMs, name, log && fingerprint(log).stamp, codePage];
  const progress = { position: 0 };
  const isDatabase = head.toString('latin1', 0, 15) === 'SQLite format 3';
  const { layout, rejects, ...found } = isDatabase
    ? readErrorTables(place, name, path, request.target)
    : readText(place, request, progress);
  const key = digest(JSON.stringify([stamp, layout])).slice(0, 20);
  const file: RejectFile = {
    ...found,
    key,
    name,
    request,
    stamp: JSON.stringify([...stamps, found.reading]),
    fraction: 0,
    openedAt: Date.now(),
  };
  const paths = filePaths(place.root, key);
  const save = (fraction: number): RejectFile => {
    writeFiles(new Map([[paths.about, JSON.stringify({ ...file, fraction })]]));
    return { ...file, fraction };
  };

  const release = tryLock(place.root, { key: `rejects ${key}`, writes: true });
  if (!release) throw new PortsideError('busy', `${name} is being read already. Wait for that to end.`);
  try {
    const known = findRejectFile(place.root, key);
    if (known?.stamp !== file.stamp || known.fraction < 1) {
      closeRejectFile(place.root, key);
      mkdirSync(dirname(paths.record), { recursive: true });
      const record = new RecordWriter(paths.record);
      try {
        const keep = keeper(record);
        let [count, due] = [0, 0];
        for (const reject of rejects) {
          keep(reject);
          if (++count % FIRST_ROWS || performance.now() < due) continue;
          record.publish();
          yield save(Math.min(progress.position / size, 0.99));
          due = performance.now() + PUBLISH_MS;
        }
      } catch (error) {
        file.error = describeError(error);
        save(0);
        throw error;
      } finally {
        record.close();
      }
      withStore(paths.record, (store) => store.adoptShapes());
    }
    yield save(1);
  } finally {
    release();
  }
}
