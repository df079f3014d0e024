import { formatCount } from '../engine/model/counted';
import { type RunSummary, type SessionRun, total } from '../engine/model/run-summary';
import { printable } from './terminal';

const WIDTH = 20;
const CLEAR_LINE = '\r\x1b[K';

function describeSession({ name, sources, startTime = 0 }: SessionRun, now: number): string {
  const read = total(sources, (source) => source.read);
  const rate = Math.round((read * 1000) / Math.max(1, now - startTime));
  const rows = `${formatCount(read)} rows  ${formatCount(rate)} rows/s`;
  if (!sources.some((source) => source.fraction !== undefined)) return `${name}  ${rows}`;
  const fraction = total(sources, (source) => source.fraction ?? 0) / sources.length;
  const bar = '█'.repeat(Math.round(fraction * WIDTH)).padEnd(WIDTH, '░');
  return `${name}  ${bar} ${Math.floor(fraction * 100)}%  ${rows}`;
}

export function progressLine(run: RunSummary, now: number): string {
  const sessions = run.sessions.filter((session) => session.status === 'running' && session.sources.length);
  if (!sessions.length) return run.log.at(-1)?.text ?? run.name;
  return describeSession(sessions[0], now) + (sessions.length > 1 ? `  and ${sessions.length - 1} more` : '');
}

/** One line that is drawn over and over, on a terminal only. */
export function progressBar(stream: NodeJS.WriteStream): { show(run: RunSummary): void; clear(): void } {
  const draw = (line: string): void => {
    if (stream.isTTY) stream.write(CLEAR_LINE + printable(line).slice(0, (stream.columns || 80) - 1));
  };
  return { show: (run) => draw(progressLine(run, Date.now())), clear: () => draw('') };
}
