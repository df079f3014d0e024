import { availableParallelism } from 'node:os';
import type { Group } from '../compile/group';
import { READER } from '../context';

const MOST_READERS = 2;

/** Gives the largest files of a compiled group a thread each, from the cores that its databases leave. */
export function readAhead({ context, fileSources, cleanUps }: Group): void {
  const { threadsFrom, transaction, record } = context;
  const spare = availableParallelism() - 1 - transaction.written().length;
  // The session waits for the thread to start, which a shorter file does not repay.
  const large = fileSources
    .map((source) => ({ source, size: source.size ?? -1 }))
    .filter(({ size }) => size >= threadsFrom * 2)
    .sort((a, b) => b.size - a.size);
  for (const { source } of large.slice(0, Math.max(0, Math.min(spare, MOST_READERS)))) {
    cleanUps.push(source.readAhead(context.startThread));
    record.log(READER, 'FR_3016', `Another thread reads ${source.name} ahead.`);
  }
}
