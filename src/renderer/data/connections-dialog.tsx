import { Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { splitPassword } from '../../engine/model/connection-url';
import { counted } from '../../engine/model/counted';
import { freeName } from '../../engine/model/names';
import { sameName } from '../../engine/model/repository';
import { type Connection, connectionSchema } from '../../engine/model/settings';
import { FormDialog } from '../form/form-dialog';
import { Select, TextInput } from '../form/inputs';
import { FormRow } from '../form/property-form';
import { useInspector } from '../inspect/use-inspector';
import { DATABASE_TYPES } from '../navigator/new-object';
import { ChoiceList } from '../parts/choice-list';
import { IconButton } from '../parts/icon-button';
import { useBench } from '../state/context';
import { editSettings } from '../state/edits';
import type { Bench } from '../state/store';
import './data.css';
import { Failure } from './failure';

const EXAMPLES = [
  'sqlite:Data/warehouse.db',
  'postgres://user@host:5432/database',
  'mysql://user@host:3306/database',
  'odbc:DSN=name',
];
const DIALECTS = {
  '': "The database's own",
  ...Object.fromEntries(DATABASE_TYPES.filter((type) => type !== 'Flat File').map((type) => [type, type])),
};

function ConnectionTest({ connection, password }: { connection: Connection; password?: string }): ReactNode {
  const { host } = useBench();
  const [tries, setTries] = useState(0);
  const test = (): void => setTries(tries + 1);
  const { loading, isBusy, stop } = useInspector(
    tries ? (slot) => host.testConnection(slot, connection, password) : undefined,
    [tries],
  );
  return (
    <div className="connection-test">
      <button type="button" className="button" onClick={isBusy ? stop : test}>
        {isBusy ? 'Stop' : 'Test'}
      </button>
      {!isBusy && loading && 'error' in loading && <Failure error={loading.error} onRetry={test} />}
      {!isBusy && loading && 'value' in loading && (
        <output className="inserted">
          Connected to {loading.value.databaseType}, which has {counted(loading.value.tables, 'table')}.
        </output>
      )}
    </div>
  );
}

function ConnectionForm({
  connection,
  onChange,
}: {
  connection: Connection;
  onChange(part: Partial<Connection>): void;
}): ReactNode {
  const [password, setPassword] = useState<string>();
  // A password that was taken out while it is being typed would leave its other characters in the URL, to be saved.
  const [draft, setDraft] = useState<string>();
  function setUrl(typed: string): void {
    const split = splitPassword(typed);
    const isKeystroke = typed.length <= (draft ?? connection.url).length + 1;
    setDraft(isKeystroke ? typed : undefined);
    if (split.password !== undefined) setPassword(split.password);
    onChange({ url: split.url });
  }
  const { name, url, passwordVariable, databaseType } = connection;
  return (
    <div>
      <FormRow label="Name">
        <TextInput label="Name" value={name} onChange={(text) => onChange({ name: text })} />
      </FormRow>
      <FormRow
        label="URL"
        help="With no URL it is a stand-in: a SQLite file whose tables are made from the definitions."
      >
        <TextInput
          label="URL"
          value={draft ?? url}
          suggestions={EXAMPLES}
          placeholder="A stand-in"
          onChange={setUrl}
          onBlur={() => setDraft(undefined)}
        />
      </FormRow>
      {url && !url.startsWith('sqlite:') && (
        <FormRow
          label="Password variable"
          help={`${password === undefined ? '' : 'The password was taken out of the URL, and serves only for Test. '}Name the environment variable that holds the password, which is never stored.`}
        >
          <TextInput
            label="Password variable"
            value={passwordVariable}
            onChange={(text) => onChange({ passwordVariable: text })}
          />
        </FormRow>
      )}
      <FormRow label="Its SQL is for">
        <Select
          label="Its SQL is for"
          value={databaseType}
          options={DIALECTS}
          onChange={(type) => onChange({ databaseType: type })}
        />
      </FormRow>
      <ConnectionTest key={JSON.stringify(connection)} {...{ connection, password }} />
    </div>
  );
}

function ConnectionsDialog(): ReactNode {
  const bench = useBench();
  const [connections, setConnections] = useState(bench.getState().catalogue.settings.connections);
  const [chosen, setChosen] = useState(0);
  const names = connections.map(({ name }) => name.trim());
  const twice = names.find((name, index) => names.findIndex((other) => sameName(other, name)) !== index);
  function change(next: Connection[], index: number): void {
    setConnections(next);
    setChosen(Math.max(0, Math.min(index, next.length - 1)));
  }
  const add = (): void =>
    change([...connections, connectionSchema.parse({ name: freeName('NEW_CONNECTION', names) })], connections.length);
  const trimmed = connections.map((each) => ({ ...each, name: each.name.trim(), url: each.url.trim() }));
  return (
    <FormDialog
      title="Connections"
      action="Save"
      fault={names.includes('') ? 'Each connection needs a name.' : twice && `Two connections are named ${twice}.`}
      onSubmit={() => editSettings(bench, (draft) => Object.assign(draft, { connections: trimmed }))}
    >
      <div className="connections">
        <div className="column">
          <div className="bar">
            <span className="clip">{counted(connections.length, 'connection')}</span>
            <IconButton icon={Plus} label="Add a connection" onClick={add} />
            <IconButton
              icon={Trash2}
              label="Remove the connection"
              disabled={!connections.length}
              onClick={() => change(connections.toSpliced(chosen, 1), chosen)}
            />
          </div>
          {connections.length > 0 && (
            <ChoiceList label="Connections" items={connections} index={chosen} onMove={setChosen}>
              {({ name, url }) => (
                <>
                  <span className="clip" title={name}>
                    {name}
                  </span>
                  <small>{url.split(':')[0] || 'stand-in'}</small>
                </>
              )}
            </ChoiceList>
          )}
        </div>
        {connections[chosen] ? (
          <ConnectionForm
            key={`${chosen} ${connections.length}`}
            connection={connections[chosen]}
            onChange={(part) => setConnections(connections.with(chosen, { ...connections[chosen], ...part }))}
          />
        ) : (
          <p className="note">
            Add a connection to reach a database. One that a session names, and that is not listed here, is a stand-in.
          </p>
        )}
      </div>
    </FormDialog>
  );
}

export const showConnections = (bench: Bench): void => bench.setState({ dialog: <ConnectionsDialog /> });
