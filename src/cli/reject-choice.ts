import { type Command, InvalidArgumentError, Option } from 'commander';
import { PortsideError } from '../engine/model/error';
import {
  type CellValues,
  flaggedOperations,
  type RejectQuery,
  type RejectSetId,
  type RejectStatus,
  type ReplayAnswers,
} from '../engine/model/rejects';
import { rejectedRows } from '../engine/model/run-summary';
import type { RejectFile } from '../engine/rejects/reject-file';
import { absolute, wholeNumber } from './command';
import { chosenRun, type HistoryOptions, history, withRunOptions } from './history';

/** What `rejects` and `replay` have in common. */
export interface ChoiceOptions extends HistoryOptions, ReplayAnswers {
  file?: string;
  target?: string;
  log?: string;
  codePage?: string;
  status?: RejectStatus;
  owner?: string;
  instance?: string;
  code?: string;
  contains?: string;
  set?: CellValues;
  setNull?: CellValues;
}

function addEdit(text: string, edits: CellValues = {}): CellValues {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('Write PORT=VALUE.');
  return { ...edits, [name]: value };
}

export const withChoiceOptions = (command: Command): Command =>
  withRunOptions(command)
    .argument('[ids...]', 'these rejects only', (text, ids: number[] = []) => [
      ...ids,
      wholeNumber(text.replace(/^#/, '')),
    ])
    .addOption(
      new Option('--file <file>', "a server's reject file, error file, PMERR tables or session log")
        .argParser(absolute)
        .conflicts('run'),
    )
    .option('--target <name>', "the file's target, or its instance (default: the one that fits)")
    .option('--log <file>', "a session log, for the file's reasons", absolute)
    .option('--code-page <name>', 'of the files that are read (default: UTF-8)')
    .option('--owner <name>', "this owner's rejects only")
    .option('--instance <name>', "this instance's rejects only")
    .option('--code <code>', 'the rejects with this cause only, such as not-a-number')
    .option('--contains <text>', 'the rejects with this text in a value or the reason only')
    .option('--set <port=value>', 'correct a cell of each chosen reject', addEdit)
    .option('--set-null <port>', 'make a cell of each chosen reject NULL', (name, edits: CellValues = {}) => ({
      ...edits,
      [name]: null,
    }))
    .addOption(
      new Option('--flagged-as <operation>', 'what to do with rows that say only that they were rejected').choices(
        flaggedOperations,
      ),
    )
    .option('--accept-truncated', 'take values that the server has cut, as they are')
    .option('--accept-ambiguous', 'take lines that can be read in two ways, as they are shown');

export function queryOf(ids: number[], { status, owner, instance, code, contains }: ChoiceOptions): RejectQuery {
  const filters = [...(code ? [{ field: 'code' as const, contains: code }] : []), ...(contains ? [{ contains }] : [])];
  return { ids: ids.length ? ids : undefined, status, owner, instance, filters };
}

export const editsOf = ({ set, setNull }: ChoiceOptions): CellValues | undefined =>
  (set || setNull) && { ...set, ...setNull };

export const answersOf = ({ flaggedAs, acceptTruncated, acceptAmbiguous }: ChoiceOptions): ReplayAnswers => ({
  flaggedAs,
  acceptTruncated,
  acceptAmbiguous,
});

/** Gives the file each time that more of it can be seen. */
export async function readFile({
  workspace,
  file,
  target,
  session,
  log,
  codePage,
}: ChoiceOptions): Promise<Iterable<RejectFile>> {
  const [{ openRejectFile }, { openWorkspace }] = await Promise.all([
    import('../engine/rejects/read/open-file'),
    import('../engine/workspace/workspace'),
  ]);
  const wanted = [session, target].filter(Boolean).join('/') || undefined;
  return openRejectFile(openWorkspace(workspace), { path: file as string, target: wanted, log, codePage });
}

/** A replay's own rejects stay open where they came from, so by default it is passed over. */
export async function chosenLoad(options: ChoiceOptions): ReturnType<typeof chosenRun> {
  if (options.target || options.log) throw new PortsideError('usage', '--target and --log go with --file.');
  const { listRuns } = await history(options);
  return chosenRun({
    ...options,
    run: options.run ?? listRuns(options.workspace).find(({ request }) => !request?.replay)?.runId,
  });
}

/** The one file or session whose rejects are to be changed. */
export async function chosenSet(options: ChoiceOptions): Promise<RejectSetId> {
  if (options.file) return { file: ([...(await readFile(options))].at(-1) as RejectFile).key };
  const { run, sessions } = await chosenLoad(options);
  const rejecting = sessions.filter(rejectedRows);
  if (rejecting.length > 1) {
    const names = rejecting.map(({ path }) => path.join('.')).join(', ');
    throw new PortsideError('usage', `Run ${run.runId} has rejects in ${names}. Name one with --session.`);
  }
  const { record } = rejecting[0] ?? sessions[0] ?? {};
  return { runId: run.runId, session: run.sessions.findIndex((session) => session.record === record) };
}
