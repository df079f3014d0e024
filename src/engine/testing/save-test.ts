import { readFileSync, statSync } from 'node:fs';
import { aim } from '../inspect/aim';
import { type PlannedJob, planJob } from '../inspect/plan-job';
import { PortsideError } from '../model/error';
import type { GraphNode } from '../model/graph';
import type { PreviewRequest, RowValues } from '../model/inspection';
import { type MappingTest, mappingTestSchema, type TestId, type TestRow } from '../model/mapping-test';
import { sameName } from '../model/repository';
import { withState } from '../state/open-state';
import { checkSession } from '../validation/check-session';
import { isOfType } from '../validation/step';
import { isSecret } from '../workflow/values';
import { formatYaml, storedForm } from '../workspace/format-yaml';
import { toFileName } from '../workspace/object-file';
import type { Workspace } from '../workspace/workspace';
import { writeFiles } from '../workspace/write-files';
import { gatherGiven } from './gather-given';
import { tableKey } from './holders';
import { fromRoot, newTestId, testPath } from './test-files';
import { type Trial, withTrial } from './trial';

const LIMITS = { source: 100, other: 1000 };
const LARGEST_FILE = 2 ** 20;

/** A whole number needs no quotes, where YAML gives it back as it was. */
export const plain = (row: RowValues): TestRow =>
  Object.fromEntries(
    Object.entries(row).map(([name, text]) => [name, /^(0|-?[1-9]\d{0,14})$/.test(text ?? '') ? Number(text) : text]),
  );

/** The clock, the parameters and the sequences as they stand. A value that looks like a secret is left out. */
function settingsOf({ job, session, sequences }: PlannedJob): MappingTest {
  const { graph } = job.plan;
  const parameters = graph.variables.flatMap(({ name }) => {
    const value = job.parameters[name.toUpperCase()];
    return typeof value === 'string' && !isSecret(name, value) ? [[name, value]] : [];
  });
  const drawn = graph.nodes.flatMap((node) => {
    const next = isOfType(node, 'sequence') && sequences[node.identity.toUpperCase()];
    return next ? [[node.name, next]] : [];
  });
  return mappingTestSchema.parse({
    mapping: graph.name,
    session,
    now: job.workflowStart,
    parameters: Object.fromEntries(parameters),
    sequences: plain(Object.fromEntries(drawn)),
  });
}

/** What the mapping makes of the given rows: at one transformation, and in every target if the whole of it can run. */
async function results(trial: Trial, node: GraphNode): Promise<Pick<MappingTest, 'expect' | 'rejects'>> {
  const { job, gaps } = trial.planned;
  const expect: MappingTest['expect'] = {};
  if (node.kind === 'transformation') expect[node.name] = (await trial.rowsAt(node.name)).rows.map(plain);
  const canRun =
    !gaps.length && checkSession(job.plan, job.parameters).problems.every(({ severity }) => severity !== 'error');
  if (!canRun && node.kind === 'transformation') return { expect };
  const error = await trial.load();
  if (error) throw new PortsideError(error.code, `The session fails on the test's rows: ${error.message}`);
  for (const target of trial.targets.filter(({ step }) => step.feeds.size)) {
    const { node, binding } = target;
    const table = binding.access === 'table' && tableKey(trial.holders, binding);
    const isTaken = job.plan.graph.nodes.some(
      ({ kind, name }) => kind === 'transformation' && sameName(name, `${table}`),
    );
    const key = table && !isTaken ? table : node.name;
    expect[key] ??= (await trial.contentOf(target)).rows.map(plain);
  }
  const rejects = trial
    .kept('rejected')
    .map(({ instance, code = '', values }) => ({ instance, code, values: plain(values) }));
  return { expect, rejects };
}

/** Writes a new test, which is given the first rows of the data as it is, and expects what the mapping now makes of them. */
export async function saveTest(workspace: Workspace, request: PreviewRequest): Promise<TestId> {
  const { root } = workspace;
  const planned = withState(root, (state) => planJob(workspace, state, request));
  const { node } = aim(planned.job.plan.graph, request);
  const { given, cut } = await gatherGiven(planned.job, LIMITS);
  const test = { ...settingsOf(planned), given };
  const expected = await withTrial(workspace, request, test, (trial) => results(trial, node));

  const id = newTestId(root, request.id);
  const path = testPath(root, id);
  const files = new Map<string, string | Buffer>();
  for (const [key, content] of Object.entries(given)) {
    if (Array.isArray(content)) {
      given[key] = (content as RowValues[]).map(plain);
      continue;
    }
    if (statSync(content.file).size > LARGEST_FILE)
      throw new PortsideError(
        'too-large',
        `${key} is a fixed-width file of over 1 MB, which a test would hold whole. Preview a smaller one.`,
      );
    const copy = path.replace(/yaml$/, () => `${toFileName(key)}.dat`);
    files.set(copy, readFileSync(content.file));
    given[key] = { file: fromRoot(root, copy) };
  }
  const description = `Saved from the preview of ${node.name}${cut.length ? `, with only the first rows of ${cut.join(', ')}` : ''}.`;
  writeFiles(files.set(path, formatYaml(storedForm(mappingTestSchema, { ...test, ...expected, description }))));
  return id;
}
