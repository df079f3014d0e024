import { PortsideError } from '../model/error';
import type { SessionPlan } from '../model/graph';
import type { Parameters } from '../model/parameters';
import { type Binding, Bindings } from '../session/bindings';
import { connectionUses } from '../session/resources';
import { hasMadeUpRows, isMadeUpFile, mayHaveMadeUpRows } from '../standin/made-up';
import type { Places } from '../workspace/places';
import type { PreparedRun } from './prepare-run';

/** What is made up and the way out, as the end of a sentence. */
function madeUpInput({ root, replaced }: Places, binding: Binding): string | undefined {
  if (binding.access === 'file') {
    const { path, settings } = binding;
    if (replaced.source || settings.command || !isMadeUpFile(root, path)) return undefined;
    return `the rows of ${path}. Put the real file there, or name its folder with --source-dir to load it as it is`;
  }
  const { name, location, standIn } = binding.connection;
  if (!standIn || !hasMadeUpRows(location)) return undefined;
  return `rows in the stand-in ${name}. Give ${name} a URL, or use --connection "${name}=sqlite:${location}" to load them as they are`;
}

/** Nothing for a session that cannot be bound yet: an earlier task may mend it, or else it fails by itself. */
function survey(places: Places, plan: SessionPlan, parameters: Parameters): { real: string[]; inputs: Binding[] } {
  const job = { plan, parameters, places };
  try {
    const bindings = new Bindings(job);
    return {
      real: connectionUses(job, bindings).flatMap(({ connection, writes }) =>
        writes && !connection.standIn ? connection.name : [],
      ),
      inputs: bindings.all().flatMap(({ step, binding }) => (step.node.kind === 'target' ? [] : binding)),
    };
  } catch (error) {
    if (error instanceof PortsideError) return { real: [], inputs: [] };
    throw error;
  }
}

/** Refuses sessions of which one writes to a real database while any takes what `portside standin` made up. */
export function refuseMadeUp(
  { given, places, request, target }: PreparedRun,
  sessions: { plan: SessionPlan; parameters: Parameters }[],
): void {
  if (request.dryRun || !(given.madeUp.size || mayHaveMadeUpRows(places.root))) return;
  const surveys = sessions.map(({ plan, parameters }) => survey(places, plan, parameters));
  const [real] = surveys.flatMap((each) => each.real);
  if (!real) return;
  const [found] = [
    ...Array.from(
      given.madeUp,
      (path) =>
        `the values in ${path}. Put real ones there and remove its first line, or name a file with --param-file`,
    ),
    ...surveys.flatMap(({ inputs }) => inputs).flatMap((binding) => madeUpInput(places, binding) ?? []),
  ];
  if (!found) return;
  throw new PortsideError(
    'made-up',
    `${target.name} writes through the connection ${real}, which is not a stand-in, and would take what "portside standin" made: ${found}. A dry run is allowed.`,
  );
}
