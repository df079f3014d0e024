import { type ReactNode, useState } from 'react';
import { isFileDefinition } from '../../engine/model/column-type';
import { counted } from '../../engine/model/counted';
import { type Column, columnSchema, fileFormatSchema, spellingProperties } from '../../engine/model/definition';
import { freeName, nameFault } from '../../engine/model/names';
import { objectSchemas } from '../../engine/model/repository';
import { schemaColumns } from '../form/editable-column';
import { EditableGrid } from '../form/editable-grid';
import { FileFormatForm } from '../form/file-format-form';
import { PropertyForm } from '../form/property-form';
import { DATABASE_TYPES } from '../navigator/new-object';
import { Page } from '../parts/page';
import { useBench } from '../state/context';
import { followEdit } from '../state/edits';
import type { ViewProps } from '../state/view-props';
import { showCreateTable } from '../wizards/create-table-dialog';
import { portFollowers } from './followers';

/** The first of each is a new column's. */
const NATIVE_TYPES: Record<string, string[]> = {
  'Flat File': ['string', 'nstring', 'number', 'int', 'bigint', 'double', 'datetime'],
  Oracle: ['varchar2', 'nvarchar2', 'char', 'clob', 'number(p,s)', 'number', 'date', 'timestamp', 'raw', 'blob'],
  'Microsoft SQL Server': ['varchar', 'nvarchar', 'char', 'int', 'bigint', 'decimal', 'float', 'datetime', 'varbinary'],
};
const USUAL_TYPES = ['varchar', 'char', 'text', 'integer', 'bigint', 'decimal', 'double', 'date', 'timestamp', 'blob'];
const COBOL = ['level', 'occurs', 'redefines', 'usage', 'sign', 'realPoint'];

/** A source or a target. */
export function DefinitionView({ id, object, problems, edit }: ViewProps<'source' | 'target'>): ReactNode {
  const bench = useBench();
  const [current, setCurrent] = useState<number>();
  const { columns, databaseType, format } = object;
  const isFile = isFileDefinition(object);
  const names = columns.map(({ name }) => name);
  const types = NATIVE_TYPES[databaseType] ?? USUAL_TYPES;
  const column = current === undefined ? undefined : columns[current];
  const details = isFile
    ? ['dateFormat', 'width', 'fileName', ...(databaseType !== 'Flat File' || format?.delimited === false ? COBOL : [])]
    : ['references'];
  const gridColumns = schemaColumns<Column>(columnSchema, {
    name: { check: (name, index) => nameFault(name, names.toSpliced(index, 1)) },
    type: { title: 'Datatype', suggestions: types },
    precision: {},
    scale: {},
    primaryKey: {
      title: 'Key',
      hint: 'Primary key',
      set: (row, on: boolean) => ({ ...row, primaryKey: on, notNull: on || row.notNull }),
    },
    notNull: {},
  });
  return (
    <Page {...{ id, problems }} facts={`${databaseType} · ${counted(columns.length, 'column')}`}>
      <div className="page-columns">
        <section>
          <EditableGrid
            label="Columns"
            noun="column"
            rows={columns}
            columns={gridColumns}
            mostRows={20}
            tools={
              <button
                type="button"
                className="button"
                disabled={!columns.length}
                onClick={() => showCreateTable(bench, object)}
              >
                Generate SQL
              </button>
            }
            onCurrent={setCurrent}
            newRow={() => columnSchema.parse({ name: freeName('NEWFIELD', names), type: types[0], precision: 50 })}
            onChange={(rows, edited) => {
              edit((draft) => Object.assign(draft, { columns: rows }));
              if (edited && edited.before.name !== edited.after.name)
                followEdit(bench, portFollowers(bench, id, columns, rows));
            }}
          />
        </section>
        <section>
          {column && (
            <>
              <h3>Column {column.name}</h3>
              <PropertyForm
                schema={columnSchema}
                value={column}
                only={[...details, 'description']}
                hints={{
                  references: { label: 'Foreign key to', placeholder: 'TABLE.COLUMN' },
                  dateFormat: { label: 'Its own date format', placeholder: object.dateFormat },
                  width: { label: 'Width in bytes (0 by type)' },
                  fileName: { label: "It holds the file's name" },
                  realPoint: { label: 'The decimal point is a character' },
                  description: { label: 'Column description' },
                }}
                onChange={(change) => edit((draft) => Object.assign(draft.columns[current as number], change))}
              />
            </>
          )}
          <h3>Properties</h3>
          <PropertyForm
            schema={objectSchemas[id.kind]}
            value={object}
            omit={['database', ...(isFile ? ['owner'] : ['lineEndings', ...Object.keys(spellingProperties)])]}
            hints={{ databaseType: { options: [...DATABASE_TYPES, 'VSAM'] } }}
            onChange={(change) =>
              edit((draft) => {
                Object.assign(draft, change);
                if (change.databaseType === 'Flat File') draft.format ??= fileFormatSchema.parse({});
              })
            }
          />
          {isFile && (
            <>
              <h3>File format</h3>
              <FileFormatForm
                format={format ?? fileFormatSchema.parse({ delimited: databaseType === 'Flat File' })}
                onChange={(next) => edit((draft) => Object.assign(draft, { format: next }))}
              />
            </>
          )}
        </section>
      </div>
    </Page>
  );
}
