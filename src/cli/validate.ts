import type { Command } from 'commander';
import { counted } from '../engine/model/counted';
import type { Problem } from '../engine/model/problem';
import { addCommand, type CommonOptions, report } from './command';

function describe(problems: Problem[]): string {
  if (!problems.length) return 'No problems.';
  const errors = problems.filter((problem) => problem.severity === 'error').length;
  const lines = problems.map(({ severity, code, object, message }) => `${severity} ${object}: ${message} [${code}]`);
  const totals = `${counted(errors, 'error')}, ${counted(problems.length - errors, 'warning')}.`;
  return [...lines, totals].join('\n');
}

export function addValidate(program: Command): void {
  addCommand(program, 'validate [names...]', 'check the named objects and all that they use, or every object').action(
    async (names: string[], options: CommonOptions) => {
      const { openWorkspace } = await import('../engine/workspace/workspace');
      const { findAllByName } = await import('../engine/workspace/find-by-name');
      const { validate } = await import('../engine/validation/validate');
      const workspace = openWorkspace(options.workspace);
      const problems = validate(
        workspace,
        names.length ? names.flatMap((name) => findAllByName(workspace, name)) : undefined,
      );
      const hasErrors = problems.some((problem) => problem.severity === 'error');
      report(options, { problems }, () => describe(problems), hasErrors ? 2 : 0);
    },
  );
}
