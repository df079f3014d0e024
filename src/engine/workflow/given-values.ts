import { existsSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { describeError, PortsideError } from '../model/error';
import type { SessionStep } from '../model/flow-plan';
import { expand } from '../model/parameters';
import type { RunRequest } from '../model/run-summary';
import type { Settings } from '../model/settings';
import { MARK } from '../standin/made-up';
import { toFileName } from '../workspace/object-file';
import { locate, type Places } from '../workspace/places';
import type { RunTarget } from './find-target';
import {
  entriesFor,
  nearMisses,
  type ParameterScope,
  type ParameterSection,
  parseParameterFile,
} from './parameter-file';
import { serviceDirectories } from './run-places';
import { BUILT_IN, type Sourced, sourced, toParameters, toValues, type Values } from './values';

interface ParameterFile {
  name: string;
  sections: ParameterSection[];
  /** Its path, if its values are made up and the user did not name it for this run. */
  madeUp?: string;
}

const SERVICE_DEFAULTS = {
  $PMIntegrationServiceName: 'Portside',
  $PMRepositoryServiceName: 'Portside',
  $PMRepositoryUserName: 'Portside',
  $PMSessionErrorThreshold: '0',
  $PMSessionRunMode: 'normal',
  $PMWorkflowRunInstanceName: '',
  $PMSuccessEmailUser: '',
  $PMFailureEmailUser: '',
};

/** Where `portside standin` puts the values for a workflow that names no parameter file. */
export const standInParameterPath = ({ directories }: Places, workflow: string): string =>
  join(directories.parameter, `${toFileName(workflow)}.standin.par`);

function readParameterFile(path: string, advice: string): ParameterFile {
  if (!existsSync(path))
    throw new PortsideError('parameter-file', `The parameter file ${path} does not exist. ${advice}`);
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path));
    return {
      name: basename(path),
      sections: parseParameterFile(text),
      madeUp: text.startsWith(MARK) ? path : undefined,
    };
  } catch (error) {
    const { message } = describeError(error);
    throw new PortsideError(
      'parameter-file',
      `The parameter file ${path} cannot be read (${message}). It must be UTF-8 text.`,
    );
  }
}

/** The values that a run is given from outside: built in, in parameter files and by `--param`. */
export class GivenValues {
  /** Lines of parameter files that were meant for this run and do not count. */
  readonly warnings = new Set<string>();
  /** The made-up parameter files that have given a value so far. */
  readonly madeUp = new Set<string>();
  runId = 0;
  private readonly workflowFile?: ParameterFile;
  private readonly standInFile?: ParameterFile;

  constructor(
    private readonly target: RunTarget,
    private readonly places: Places,
    private readonly settings: Settings,
    private readonly request: Pick<RunRequest, 'paramFile' | 'params'>,
  ) {
    const configured = target.workflow?.parameterFile;
    if (request.paramFile)
      this.workflowFile = { ...readParameterFile(request.paramFile, 'Check --param-file.'), madeUp: undefined };
    else if (configured) this.workflowFile = this.read(configured, this.forFlow([]));
    else if (existsSync(standInParameterPath(places, target.flow.name)))
      this.standInFile = readParameterFile(standInParameterPath(places, target.flow.name), '');
  }

  /** For the workflow, or for the worklet at a path. */
  forFlow(worklets: string[]): Values {
    return this.combine([], this.entries(this.workflowFile ?? this.standInFile, worklets, []));
  }

  /** The session's own file is read now, since an earlier task may have written it. */
  forSession({ name, path, session }: SessionStep, mapping: string, around?: Values): Values {
    const scope = [path.slice(0, -1), [session.name, name]] as const;
    const builtIns = sourced({ $PMSessionName: name, $PMMappingName: mapping }, BUILT_IN);
    const fromWorkflow = this.entries(this.workflowFile ?? this.standInFile, ...scope);
    const values = this.combine(builtIns, fromWorkflow);
    const merges = /^(true|yes)$/i.test(values.get('$PMMERGESESSPARAMFILE')?.value?.trim() ?? '');
    if (!session.parameterFile) return values;
    if (this.workflowFile && !merges) {
      const cause = `${this.workflowFile.name} takes its place. To read both, put $PMMergeSessParamFile=TRUE in that`;
      if (!this.request.paramFile)
        this.warnings.add(`${name}: its parameter file ${session.parameterFile} is ignored, because ${cause}.`);
      return values;
    }
    const file = this.read(session.parameterFile, new Map([...values, ...(around ?? [])]));
    const own = this.entries(file, ...scope);
    return this.combine(builtIns, this.workflowFile ? [...own, ...fromWorkflow] : [...fromWorkflow, ...own]);
  }

  private read(file: string, values: Values): ParameterFile {
    const path = locate(this.places, 'parameter', { directory: '', file }, toParameters(values));
    const ways = `give another with --param-file, or make one up with "portside standin ${this.target.name}"`;
    return readParameterFile(path, `Put it there, ${ways}.`);
  }

  private entries(file: ParameterFile | undefined, worklets: string[], sessionNames: readonly string[]): Sourced[] {
    if (!file) return [];
    const { folder, flow } = this.target;
    const service = toValues(sourced(this.settings.builtIns, '')).get('$PMINTEGRATIONSERVICENAME')?.value ?? undefined;
    const scope: ParameterScope = { folder, workflow: flow.name, worklets, sessionNames: [...sessionNames], service };
    if (!file.sections.some(({ entries }) => entries.length)) this.warnings.add(`${file.name} sets no parameter.`);
    for (const miss of nearMisses(file.sections, scope)) this.warnings.add(`${file.name} ${miss}`);
    const entries = [...entriesFor(file.sections, scope).values()];
    const overridden = toValues(sourced(this.request.params ?? {}, ''));
    if (file.madeUp && entries.some(({ name }) => !overridden.has(name.toUpperCase()))) {
      this.madeUp.add(file.madeUp);
      this.warnings.add(`${file.name} gives made-up values. Remove it, or use --param-file, to run on real data.`);
    }
    return entries.map(({ name, value, line }) => ({ name, value, origin: `${file.name} line ${line}` }));
  }

  private combine(own: Sourced[], fromFiles: Sourced[]): Values {
    const { folder, flow } = this.target;
    const ofRun = { $PMFolderName: folder, $PMWorkflowName: flow.name, $PMWorkflowRunId: String(this.runId) };
    const directories = serviceDirectories(this.places);
    const values = toValues([
      ...sourced({ ...SERVICE_DEFAULTS, ...this.settings.builtIns, ...ofRun }, BUILT_IN),
      ...own,
      ...fromFiles,
      ...sourced(this.request.params ?? {}, '--param'),
    ]);
    // A server's directory is seldom here. Commands must then look where sessions do, in the workspace.
    for (const { name, path, isGiven } of directories) {
      const set = values.get(name.toUpperCase());
      const elsewhere = set?.value && !isGiven && resolve(this.places.root, expand(set.value, toParameters(values)));
      values.set(
        name.toUpperCase(),
        elsewhere && existsSync(elsewhere) ? { ...set, value: elsewhere } : { name, value: path, origin: BUILT_IN },
      );
    }
    const parameters = toParameters(values);
    for (const [key, one] of values) {
      if (one.value && !key.includes('$$')) values.set(key, { ...one, value: expand(one.value, parameters) });
    }
    return values;
  }
}
