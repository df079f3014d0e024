import { ClientSideRowModelModule } from 'ag-grid-community';
import { AgGridReact } from 'ag-grid-react';
import { type ReactNode, useEffect, useState } from 'react';
import { columnDefinitions, modules, rowSelection, styleNonce, theme } from './grid-options';

const columnDefs = columnDefinitions<string>([{ title: '', text: (row) => row, queryable: true }], []);

/**
 * A grid out of sight, made once the window is idle. The first grid in a page compiles the library and adds its styles,
 * and the last to close removes them, so without this one a click would wait for both.
 */
export function StandbyGrid(): ReactNode {
  const [isIdle, setIdle] = useState(false);
  useEffect(() => {
    const timer = setTimeout(setIdle, 300, true);
    return () => clearTimeout(timer);
  }, []);
  return (
    isIdle && (
      <div className="standby-grid" inert>
        <AgGridReact
          modules={[...modules, ClientSideRowModelModule]}
          {...{ theme, styleNonce, columnDefs, rowSelection }}
          rowData={['']}
        />
      </div>
    )
  );
}
