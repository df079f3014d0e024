import type { Command } from 'commander';
import { counted } from '../engine/model/counted';
import type { ImportResult } from '../engine/powercenter/import-files';
import { addCommand, type CommonOptions, report } from './command';

/** Such as `2 sources, 1 mapping`. */
export function countKinds(objects: { kind: string }[]): string {
  const kinds = objects.map(({ kind }) => kind);
  return [...new Set(kinds)].map((kind) => counted(kinds.filter((other) => other === kind).length, kind)).join(', ');
}

function describe({ objects, connections, warnings }: ImportResult): string {
  const headings = { added: 'Added', replaced: 'Replaced', unchanged: 'Unchanged:' };
  const counts = Object.entries(headings).flatMap(([status, heading]) => {
    const those = objects.filter((object) => object.status === status);
    return those.length ? [`${heading} ${countKinds(those)}.`] : [];
  });
  const workflows = objects.filter(({ kind }) => kind === 'workflow').map(({ name }) => name);
  return [
    ...counts,
    ...(workflows.length ? [`Workflows: ${workflows.join(', ')}`] : []),
    ...(connections.length
      ? [`Stand-in connections, until portside.yaml gives them a URL: ${connections.join(', ')}`]
      : []),
    ...warnings.map((warning) => `Warning: ${warning}`),
  ].join('\n');
}

export function addImport(program: Command): void {
  addCommand(program, 'import <file...>', 'read PowerCenter XML exports into the workspace, making it if need be')
    .option('--force', 'overwrite objects that have been edited here')
    .action(async (files: string[], options: CommonOptions & { force?: boolean }) => {
      const { importFiles } = await import('../engine/powercenter/import-files');
      const result = importFiles(options.workspace, files, options);
      report(options, result, () => describe(result));
    });
}
