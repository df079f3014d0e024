import type { CustomCellEditorProps } from 'ag-grid-react';
import { type ReactNode, useEffect, useRef } from 'react';
import type { EditableColumn } from './editable-column';

import { Select, SuggestingInput } from './inputs';

type CellEditorProps = CustomCellEditorProps & { definition(): EditableColumn<unknown> };

export function CellEditor({
  definition,
  value,
  eventKey,
  cellStartedEdit,
  onValueChange,
}: CellEditorProps): ReactNode {
  const { title, choices, suggestions } = definition();
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const control = frame.current?.firstElementChild as HTMLInputElement | HTMLSelectElement;
    const typed = eventKey?.length === 1 ? eventKey : undefined;
    if (cellStartedEdit) control.focus();
    if (typed && !choices) onValueChange(typed);
    else if (control instanceof HTMLInputElement) control.select();
  }, []);
  return (
    <div ref={frame} className="column">
      {choices ? (
        <Select label={title} value={value} options={choices} onChange={onValueChange} />
      ) : (
        <SuggestingInput
          aria-label={title}
          value={value}
          suggestions={suggestions}
          onChange={({ target }) => onValueChange(target.value)}
        />
      )}
    </div>
  );
}
