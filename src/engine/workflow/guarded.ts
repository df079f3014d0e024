import type { ShellCommand } from '../session/shell';

/** Leads a process group, and kills it if the pipe from this process closes first, as it does however this one dies. */
const GUARD = '(read -r _ <&3; kill -s KILL -- -$$) >/dev/null 2>&1 & "$@" 3<&-; status=$?; kill $!; exit $status';

type Stream = 'ignore' | 'pipe' | number;

/** The arguments of `spawn` for a command that does not outlive this process. Windows ends a child with its parent. */
export function guarded(
  { file, args, options }: ShellCommand,
  stdio: [Stream, Stream, Stream],
): [string, string[], ShellCommand['options'] & { stdio: Stream[]; detached?: boolean; windowsHide?: boolean }] {
  if (process.platform === 'win32') return [file, args, { ...options, stdio, windowsHide: true }];
  return [file, ['-c', GUARD, file, file, ...args], { ...options, stdio: [...stdio, 'pipe'], detached: true }];
}
