import { type ReactNode, useState } from 'react';
import type { LogLine } from '../../engine/model/run';
import type { LogQuery, Page } from '../../engine/session/record/record-reader';
import type { Column } from '../grid/column';
import { PagedGrid } from '../grid/paged-grid';
import { SearchBox } from '../parts/search-box';

const SEVERITIES: Record<string, LogQuery['severities']> = {
  'All lines': undefined,
  'Warnings and errors': ['WARNING', 'ERROR'],
  Errors: ['ERROR'],
};

const tone = ({ severity }: LogLine): string => severity.toLowerCase();

const columns: Column<LogLine>[] = [
  { title: 'Time', text: ({ time }) => time, render: ({ time }) => time.slice(11), length: () => 8 },
  { title: 'Severity', text: ({ severity }) => severity, className: tone },
  { title: 'Thread', text: ({ thread }) => thread || undefined },
  { title: 'Code', text: ({ code }) => code || undefined },
  {
    title: 'Message',
    text: ({ text }) => text,
    fills: true,
    length: ({ text }) => text.length * 0.84,
    className: (line) => `prose ${tone(line)}`,
  },
];

export type ReadLog = (query: LogQuery, page: Page) => Promise<{ total: number; lines: LogLine[] }>;

/** Reads a log that the window already holds. */
export const readLines =
  (all: LogLine[]): ReadLog =>
  async ({ severities, contains = '' }, { offset, limit }) => {
    const lines = all.filter(
      ({ severity, code, text }) =>
        (severities?.includes(severity) ?? true) && `${code} ${text}`.toLowerCase().includes(contains.toLowerCase()),
    );
    return { total: lines.length, lines: lines.slice(offset, offset + limit) };
  };

export function LogGrid({ name, read, version }: { name: string; read: ReadLog; version: unknown }): ReactNode {
  const [contains, setContains] = useState('');
  const [level, setLevel] = useState('All lines');
  return (
    <PagedGrid
      {...{ name, columns }}
      noun="line"
      version={version}
      narrowing={`${level} ${contains}`}
      fetchRows={async (_query, page) => {
        const { total, lines } = await read({ severities: SEVERITIES[level], contains }, page);
        return { total, rows: lines };
      }}
      heading={
        <>
          <SearchBox label="Search the log" value={contains} onText={setContains} />
          <select aria-label="Severity" value={level} onChange={({ target }) => setLevel(target.value)}>
            {Object.keys(SEVERITIES).map((label) => (
              <option key={label}>{label}</option>
            ))}
          </select>
        </>
      }
    />
  );
}
