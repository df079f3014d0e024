import { existsSync } from 'node:fs';
import type { Sqlite } from '../connectors/sqlite/driver';
import { PortsideError } from '../model/error';
import type { Subject, Trace, TraceRequest, TraceStep } from '../model/inspection';
import { formatLocalTime } from '../model/local-time';
import { byName, sameName } from '../model/repository';
import type { KeptRow } from '../model/run';
import type { RunRequest, RunSummary, SessionRun } from '../model/run-summary';
import type { TableBinding } from '../session/bindings';
import type { Context } from '../session/context';
import { type RecordReader, readRecord } from '../session/record/record-reader';
import { readRun, recordPath } from '../state/run-store';
import type { Step } from '../validation/step';
import { HIDDEN } from '../workflow/values';
import type { Workspace } from '../workspace/workspace';
import { changedAfter, changesSince } from './changes-since';
import { differences, type RunFacts } from './differences';
import { rewind } from './rewind';

/** Each is a pass over all that the run kept. */
const MOST_SOURCES = 5;
const WRITES = ['inserted', 'updated', 'deleted'] as const;

/** One session of a run that is over, beside a trace that is made now. */
export class PastRun {
  readonly subject: Subject;
  /** The clock, the values and the places that it ran with. */
  readonly options: Omit<RunRequest, 'name'>;
  readonly session: SessionRun;
  private readonly run: RunSummary;
  private readonly changes: string[] = [];

  constructor(
    private readonly workspace: Workspace,
    state: Sqlite,
    { runId, session: index }: NonNullable<TraceRequest['run']>,
  ) {
    const run = readRun(state, runId);
    const session = run?.sessions[index];
    if (!run || !session) throw new PortsideError('unknown-run', `Run ${runId} has no such session.`);
    this.run = run;
    this.session = session;
    const names = { workflow: [run.name, ...session.path].join('/'), session: session.name, mapping: '' };
    this.subject = { id: { folder: run.folder, name: session.mapping }, session: names[run.kind] };
    const { now, sourceDir, connections, paramFile, withheld } = run.request ?? {};
    const isInScope = (path: string[]): boolean => path.every((step, at) => step === session.path[at]);
    const values = run.parameters.filter(({ path, value }) => isInScope(path) && value !== null && value !== HIDDEN);
    const params = Object.fromEntries(values.map(({ name, value }) => [name, value as string]));
    this.options = {
      now: now ?? formatLocalTime(session.startTime ?? run.startTime),
      params,
      sourceDir,
      connections,
      paramFile,
    };
    for (const name of Object.values(withheld ?? {}).flat())
      this.changes.push(`The run was given its own ${name}, which held a password and was not kept.`);
    if (changedAfter(session.startTime ?? 0, workspace.pathOf({ ...this.subject.id, kind: 'mapping' })))
      this.changes.push(`${session.mapping} has been saved since the run.`);
  }

  /** Lets the trace read each table that the run wrote as it was before, where that can be done, and notes where not. */
  restore(context: Context, groups: Step[][]): void {
    const { bindings, transaction } = context;
    const written = this.run.dryRun
      ? []
      : this.session.targets.filter((target) => WRITES.some((write) => target[write]));
    const tableOf = ({ node }: Step): TableBinding[] =>
      [bindings.of(node)].filter((binding) => binding?.access === 'table');
    const keyOf = ({ connection, table }: TableBinding): string => `${connection.location} ${table.toUpperCase()}`;
    for (const [key, binding] of new Map(bindings.steps.flatMap(tableOf).map((each) => [keyOf(each), each]))) {
      const writers = groups
        .flat()
        .filter((step) => byName(written, step.node.name) && tableOf(step).map(keyOf).includes(key));
      if (!writers.length) continue;
      const names = writers.map(({ node }) => node.name);
      const database = transaction.database(binding.connection);
      const table = database.describe(binding.table, binding.schema);
      // A later load order group saw the table as an earlier one had left it.
      const isKnown = groups.length === 1 && !binding.connection.isServer && names.every((name) => this.keptAll(name));
      const changes = (): KeptRow[] =>
        this.read((reader) =>
          names.flatMap((instance) => WRITES.flatMap((outcome) => [...reader.eachRow({ instance, outcome })])),
        ).sort((a, b) => a.id - b.id);
      const isRewound = isKnown && table && rewind(database, table, changes());
      this.changes.push(
        `The run itself wrote to ${binding.table}, which is read ${isRewound ? 'with those changes undone' : 'as it is now'}.`,
      );
    }
  }

  compare(context: Context, source: string, steps: TraceStep[]): Trace['run'] {
    const ends = steps.filter(({ verdict }) => verdict === 'arrived' || verdict === 'rejected');
    const sources = [...new Set([source, ...ends.map((step) => step.source)])].slice(0, MOST_SOURCES);
    const kept = this.read((reader) =>
      sources.flatMap((contains) =>
        [...reader.eachRow({ filters: [{ field: 'source', contains }] })].filter((row) => row.source === contains),
      ),
    );
    const compared = steps.filter((step) => sources.includes(step.source));
    const [start, end] = [this.run.startTime, this.session.endTime ?? Date.now()].map(formatLocalTime);
    const facts: RunFacts = {
      graph: context.job.plan.graph,
      keptAll: (instance) => this.keptAll(instance),
      isDuring: (time) => time >= start && time.slice(0, end.length) <= end,
    };
    return {
      runId: this.run.runId,
      kept,
      changes: [...this.changes, ...changesSince(context.bindings, this.session)],
      differences: differences(facts, kept, compared),
    };
  }

  private keptAll(instance: string): boolean {
    const { targets, transformations, status } = this.session;
    const groups = this.read((reader) => reader.groups()).filter((group) => sameName(group.instance, instance));
    const counts: Partial<Record<KeptRow['outcome'], number>> =
      byName([...targets, ...transformations], instance) ?? {};
    const isKept = (outcome: KeptRow['outcome']): boolean =>
      (counts[outcome] ?? 0) <= (groups.find((group) => group.outcome === outcome)?.count ?? 0);
    return status === 'succeeded' && [...WRITES, 'rejected' as const].every(isKept);
  }

  private read<T>(use: (reader: RecordReader) => T[]): T[] {
    const path = recordPath(this.workspace.root, this.session);
    return existsSync(path) ? readRecord(path, use) : [];
  }
}
