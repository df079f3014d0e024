import { type ReactNode, useMemo, useState } from 'react';
import { formatCount } from '../../engine/model/counted';
import type { Cells, RowSource, RowsRead, RowsRequest } from '../../engine/model/data';
import type { Column, FetchRows } from '../grid/column';
import { PagedGrid } from '../grid/paged-grid';
import { useInspector } from '../inspect/use-inspector';
import { Empty } from '../parts/empty';
import { useBench } from '../state/context';
import { ownSlot } from '../state/slot';
import { Failure } from './failure';

const FIRST_ROWS = 20_000;

const nameOf = (source: RowSource): string =>
  'file' in source ? source.file : 'table' in source ? source.table : 'Query';

function columnsOf({ columns }: RowsRead, isFile: boolean): Column<Cells>[] {
  return columns.map(({ name, isNumeric }, index) => {
    const isFault = isFile && index === columns.length - 1;
    return {
      title: name,
      numeric: isNumeric,
      queryable: true,
      text: (row) => (isFault ? row[index] || undefined : row[index]),
      className: () => (isFault ? 'prose rejected' : undefined),
      exported: isFault || (isFile && index === 0) ? [] : undefined,
    };
  });
}

function RowsGrid({ request, read, heading }: { request: RowsRequest; read: RowsRead; heading: ReactNode }): ReactNode {
  const { host } = useBench();
  // One request at a time finds the process that holds the rows.
  const fetchRows = useMemo((): FetchRows<Cells> => {
    let last: Promise<unknown> = Promise.resolve();
    return (query, page) => {
      const next = last.then(() => host.pageRows(ownSlot(), request, query, page));
      last = next.catch(() => {});
      return next;
    };
  }, [host, request]);
  return (
    <PagedGrid
      name={nameOf(request.source)}
      columns={columnsOf(read, 'file' in request.source)}
      {...{ fetchRows, heading }}
    />
  );
}

interface RowsViewProps {
  source: RowSource;
  /** The rows are read again when this changes. */
  version: string;
  tools?: ReactNode;
}

/** The rows of a table, a query or a file. */
export function RowsView({ source, version, tools }: RowsViewProps): ReactNode {
  const { host } = useBench();
  const [limit, setLimit] = useState(FIRST_ROWS);
  const [tries, setTries] = useState(0);
  const { loading, isBusy, stop } = useInspector(
    async (slot) => {
      const request = { source, limit, version: ownSlot() };
      return { request, read: await host.readRows(slot, request) };
    },
    [limit, version, tries],
  );
  if (isBusy || !loading) {
    const button = (
      <button type="button" className="button" onClick={stop}>
        Stop reading
      </button>
    );
    return (
      <div className="column reading">
        <div className="loading" role="progressbar" aria-label="Loading" />
        <Empty title={'query' in source ? 'The query is running' : `Reading ${nameOf(source)}`} action={button} />
      </div>
    );
  }
  if ('error' in loading) return <Failure error={loading.error} onRetry={() => setTries(tries + 1)} />;
  const { request, read } = loading.value;
  const heading = (
    <>
      <h2>{nameOf(source)}</h2>
      {tools}
    </>
  );
  return (
    <div className="column">
      {read.hasMore && (
        <p className="more-rows">
          These are the first {formatCount(read.count)} rows. Sorting, filters and export see only them.{' '}
          <button type="button" className="link" onClick={() => setLimit(Number.MAX_SAFE_INTEGER)}>
            Read all rows
          </button>
        </p>
      )}
      <RowsGrid key={request.version} {...{ request, read, heading }} />
    </div>
  );
}
