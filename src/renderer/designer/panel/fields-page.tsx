import type { ReactNode } from 'react';
import type { DiagramNode } from '../../../engine/editing/diagram';
import { addField, renameField } from '../../../engine/editing/edit-groups';
import { setPort } from '../../../engine/editing/edit-ports';
import { type Column, columnSchema } from '../../../engine/model/definition';
import type { TransformationOf } from '../../../engine/model/transformation';
import { schemaColumns } from '../../form/editable-column';
import { EditableGrid } from '../../form/editable-grid';
import { TextInput } from '../../form/inputs';
import { FormRow } from '../../form/property-form';
import { faultOf } from '../editing';
import { notNegative } from './datatype-columns';
import { useBox } from './use-box';

type Normalizer = TransformationOf<'normalizer'>;

/** A Normalizer's fields, from which its ports follow. */
export function FieldsPage({ node, transformation }: { node: DiagramNode; transformation: Normalizer }): ReactNode {
  const { set, change, rename } = useBox(node);
  const { fields, ports } = transformation;
  const number = { width: 54, check: notNegative };
  const columns = schemaColumns<Column>(columnSchema, {
    name: {
      title: 'Field',
      check: (name, index) => faultOf(() => renameField(transformation, fields[index].name, name)),
    },
    level: number,
    occurs: { ...number, width: 62 },
    type: {
      title: 'Datatype',
      width: 80,
      choices: { string: 'string', nstring: 'nstring', number: 'number', '': 'group' },
    },
    precision: { title: 'Prec', ...number },
    scale: number,
  });
  return (
    <>
      <EditableGrid
        label="Fields"
        noun="field"
        rows={fields}
        columns={columns}
        mostRows={16}
        newRow={() => addField(transformation).fields.at(-1) as Column}
        onChange={(rows, { before, after } = {} as never) =>
          before?.name === after?.name
            ? set({ fields: rows })
            : rename((old: Normalizer) => renameField(old, before.name, after.name))
        }
      />
      <p className="note">
        A field that occurs N times has N input ports, and gives N rows. A group holds the fields of a higher level
        under it.
      </p>
      {ports
        .filter(({ generated }) => generated === 'key')
        .map(({ name, currentValue }) => (
          <FormRow key={name} label={`Current value of ${name}`}>
            <TextInput
              label={`Current value of ${name}`}
              value={currentValue}
              onChange={(text) => change((old) => setPort(old, name, { currentValue: text }))}
            />
          </FormRow>
        ))}
    </>
  );
}
