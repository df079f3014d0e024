import {
  CellStyleModule,
  ClientSideRowModelModule,
  type ColDef,
  CustomEditorModule,
  type GridApi,
  RenderApiModule,
  RowApiModule,
  RowSelectionModule,
  ScrollApiModule,
} from 'ag-grid-community';
import { AgGridReact, type CustomCellRendererProps } from 'ag-grid-react';
import { ArrowDown, ArrowUp, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import '../grid/grid.css';
import { HEADER_HEIGHT, ROW_HEIGHT, rowSelection, SCROLL_BAR, styleNonce, theme } from '../grid/grid-options';
import { classes } from '../parts/classes';
import { IconButton } from '../parts/icon-button';
import { useCommitOnClose } from '../state/keep-unsaved';
import { CellEditor } from './cell-editor';
import type { EditableColumn } from './editable-column';
import { wholeNumber } from './inputs';

interface EditableGridProps<T> {
  /** Names the grid. */
  label: string;
  /** Names a row in the buttons: `Add a column`. */
  noun: string;
  rows: readonly T[];
  columns: EditableColumn<T>[];
  /** `edited` is given where one cell changed, so that a rename can be followed. */
  onChange(rows: T[], edited?: { before: T; after: T; index: number }): void;
  /** Without it, rows cannot be added, removed or moved. */
  newRow?(): T;
  /** The row that has the cursor. */
  current?: number;
  onCurrent?(index: number): void;
  /** Be as tall as the rows need, up to this many. Without it the grid fills its space. */
  mostRows?: number;
  tools?: ReactNode;
}

const modules = [
  ClientSideRowModelModule,
  CustomEditorModule,
  RowSelectionModule,
  CellStyleModule,
  ScrollApiModule,
  RenderApiModule,
  RowApiModule,
];

/** A row is known by its place, so that a change to it keeps the cursor where it is. */
interface Line<T> {
  index: number;
  row: T;
}

const getRowId = ({ data }: { data: Line<unknown> }): string => String(data.index);

const canEdit = <T,>({ set, isEditable }: EditableColumn<T>, row: T): boolean =>
  Boolean(set) && (isEditable?.(row) ?? true);

/** A list of like things in a grid. Enter or typing edits a cell, and Space switches a check box. */
export function EditableGrid<T>(props: EditableGridProps<T>): ReactNode {
  const { label, noun, rows, columns, onChange, newRow, current, onCurrent, mostRows, tools } = props;
  const latest = useRef(props);
  latest.current = props;
  const [api, setApi] = useState<GridApi<Line<T>>>();
  const [chosen, setChosen] = useState<number[]>([]);
  const [fault, setFault] = useState<string>();
  /** The row to go to, once the grid has the new rows. */
  const next = useRef<{ index: number; edits: boolean }>(undefined);
  const rowData = useMemo(() => rows.map((row, index) => ({ index, row })), [rows]);
  useCommitOnClose(() => api?.stopEditing());

  function put(place: number, index: number, given: string | boolean): void {
    const { rows, columns, onChange } = latest.current;
    const { type, get, set, check } = columns[place];
    const before = rows[index];
    const value = type === 'whole' ? wholeNumber(String(given) || '0') : given;
    if (!set || before === undefined || value === get(before)) return;
    const refusal = value === undefined ? `${given} is not a whole number.` : check?.(String(given), index);
    setFault(refusal);
    if (refusal) return;
    const after = set(before, value as never);
    onChange(rows.with(index, after), { before, after, index });
  }

  const columnDefs = useMemo(
    () =>
      columns.map(({ title, hint, type = 'text', width, leastWidth = 110, choices }, place): ColDef<Line<T>> => {
        const column = (): EditableColumn<T> => latest.current.columns[place] ?? columns[place];
        const isFlag = type === 'flag';
        const titleWidth = title.length * 7.4 + 24;
        const Flag = ({ data, value }: CustomCellRendererProps<Line<T>>): ReactNode =>
          data && (
            <input
              type="checkbox"
              tabIndex={-1}
              aria-label={hint ?? title}
              checked={value}
              disabled={!canEdit(column(), data.row)}
              onChange={() => put(place, data.index, !value)}
            />
          );
        return {
          colId: String(place),
          headerName: title,
          sortable: false,
          suppressMovable: true,
          cellDataType: false,
          ...(width || type !== 'text'
            ? { initialWidth: width ?? Math.max(titleWidth, choices ? 110 : 34), minWidth: 28 }
            : { initialFlex: 1, minWidth: Math.max(titleWidth, leastWidth) }),
          valueGetter: ({ data }) => data && column().get(data.row),
          valueFormatter: ({ value }) => column().choices?.[value] ?? String(value),
          // The grid's own events come later, which is too late for a window that is closing.
          valueSetter({ data, newValue }) {
            put(place, data.index, newValue);
            return false;
          },
          editable: ({ data }) => !isFlag && data !== undefined && canEdit(column(), data.row),
          cellEditor: CellEditor,
          cellEditorParams: { definition: column },
          cellRenderer: isFlag ? Flag : undefined,
          cellClassRules: {
            error: ({ data }) => Boolean(data && column().severity?.(data.row) === 'error'),
            warning: ({ data }) => Boolean(data && column().severity?.(data.row) === 'warning'),
          },
          cellClass: ({ data }) =>
            classes(isFlag && 'flag', type === 'whole' && 'numeric', data && column().className?.(data.row)),
          suppressKeyboardEvent({ event, data, editing }) {
            // The Escape that ends an edit must not close the panel or the dialog too.
            if (editing && event.key === 'Escape') event.preventDefault();
            if (editing) return event.key.startsWith('Arrow');
            if (!isFlag || !data || event.key !== ' ') return event.key === 'Delete' || event.key === 'Backspace';
            event.preventDefault();
            if (canEdit(column(), data.row)) put(place, data.index, !column().get(data.row));
            return true;
          },
        };
      }),
    [columns.map(({ title, leastWidth }) => `${title} ${leastWidth}`).join('\n')],
  );

  function goTo(index: number): void {
    const node = api?.getRowNode(String(index));
    if (!node || node.isSelected()) return;
    node.setSelected(true, true);
    api?.ensureIndexVisible(index);
  }
  useEffect(() => {
    if (current !== undefined) goTo(current);
  }, [api, current]);

  function onRowDataUpdated(): void {
    const wanted = next.current;
    if (!wanted || !api) return;
    next.current = undefined;
    goTo(wanted.index);
    onCurrent?.(wanted.index);
    if (!wanted.edits) return;
    api.setFocusedCell(wanted.index, '0');
    api.startEditingCell({ rowIndex: wanted.index, colKey: '0' });
  }
  // A row can be added before the grid is ready.
  useEffect(onRowDataUpdated, [api]);

  const picked = chosen.filter((index) => index < rows.length);
  const [first, last] = [Math.min(...picked), Math.max(...picked)];
  function change(changed: T[], index: number, edits = false): void {
    next.current = { index, edits };
    setFault(undefined);
    onChange(changed);
  }
  function add(): void {
    const index = picked.length ? last + 1 : rows.length;
    if (newRow) change(rows.toSpliced(index, 0, newRow()), index, true);
  }
  const remove = (): void =>
    change(
      rows.filter((_, index) => !picked.includes(index)),
      Math.min(first, rows.length - picked.length - 1),
    );
  const move = (by: number): void => change(rows.toSpliced(first, 1).toSpliced(first + by, 0, rows[first]), first + by);
  const isOne = picked.length === 1;

  const height = mostRows && HEADER_HEIGHT + Math.min(rows.length, mostRows) * ROW_HEIGHT + SCROLL_BAR;
  return (
    <section className={classes('grid editable-grid', !mostRows && 'column')} aria-label={label}>
      <header className="bar">
        <h3 className="clip">{label}</h3>
        {tools}
        {newRow && (
          <>
            <IconButton icon={Plus} label={`Add ${/^[aeiou]/.test(noun) ? 'an' : 'a'} ${noun}`} onClick={add} />
            <IconButton icon={Trash2} label={`Remove the ${noun}`} disabled={!picked.length} onClick={remove} />
            <IconButton
              icon={ArrowUp}
              label={`Move the ${noun} up`}
              disabled={!isOne || first === 0}
              onClick={() => move(-1)}
            />
            <IconButton
              icon={ArrowDown}
              label={`Move the ${noun} down`}
              disabled={!isOne || first === rows.length - 1}
              onClick={() => move(1)}
            />
          </>
        )}
      </header>
      {fault && (
        <p className="note error" role="alert">
          {fault}
        </p>
      )}
      <div className={mostRows ? undefined : 'grow'} style={{ height }} hidden={rows.length === 0}>
        <AgGridReact<Line<T>>
          {...{ modules, theme, styleNonce, columnDefs, rowData, getRowId, rowSelection, onRowDataUpdated }}
          animateRows={false}
          suppressNoRowsOverlay
          stopEditingWhenCellsLoseFocus
          onGridReady={(event) => setApi(event.api)}
          onSelectionChanged={(event) => setChosen(event.api.getSelectedRows().map(({ index }) => index))}
          onCellFocused={({ rowIndex, sourceEvent }) => {
            if (rowIndex === null) return;
            if (!(sourceEvent instanceof MouseEvent)) goTo(rowIndex);
            onCurrent?.(rowIndex);
          }}
        />
      </div>
    </section>
  );
}
