import { PortsideError } from '../model/error';
import type { SessionPlan } from '../model/graph';
import { GroupCompiler } from '../session/compile/group-compiler';
import { connect } from '../session/connect';
import type { Context } from '../session/context';
import type { SessionState } from '../session/job';
import { stepsInUse } from '../session/load-groups';
import { openContext } from '../session/open-context';
import type { Probe } from '../session/probe';
import { unkeptRecord } from '../session/record/unkept-record';
import { createMissingTables } from '../session/tables';
import type { Step } from '../validation/step';
import type { PlannedJob } from './plan-job';

/** Thrown by a probe that has seen enough. */
export const ENOUGH = new PortsideError('enough', 'The rest of the rows are not needed.');

/** State that gives the values of sequences, and keeps nothing. */
export const forgetfulState = (sequences: PlannedJob['sequences']): SessionState => ({
  sequenceValue: (identity) => sequences[identity],
  reserveSequences() {},
  noteStaged() {},
  recordIntent() {},
  markDone() {},
});

/** A probe sees every row, however many are rejected, and makes no file for a command's output. */
const quiet = ({ session, config, ...rest }: SessionPlan): SessionPlan => ({
  ...rest,
  config: { ...config, errorLog: 'none', tracing: 'normal', stopOnErrors: 0 },
  session: { ...session, commitType: 'target', instances: session.instances.map((each) => ({ ...each, command: '' })) },
});

/** A table that the first run would create is read as an empty one. Only SQLite can hold it without a trace. */
function imagineTables(context: Context): void {
  const { bindings, analysis, transaction } = context;
  const isImaginable = ({ node }: Step): boolean => {
    try {
      const binding = bindings.of(node);
      return (
        binding?.access === 'table' && !binding.connection.isServer && Boolean(transaction.database(binding.connection))
      );
    } catch (error) {
      // A target that cannot be bound does not matter to rows that never reach it.
      if (error instanceof PortsideError) return false;
      throw error;
    }
  };
  const steps = [...analysis.targets, ...bindings.steps].filter(isImaginable);
  for (const onStandIns of [true, false]) createMissingTables(context, steps, onStandIns);
}

/** Opens a session that can only read, for as long as `use` takes. */
export async function openProbed<T>(
  { job, sequences }: Pick<PlannedJob, 'job' | 'sequences'>,
  probe: Probe,
  use: (context: Context) => T | Promise<T>,
): Promise<T> {
  const services = { state: forgetfulState(sequences), probe, stopRequested: () => false, progress() {} };
  let context: Context | undefined;
  try {
    context = openContext({ ...job, plan: quiet(job.plan), dryRun: true }, services, unkeptRecord());
    await connect(context);
    imagineTables(context);
    return await use(context);
  } finally {
    context?.transaction.close();
  }
}

/** Sends rows as far as some steps. Gives false if the probe had enough before they ended. */
export function runProbed(context: Context, ends: Step[]): boolean {
  const compiler = new GroupCompiler(context, stepsInUse(context.analysis, ends));
  try {
    compiler.compile()();
    return true;
  } catch (error) {
    if (error === ENOUGH) return false;
    throw error;
  } finally {
    for (const work of compiler.group.cleanUps) work();
  }
}
