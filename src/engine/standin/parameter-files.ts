import { existsSync, readFileSync } from 'node:fs';
import { kindOf } from '../expression/value';
import { parameterText, parseValue } from '../expression/values/display';
import { isNumberText } from '../expression/values/number-text';
import type { SessionStep, Step } from '../model/flow-plan';
import type { Parameters } from '../model/parameters';
import { quoteText } from '../sql/quote';
import type { RunTarget } from '../workflow/find-target';
import { standInParameterPath } from '../workflow/given-values';
import { headingsOf } from '../workflow/parameter-file';
import { locate, type Places } from '../workspace/places';
import { writeFiles } from '../workspace/write-files';
import type { Missing } from './flow-parameters';
import { MARK } from './made-up';
import type { Values } from './make/values';

const EXTREMES = {
  low: { date: '2000-01-01 00:00:00', number: '0', text: '0' },
  high: { date: '2099-12-31 00:00:00', number: '999999999', text: 'z' },
};

function textOf({ slot, type, fixed, bare }: Missing, values: Values): string {
  if (fixed !== undefined) return fixed;
  const { kind } = values.domain(slot).shape;
  const text =
    slot.extreme && slot.group.length === 1 ? values.spell(slot, EXTREMES[slot.extreme][kind]) : values.at(slot, 0);
  if (kindOf(type, false) === 'date') return parameterText(parseValue(text, 'date')) as string;
  return bare && kindOf(type, false) === 'string' && (kind !== 'number' || !isNumberText(text))
    ? quoteText(text)
    : text;
}

/** The parameter files that a workflow and its sessions read. */
export class ParameterFiles {
  /** Those that have been made or added to, with their new values. */
  readonly written = new Map<string, Record<string, string>>();
  private readonly sessionFiles = new Map<Step, string>();
  private workflowFile?: string;

  constructor(
    private readonly target: RunTarget,
    private readonly places: Places,
  ) {}

  /** A run does not start without the file that the workflow names, even an empty one. */
  ensureWorkflowFile(parameters: Parameters): void {
    const file = this.target.workflow?.parameterFile;
    if (file) this.workflowFile = this.ensure(file, parameters);
  }

  ensureSessionFile(step: SessionStep, parameters: Parameters): void {
    const merges = /^(true|yes)$/i.test(parameters.$PMMERGESESSPARAMFILE?.trim() ?? '');
    const file = step.session.parameterFile;
    if (file && (!this.workflowFile || merges)) this.sessionFiles.set(step, this.ensure(file, parameters));
  }

  /** Gives a note for each value that belongs in a user's own file, and so was left out. */
  add(all: Missing[], values: Values): string[] {
    const { folder, flow } = this.target;
    const texts = new Map<string, string>();
    const notes: string[] = [];
    for (const missing of all) {
      const { name, owner } = missing;
      const path =
        (owner && this.sessionFiles.get(owner)) ?? this.workflowFile ?? standInParameterPath(this.places, flow.name);
      const text = texts.get(path) ?? (existsSync(path) ? readFileSync(path, 'utf8') : `${MARK}\n`);
      const value = textOf(missing, values);
      if (!text.startsWith(MARK)) {
        notes.push(
          `${path} is yours, so it was left as it is. It has no value for ${name}, for which ${value || 'nothing'} would do.`,
        );
        continue;
      }
      const isSession = owner?.kind === 'session';
      const worklets = (isSession ? owner.path.slice(0, -1) : owner?.path) ?? [];
      const heading = `[${headingsOf({ folder, workflow: flow.name, worklets, sessionNames: isSession ? [owner.name] : [] }).at(-1)}]`;
      const lines = text.trimEnd().split(/\r?\n/);
      if (!lines.includes(heading)) lines.push('', heading);
      lines.splice(lines.indexOf(heading) + 1, 0, `${name}=${value.replace(/[\r\n]+/g, ' ')}`);
      texts.set(path, `${lines.join('\n')}\n`);
      this.written.set(path, { ...this.written.get(path), [name]: value });
    }
    writeFiles(texts);
    return [...new Set(notes)];
  }

  private ensure(file: string, parameters: Parameters): string {
    const path = locate(this.places, 'parameter', { directory: '', file }, parameters);
    if (existsSync(path)) return path;
    writeFiles(new Map([[path, `${MARK}\n`]]));
    this.written.set(path, {});
    return path;
  }
}
