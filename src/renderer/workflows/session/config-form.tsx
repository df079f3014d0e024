import type { ReactNode } from 'react';
import { type Config, configSchema } from '../../../engine/model/session';
import { Select } from '../../form/inputs';
import { FormRow, PropertyForm, type PropertyFormProps } from '../../form/property-form';
import { Section } from '../../form/section';
import { namesInFolder } from '../../navigator/folders';
import { useBench, useBenchState } from '../../state/context';
import { findReferenced } from '../../state/find-referenced';
import { loadedValue, useLoad } from '../../state/use-load';
import { effective, type SessionEditing, useConnectionNames } from './session-editing';

const ERRORS = ['stopOnErrors', 'onSqlError', 'onProcedureError', 'onPreCommandError'];
const ROW_DATA = ['logRowData', 'logSourceRowData', 'dataDelimiter'];
const ERROR_LOGS = {
  none: [],
  database: ['errorLogConnection', 'errorLogPrefix', ...ROW_DATA],
  file: ['errorLogDirectory', 'errorLogFile', ...ROW_DATA],
};

export function ConfigForm(
  props: Pick<PropertyFormProps<Config>, 'value' | 'overrides' | 'onReset' | 'onChange'>,
): ReactNode {
  const { errorLog } = { ...props.value, ...props.overrides };
  const hints = {
    stopOnErrors: { help: 'The session fails at this many row errors. With 0 it never does.' },
    errorLogConnection: { suggestions: useConnectionNames() },
  };
  const form = { ...props, schema: configSchema, hints };
  return (
    <>
      <Section title="Error handling" startsOpen>
        <PropertyForm {...form} only={[...ERRORS, 'errorLog', ...(ERROR_LOGS[errorLog] ?? [])]} />
      </Section>
      <Section title="Advanced" startsOpen>
        <PropertyForm {...form} omit={[...ERRORS, 'errorLog', ...Object.values(ERROR_LOGS).flat(), 'description']} />
      </Section>
    </>
  );
}

/** A session's configuration object, with what the session changes in it. */
export function SessionConfig({ editing }: { editing: SessionEditing }): ReactNode {
  const { folder, session, use, change, editSettings } = editing;
  const bench = useBench();
  const revision = useBenchState((state) => state.revision);
  const { objects } = useBenchState(({ catalogue }) => catalogue);
  const { config: name } = effective(editing);
  const found = loadedValue(useLoad(() => findReferenced(bench, { folder, kind: 'config', name }), [name, revision]));
  const base = found?.object ?? configSchema.parse({ name: '-' });
  const names = Object.fromEntries(namesInFolder(objects, folder, 'config').map((each) => [each, each]));
  return (
    <>
      <FormRow label="Configuration object">
        <Select
          label="Configuration object"
          value={name}
          options={{ '': 'The defaults', ...names }}
          onChange={(config) => change({ config })}
        />
      </FormRow>
      <ConfigForm
        value={use ? { ...base, ...session.configOverrides } : base}
        overrides={(use ?? session).configOverrides}
        onReset={(key) => editSettings(({ configOverrides }) => delete configOverrides[key])}
        onChange={(part) => editSettings(({ configOverrides }) => Object.assign(configOverrides, part))}
      />
    </>
  );
}
