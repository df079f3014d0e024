import type { Command } from 'commander';
import { addCommand, type CommonOptions, nextCommand, report } from './command';

export function addInit(program: Command): void {
  addCommand(program, 'init', 'make a new workspace')
    .option('--sample', 'fill it with sample workflows and their data')
    .action(async (options: CommonOptions & { sample?: boolean }) => {
      const { initWorkspace } = await import('../engine/workspace/init-workspace');
      const workspace = initWorkspace(options.workspace, { sample: options.sample });
      const workflows = workspace.list().flatMap(({ kind, name }) => (kind === 'workflow' ? [name] : []));
      const next = options.sample
        ? `Try: ${nextCommand(options, 'run wf_employee_scd1')}`
        : `Next: ${nextCommand(options, 'import FILE.xml')}`;
      report(
        options,
        { workspace: workspace.root, workflows },
        () => `Made a workspace in ${workspace.root}.\n${next}`,
      );
    });
}
