import { existsSync, readFileSync } from 'node:fs';
import { requireTable } from '../data/database-rows';
import { useDatabase } from '../data/use-database';
import type { Source, Target } from '../model/definition';
import { PortsideError } from '../model/error';
import { runPlaces } from '../workflow/run-places';
import { locate, type Places } from '../workspace/places';
import type { Workspace } from '../workspace/workspace';
import { writeFiles } from '../workspace/write-files';
import { proposeFile } from './file/propose-file';
import type { Reading } from './file/reading';
import { keptName } from './kept-name';
import { designLoad, type LoadRequest } from './load/design-load';
import { columnsOfTable } from './table/declared-column';
import type { DeclaredTable } from './table/parse-create-table';

/** What the window's wizards ask for. The window saves the objects, so that they can be undone. */
export function wizardWork(workspace: Workspace) {
  const places = (): Places => runPlaces(workspace.root, workspace.settings, {});
  return {
    proposeFile: (path: string, reading: Reading, rowLimit?: number | null) =>
      proposeFile(path, reading, { rowLimit: rowLimit ?? undefined }),
    designLoad: (request: LoadRequest) => designLoad(workspace, request),
    /** Copies a file to where a session looks for the source's, unless told otherwise. */
    keepSourceFile(path: string, source: string): string {
      const kept = locate(places(), 'source', { directory: '', file: keptName(source, path) }, {});
      const content = readFileSync(path);
      if (!existsSync(kept)) writeFiles(new Map([[kept, content]]));
      else if (!readFileSync(kept).equals(content))
        throw new PortsideError('exists', `${kept} is another file. Give the source another name.`);
      return kept;
    },
    describeTables: (connection: string, tables: string[]) =>
      useDatabase(places(), connection, 'read', (database) =>
        tables.map((table): DeclaredTable => {
          const info = requireTable(database, table);
          const { databaseType } = database.dialect;
          const owner = table.slice(0, -info.name.length).replace(/\.$/, '');
          return { name: info.name, owner, databaseType, columns: columnsOfTable(info, databaseType) };
        }),
      ),
    tableSql: (connection: string, { name, columns, databaseType }: Source | Target) =>
      useDatabase(places(), connection, 'read', (database) => ({
        sql: database.tableSql(name, columns, databaseType),
        exists: Boolean(database.describe(name)),
      })),
    createTable: (connection: string, { name, columns, databaseType }: Source | Target) =>
      useDatabase(places(), connection, 'write', (database) => database.createTable(name, columns, databaseType)),
  };
}
