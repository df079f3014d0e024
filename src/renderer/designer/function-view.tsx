import { type ReactNode, useMemo } from 'react';
import { checkName, freeName, namesOf } from '../../engine/editing/names';
import { portRewrite } from '../../engine/editing/rewrite';
import type { Scope } from '../../engine/expression/contract';
import { type UserFunction, userFunctionSchema } from '../../engine/model/mapping';
import { byName } from '../../engine/model/repository';
import { userFunctions } from '../../engine/validation/build-graph';
import { ExpressionEditor } from '../code/expression-editor';
import { userFunctionWords } from '../code/words';
import type { EditableColumn } from '../form/editable-column';
import { EditableGrid } from '../form/editable-grid';
import { PropertyForm } from '../form/property-form';
import { Page } from '../parts/page';
import type { ViewProps } from '../state/view-props';
import { datatypeText } from './datatype-text';
import { faultOf, isForItsMapping } from './editing';
import { datatypeColumns } from './panel/datatype-columns';
import { useLibrary } from './use-library';

type Argument = UserFunction['arguments'][number];

export function FunctionView({ id, object, problems, edit }: ViewProps<'function'>): ReactNode {
  const { library } = useLibrary(id.folder, []);
  const own = object.arguments;
  const set = (change: Partial<UserFunction>): void => edit((draft) => Object.assign(draft, change));
  const [scope, words] = useMemo(() => {
    // A function may call a private one.
    const all = (library ? userFunctions(library.repository, id.folder) : []).map((each) => ({
      ...each,
      private: false,
    }));
    const inside: Scope = {
      highPrecision: false,
      aggregates: true,
      port: (name) => byName(own, name),
      userFunction: (name) => byName(all, name),
    };
    const given = own.map((each) => ({ text: each.name, group: 'Arguments', detail: datatypeText(each) }));
    return [inside, [...given, ...userFunctionWords(all.filter(({ name }) => name !== id.name))]];
  }, [library, id, own]);
  const name: EditableColumn<Argument> = {
    title: 'Name',
    get: (row) => row.name,
    set: (row, text: string) => ({ ...row, name: text }),
    check: (text, index) => faultOf(() => checkName(text, own.toSpliced(index, 1))),
  };
  const control = (
    <ExpressionEditor
      label="Expression"
      {...{ scope, words }}
      ignores={isForItsMapping}
      value={object.expression}
      onChange={(expression) => set({ expression })}
    />
  );
  return (
    <Page {...{ id, problems }} facts={`called as :UDF.${id.name}(${namesOf(own).join(', ')})`}>
      <section className="narrow">
        <EditableGrid
          label="Arguments"
          noun="argument"
          rows={own}
          columns={[name, ...datatypeColumns<Argument>()]}
          mostRows={10}
          newRow={() => ({ name: freeName('ARGUMENT', own), type: 'string' as const, precision: 50, scale: 0 })}
          onChange={(rows, edited) =>
            set({
              arguments: rows,
              expression: edited
                ? portRewrite(edited.before.name, edited.after.name)(object.expression)
                : object.expression,
            })
          }
        />
        <PropertyForm
          schema={userFunctionSchema}
          value={object}
          only={['expression', 'private', 'description']}
          hints={{ expression: { control }, private: { label: 'Private: only other functions can call it' } }}
          onChange={set}
        />
      </section>
    </Page>
  );
}
