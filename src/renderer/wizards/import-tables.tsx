import { type ReactNode, useMemo, useState } from 'react';
import { counted } from '../../engine/model/counted';
import type { StandInTable } from '../../engine/model/data';
import { sourceSchema, targetSchema } from '../../engine/model/definition';
import { describeError } from '../../engine/model/error';
import { foundIn } from '../../engine/wizards/found-in';
import { type DeclaredTable, parseCreateTable } from '../../engine/wizards/table/parse-create-table';
import { Failure } from '../data/failure';
import { connectionOptions, useConnections } from '../data/use-connections';
import { FormDialog } from '../form/form-dialog';
import { Select, TextArea, TextInput } from '../form/inputs';
import { FormRow } from '../form/property-form';
import { useInspector } from '../inspect/use-inspector';
import { currentFolder } from '../navigator/folders';
import { DATABASE_TYPES } from '../navigator/new-object';
import { matches, SearchBox } from '../parts/search-box';
import { useBench } from '../state/context';
import { createObjects } from '../state/edits';
import { ownSlot } from '../state/slot';
import type { Bench } from '../state/store';
import { loadedValue } from '../state/use-load';
import { NamePicker } from './name-picker';

const KINDS = { source: 'Sources', target: 'Targets', both: 'Sources and targets' };
const MOST_LISTED = 300;

/** What both ways of importing ask, and do. `database` is the name under which the sources are listed. */
function useDestination(): {
  fields: ReactNode;
  fault?: string;
  create(tables: DeclaredTable[], database: string): Promise<void>;
} {
  const bench = useBench();
  const [kind, setKind] = useState('source');
  const [folder, setFolder] = useState(currentFolder(bench.getState()));
  const folders = bench.getState().catalogue.objects.map((id) => id.folder);
  const definitions = ({ owner, ...table }: DeclaredTable, database: string) => [
    ...(kind === 'target' ? [] : [foundIn(folder.trim(), 'source', sourceSchema.parse({ ...table, owner, database }))]),
    ...(kind === 'source' ? [] : [foundIn(folder.trim(), 'target', targetSchema.parse(table))]),
  ];
  return {
    fault: folder.trim() ? undefined : 'Name a folder.',
    create: (tables, database) =>
      createObjects(
        bench,
        tables.flatMap((table) => definitions(table, database)),
      ),
    fields: (
      <>
        <FormRow label="Import as">
          <Select label="Import as" value={kind} options={KINDS} onChange={setKind} />
        </FormRow>
        <FormRow label="Folder">
          <TextInput label="Folder" value={folder} suggestions={folders} onChange={setFolder} />
        </FormRow>
      </>
    ),
  };
}

function ImportTables({ first }: { first?: StandInTable }): ReactNode {
  const { host } = useBench();
  const connections = useConnections();
  const [given, setGiven] = useState(first?.connection);
  const connection = given ?? connections[0]?.name ?? '';
  const [chosen, setChosen] = useState(first ? [first.table] : []);
  const [search, setSearch] = useState('');
  const [tries, setTries] = useState(0);
  const { loading, isBusy } = useInspector(connection ? (slot) => host.listTables(slot, connection) : undefined, [
    connection,
    tries,
  ]);
  const tables = isBusy ? undefined : loadedValue(loading);
  const found = tables?.filter((name) => matches(name, search)) ?? [];
  const listed = found.filter((name, index) => index < MOST_LISTED || chosen.includes(name));
  const { fields, fault, create } = useDestination();
  return (
    <FormDialog
      title="Import definitions from a database"
      action={chosen.length ? `Import ${counted(chosen.length, 'table')}` : 'Import'}
      fault={connection ? fault : 'The workspace has no connection yet. Add one under Connections.'}
      isWaiting={!chosen.length}
      onSubmit={async () => create(await host.describeTables(ownSlot(), connection, chosen), connection)}
    >
      <FormRow label="Connection">
        <Select
          label="Connection"
          value={connection}
          options={connectionOptions(connections)}
          onChange={(name) => {
            setGiven(name);
            setChosen([]);
          }}
        />
      </FormRow>
      {fields}
      <div className="table-choice">
        <SearchBox label="Search tables" value={search} onText={setSearch} />
        {isBusy && <div className="loading" role="progressbar" aria-label="Loading" />}
        {!isBusy && loading && 'error' in loading && (
          <Failure error={loading.error} onRetry={() => setTries(tries + 1)} />
        )}
        {tables && (
          <NamePicker
            label="Tables"
            names={listed}
            chosen={chosen}
            onChange={(names) => setChosen([...chosen.filter((name) => !listed.includes(name)), ...names])}
          />
        )}
        {tables?.length === 0 && <small>{connection} has no tables.</small>}
        {found.length > listed.length && (
          <small>Search to find the other {counted(found.length - listed.length, 'table')}.</small>
        )}
      </div>
    </FormDialog>
  );
}

function PasteTables(): ReactNode {
  const [script, setScript] = useState('');
  const [databaseType, setDatabaseType] = useState('');
  const { fields, fault, create } = useDestination();
  const { tables = [], error } = useMemo((): { tables?: DeclaredTable[]; error?: string } => {
    try {
      return script.trim() ? { tables: parseCreateTable(script, databaseType) } : {};
    } catch (thrown) {
      return { error: describeError(thrown).message };
    }
  }, [script, databaseType]);
  return (
    <FormDialog
      title="Import definitions from CREATE TABLE"
      action="Import"
      fault={error ?? fault}
      isWaiting={!tables.length}
      onSubmit={() => create(tables, '')}
    >
      <div className="pasted-sql">
        <TextArea
          label="CREATE TABLE statements"
          value={script}
          placeholder="Paste one CREATE TABLE statement, or a whole script"
          onChange={setScript}
        />
        <small>{tables.map(({ name, columns }) => `${name}: ${counted(columns.length, 'column')}`).join(' · ')}</small>
      </div>
      <FormRow label="Database type">
        <Select
          label="Database type"
          value={databaseType || (tables[0]?.databaseType ?? 'SQLite')}
          options={DATABASE_TYPES.filter((type) => type !== 'Flat File')}
          onChange={setDatabaseType}
        />
      </FormRow>
      {fields}
    </FormDialog>
  );
}

export const showImportTables = (bench: Bench, first?: StandInTable): void =>
  bench.setState({ dialog: <ImportTables first={first} /> });

export const showPasteTables = (bench: Bench): void => bench.setState({ dialog: <PasteTables /> });
