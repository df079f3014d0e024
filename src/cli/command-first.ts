/** Moves the options that every command takes behind the command's name, where they stand before it. */
export function commandFirst(args: string[]): string[] {
  let at = 0;
  while (/^(-w|--workspace(=|$)|--json$)/.test(args[at] ?? '')) at += /^(-w|--workspace)$/.test(args[at]) ? 2 : 1;
  return at < args.length ? [args[at], ...args.slice(0, at), ...args.slice(at + 1)] : args;
}
