import type {
  CellKeyDownEvent,
  CellMouseOverEvent,
  GridApi,
  IDatasource,
  IsFullWidthRowParams,
} from 'ag-grid-community';
import { AgGridReact } from 'ag-grid-react';
import { Copy, Download } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { counted, formatCount } from '../../engine/model/counted';
import { IconButton } from '../parts/icon-button';
import { Loaded } from '../parts/loaded';
import { useBench } from '../state/context';
import { tellFailure, whileBusy } from '../state/notices';
import { useLoad } from '../state/use-load';
import { widthOf } from './grid-options';
import './grid.css';
import { copyCell, copyRows, exportCsv, type GridSource } from './grid-actions';
import {
  columnDefinitions,
  HEADER_HEIGHT,
  modules,
  queryOf,
  ROW_HEIGHT,
  rowSelection,
  SCROLL_BAR,
  styleNonce,
  theme,
} from './grid-options';

const BLOCK = 100;
const TYPING_MS = 200;

interface PagedGridProps<T> extends GridSource<T> {
  /** Names the grid, and its export. Give the grid a new `key` for other rows or columns. */
  name: string;
  heading: ReactNode;
  noun?: string;
  /** The rows are fetched again when this changes. */
  version?: unknown;
  /** Changes with a filter of the owner's own. The grid then starts again from its first row. */
  narrowing?: string;
  /** Keeps the selection on its rows when they are fetched again. */
  rowId?(row: T): string;
  onSelect?(rows: T[]): void;
  /** Be as tall as the rows need, up to this many. Without it the grid fills its space. */
  mostRows?: number;
}

/** A cell may be too narrow for its value. */
function showInFull({ event, value }: CellMouseOverEvent): void {
  (event?.target as Element | undefined)?.closest('.ag-cell')?.setAttribute('title', value ?? '');
}

/** A row that has not been fetched is drawn without cells, since fast scrolling passes thousands of them. */
const isUnread = ({ rowNode }: IsFullWidthRowParams): boolean => !rowNode.data;
const Blank = (): null => null;

/** `version` is the one that it was fetched for. */
type FirstPage<T> = { total: number; rows: T[]; version: unknown };

function Grid<T>(props: PagedGridProps<T> & { first: FirstPage<T> }): ReactNode {
  const { name, heading, noun = 'row', version, narrowing, rowId, onSelect, mostRows, first } = props;
  const bench = useBench();
  const [api, setApi] = useState<GridApi<T>>();
  const [{ total, isFiltered }, setCount] = useState({ total: first.total, isFiltered: false });
  const [columnDefs] = useState(() => columnDefinitions(props.columns, first.rows));
  const source = useRef(props);
  source.current = props;
  const unshown = useRef<typeof first | undefined>(first);

  const datasource = useMemo((): IDatasource => {
    const needs = columnDefs.map(({ initialWidth = 0 }) => initialWidth);
    /** Later rows may be longer than the first, as their numbers are.  */
    function widen(grid: GridApi<T>, rows: T[]): void {
      for (const [index, column] of source.current.columns.entries()) {
        const newWidth = widthOf(column, rows);
        if (column.fills || !(newWidth > needs[index]) || grid.isDestroyed()) continue;
        needs[index] = newWidth;
        grid.setColumnWidths([{ key: String(index), newWidth }]);
      }
    }
    return {
      getRows({ api, startRow, endRow, successCallback, failCallback }) {
        const page = unshown.current;
        unshown.current = undefined;
        if (page) return successCallback(page.rows, page.total);
        // The grid asks after a delay, in which it may have been closed.
        if (api.isDestroyed()) return;
        const query = queryOf(api);
        source.current.fetchRows(query, { offset: startRow, limit: endRow - startRow }).then(
          (page) => {
            successCallback(page.rows, page.total);
            widen(api, page.rows);
            setCount({ total: page.total, isFiltered: query.filters.length > 0 });
          },
          (error) => {
            failCallback();
            tellFailure(bench)(error);
          },
        );
      },
    };
  }, [bench, columnDefs]);

  const shownVersion = useRef(first.version);
  useEffect(() => {
    if (!api || shownVersion.current === version) return;
    shownVersion.current = version;
    api.refreshInfiniteCache();
  }, [api, version]);

  const shownNarrowing = useRef(narrowing);
  useEffect(() => {
    if (!api || shownNarrowing.current === narrowing) return;
    const timer = setTimeout(() => {
      shownNarrowing.current = narrowing;
      api.deselectAll();
      api.setGridOption('datasource', { ...datasource });
    }, TYPING_MS);
    return () => clearTimeout(timer);
  }, [api, narrowing, datasource]);

  const act = (busy: string, work: (grid: GridApi<T>) => Promise<void>): void =>
    void (api && whileBusy(bench, busy, () => work(api)).catch(tellFailure(bench)));
  const copy = (): void => act('Copying', (grid) => copyRows(grid, props));

  function onCellKeyDown({ event, value }: Partial<CellKeyDownEvent<T>>): void {
    const { key, ctrlKey, metaKey } = event as KeyboardEvent;
    if (key !== 'c' || !(ctrlKey || metaKey)) return;
    if ((api?.getSelectedNodes().length ?? 0) > 1) copy();
    else act('Copying', () => copyCell(value));
  }

  const height = mostRows && HEADER_HEIGHT + Math.min(first.total, mostRows) * ROW_HEIGHT + SCROLL_BAR;
  return (
    <section className={mostRows ? 'grid' : 'grid column'} aria-label={name}>
      <header className="bar">
        {heading}
        <small className="clip">
          {isFiltered ? `${formatCount(total)} of ${counted(first.total, noun)}` : counted(total, noun)}
        </small>
        <IconButton icon={Copy} label="Copy the selected rows, or the first 10,000" onClick={copy} />
        <IconButton
          icon={Download}
          label="Export as CSV"
          onClick={() => act(`Exporting ${name}`, (grid) => exportCsv(grid, props, name))}
        />
      </header>
      <div className={mostRows ? undefined : 'grow'} style={{ height }}>
        <AgGridReact<T>
          {...{ modules, theme, styleNonce, columnDefs, datasource, rowSelection, onCellKeyDown }}
          rowModelType="infinite"
          cacheBlockSize={BLOCK}
          maxBlocksInCache={10}
          blockLoadDebounceMillis={20}
          rowBuffer={3}
          isFullWidthRow={isUnread}
          fullWidthCellRenderer={Blank}
          animateRows={false}
          suppressDragLeaveHidesColumns
          readOnlyEdit
          stopEditingWhenCellsLoseFocus
          getRowId={rowId && (({ data }) => rowId(data))}
          onCellEditRequest={({ column, data, oldValue, newValue }) =>
            (oldValue ?? '') !== (newValue ?? '') &&
            props.columns[Number(column.getColId())].onEdit?.(data, newValue ?? null)
          }
          onCellMouseOver={showInFull}
          onFilterChanged={({ api }) => api.deselectAll()}
          onSelectionChanged={({ api }) => onSelect?.(api.getSelectedRows())}
          onGridReady={(event) => setApi(event.api)}
        />
      </div>
    </section>
  );
}

/** Rows that the host pages, sorts and filters, with copy and export. */
export function PagedGrid<T>(props: PagedGridProps<T>): ReactNode {
  const first = useLoad(
    async () => ({
      ...(await props.fetchRows({ sort: [], filters: [] }, { offset: 0, limit: BLOCK })),
      version: props.version,
    }),
    [],
  );
  return (
    <Loaded from={first} failure={`${props.name} cannot be shown`}>
      {(page) => <Grid {...props} first={page} />}
    </Loaded>
  );
}
