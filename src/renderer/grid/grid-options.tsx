import {
  CellStyleModule,
  type ColDef,
  ColumnApiModule,
  type GridApi,
  InfiniteRowModelModule,
  RowSelectionModule,
  TextEditorModule,
  TextFilterModule,
  themeQuartz,
} from 'ag-grid-community';
import type { CustomCellRendererProps } from 'ag-grid-react';
import type { ReactNode } from 'react';
import { classes } from '../parts/classes';
import type { Column, GridQuery } from './column';
import { isPlain, Value } from './value';

export const ROW_HEIGHT = 24;
export const HEADER_HEIGHT = 26;
export const SCROLL_BAR = 14;

export const rowSelection = {
  mode: 'multiRow',
  checkboxes: false,
  headerCheckbox: false,
  enableClickSelection: true,
} as const;

export { styleNonce } from '../platform/style-nonce';

export const modules = [
  InfiniteRowModelModule,
  TextFilterModule,
  RowSelectionModule,
  CellStyleModule,
  ColumnApiModule,
  TextEditorModule,
];

export const theme = themeQuartz.withParams({
  browserColorScheme: 'inherit',
  backgroundColor: 'var(--surface)',
  foregroundColor: 'var(--text)',
  accentColor: 'var(--accent)',
  borderColor: 'var(--line)',
  headerBackgroundColor: 'var(--raised)',
  selectedRowBackgroundColor: 'color-mix(in srgb, var(--accent) 12%, transparent)',
  fontFamily: 'inherit',
  fontSize: 12,
  dataFontSize: 12,
  headerFontSize: 12,
  headerFontWeight: 600,
  iconSize: 14,
  spacing: 4,
  cellHorizontalPadding: 10,
  rowHeight: ROW_HEIGHT,
  headerHeight: HEADER_HEIGHT,
  columnBorder: true,
  wrapperBorder: false,
  wrapperBorderRadius: 0,
});

/** In characters of the usual width. Names in capitals take more. */
const lengthOf = (text: string): number => text.length + (text.match(/[A-Z]/g)?.length ?? 0) / 6;

export function widthOf<T>({ title, text, length, queryable, fills }: Column<T>, sample: T[]): number {
  const lengths = sample.map((row) => length?.(row) ?? lengthOf(text(row) || 'empty'));
  return Math.min(
    fills ? 4000 : 440,
    Math.max(title.length * 8.4 + (queryable ? 58 : 24), Math.max(0, ...lengths) * 7.3 + 26),
  );
}

const Cell = <T,>({ data, shown }: CustomCellRendererProps<T> & { shown: Column<T> }): ReactNode =>
  data && (shown.render?.(data) ?? <Value text={shown.text(data)} />);

/** Columns as wide as a sample of their rows needs. */
export function columnDefinitions<T>(columns: Column<T>[], sample: T[]): ColDef<T>[] {
  return columns.map((column, index) => ({
    colId: String(index),
    headerName: column.title,
    initialWidth: widthOf(column, sample),
    ...(column.fills && { initialFlex: 1, minWidth: widthOf(column, sample) }),
    editable: ({ data }) => Boolean(data && column.canEdit?.(data)),
    cellDataType: false,
    sortable: Boolean(column.queryable),
    filter: column.queryable && 'agTextColumnFilter',
    filterParams: { filterOptions: ['contains'], maxNumConditions: 1, debounceMs: 200 },
    valueGetter: ({ data }) => data && column.text(data),
    cellClass: ({ data }) => classes(column.numeric && 'numeric', data && column.className?.(data)),
    // A component for each cell would be most of the cost of scrolling.
    cellRendererSelector: ({ data, value }) =>
      data && (column.render?.(data) || !isPlain(value)) ? { component: Cell, params: { shown: column } } : undefined,
  }));
}

/** The sorting and filtering that the user has set. */
export function queryOf(api: GridApi): GridQuery {
  return {
    sort: api
      .getColumnState()
      .filter(({ sort }) => sort)
      .sort((a, b) => (a.sortIndex ?? 0) - (b.sortIndex ?? 0))
      .map(({ colId, sort }) => ({ column: Number(colId), descending: sort === 'desc' })),
    filters: Object.entries(api.getFilterModel() ?? {}).map(([colId, { filter }]) => ({
      column: Number(colId),
      contains: filter,
    })),
  };
}
