import type { FileLayout } from '../connectors/file/layout';
import { type LocatedConnection, locateConnection } from '../connectors/open-database';
import { isFileDefinition } from '../model/column-type';
import { type Column, columnSchema, type FileFormat, fileFormatSchema, type SourceInstance } from '../model/definition';
import { PortsideError } from '../model/error';
import type { GraphNode, SourceNode, TargetNode } from '../model/graph';
import { expand } from '../model/parameters';
import { byName } from '../model/repository';
import type { SessionInstance } from '../model/session';
import type { NodeOf } from '../transformations/contract';
import { checkSession, type SessionAnalysis, settingsOf, usesFile } from '../validation/check-session';
import { sourcesOf } from '../validation/check-streams';
import { isOfType, type Step } from '../validation/step';
import { locate, type Places } from '../workspace/places';
import { refusePackedFile } from '../workspace/refuse-packed-file';
import type { SessionJob } from './job';
import { stepsInUse } from './load-groups';

export interface BoundConnection extends LocatedConnection {
  /** The database that the session's SQL was written for. */
  databaseType: string;
}

export interface FileBinding {
  access: 'file';
  /** The file, or under `settings.fileList` the list of files. */
  path: string;
  layout: FileLayout;
  spelling: Pick<SourceInstance, 'dateFormat' | 'thousandSeparator' | 'decimalSeparator'>;
  settings: SessionInstance;
}

export interface TableBinding {
  access: 'table';
  connection: BoundConnection;
  /** Without its schema. Empty for a node that only runs SQL. */
  table: string;
  /** The owner or prefix that the session gives the table, if any. */
  schema: string;
  /** What the definition or the lookup knows of the table, in the types of `databaseType`. */
  columns: Column[];
  databaseType: string;
  settings: SessionInstance;
}

export type Binding = FileBinding | TableBinding;

/** The values that a binding depends on. */
export type BindingJob = Pick<SessionJob, 'plan' | 'parameters' | 'places'>;

/** Pastes in parameters where each has to have a value. */
export function expandAll({ parameters }: Pick<SessionJob, 'parameters'>, text: string, what: string): string {
  const expanded = expand(text, parameters);
  const missing = /(?:^|[^\p{L}\p{N}$])(\$\$?[\p{L}_][\p{L}\p{N}_]*)/u.exec(expanded)?.[1];
  if (!missing || !text.includes(missing)) return expanded;
  throw new PortsideError(
    'missing-parameter',
    `${what} uses ${missing}, which has no value. Give it one in a parameter file, or with --param.`,
  );
}

/** The database behind a connection's name. */
const bindConnection = (places: Places, name: string): BoundConnection => ({
  ...locateConnection(places, name),
  databaseType: byName(places.connections, name)?.databaseType ?? '',
});

/** Finds the file or the table behind each source, lookup and target of a session. */
export class Bindings {
  readonly steps: Step[];
  /** The steps that decide what `$Source` and `$Target` stand for, whichever of them are run. */
  private readonly whole: Step[];
  private readonly found = new Map<GraphNode, Binding | undefined>();

  constructor(
    private readonly job: BindingJob,
    readonly analysis: SessionAnalysis = checkSession(job.plan, job.parameters),
    live?: Step[],
  ) {
    const aroundLoad = analysis.steps.filter(
      ({ node }) => isOfType(node, 'stored-procedure') && node.properties.when !== 'row',
    );
    this.whole = [...new Set([...stepsInUse(analysis, analysis.targets), ...aroundLoad, ...(live ?? [])])];
    this.steps = live ?? this.whole;
  }

  /** Throws a PortsideError when a parameter, a connection or a path will not do. */
  of(node: GraphNode): Binding | undefined {
    if (!this.found.has(node)) this.found.set(node, this.bind(node));
    return this.found.get(node);
  }

  /** The steps that read or write something. */
  all(): { step: Step; binding: Binding }[] {
    return this.steps.flatMap((step) => {
      const binding = this.of(step.node);
      return binding ? [{ step, binding }] : [];
    });
  }

  /** `given` is a connection's name, `$Source`, `$Target` or a parameter. */
  connection(given: string, what: string, databaseType = ''): BoundConnection {
    const { places } = this.job;
    const side = /^\$(source|target)$/i.exec(given.trim())?.[1].toLowerCase() as 'source' | 'target' | undefined;
    const name = expandAll(this.job, side ? this.sideConnection(side) : given, what)
      .replace(/^\w+:/, '')
      .trim();
    if (!name) throw new PortsideError('missing-parameter', `${what} uses ${given}, which is empty.`);
    const bound = bindConnection(places, name);
    return { ...bound, databaseType: bound.databaseType || databaseType || this.usualDatabaseType() };
  }

  private settings(node: GraphNode): SessionInstance {
    return settingsOf(this.job.plan.session, node);
  }

  private tables(kind?: 'source' | 'target'): (SourceNode | TargetNode)[] {
    return this.whole.flatMap(({ node }) =>
      node.kind !== 'transformation' && (kind ?? node.kind) === node.kind && !usesFile(this.job.plan.session, node)
        ? [node]
        : [],
    );
  }

  private usualDatabaseType(): string {
    return this.tables().find(({ definition }) => !isFileDefinition(definition))?.definition.databaseType ?? '';
  }

  /** What the session says for a table. A source's is said of its qualifier. */
  private statedConnection(node: SourceNode | TargetNode): string {
    const readers = this.whole.filter((step) => step.behaviour?.role === 'reader');
    const reader = readers.find((step) => sourcesOf(step, this.analysis.steps).some((source) => source.node === node));
    return (reader && this.settings(reader.node).connection) || this.settings(node).connection;
  }

  private sideConnection(side: 'source' | 'target'): string {
    const stated = [
      this.job.plan.session[`${side}Connection`],
      ...this.tables(side).map((node) => this.statedConnection(node)),
    ];
    return stated.find((name) => name.trim() && !/^\$(source|target)$/i.test(name.trim())) ?? side.toUpperCase();
  }

  private bind(node: GraphNode): Binding | undefined {
    const settings = this.settings(node);
    if (node.kind !== 'transformation') {
      const { columns, databaseType, format, name } = node.definition;
      if (usesFile(this.job.plan.session, node)) {
        const file = `${name}.${node.kind === 'target' ? 'out' : 'csv'}`;
        return this.file(node, node.properties, { name, databaseType, columns }, format, file);
      }
      const given = this.statedConnection(node) || `$${node.kind}`;
      return this.table(
        node,
        given,
        [node.properties.owner.trim().replace(/\.$/, ''), node.properties.table || name].filter(Boolean).join('.'),
        columns,
        isFileDefinition(node.definition) ? '' : databaseType,
      );
    }
    if (isOfType(node, 'lookup')) return this.lookup(node);
    if (isOfType(node, 'sql')) return this.table(node, settings.connection || '$Target', '', []);
    if (isOfType(node, 'stored-procedure'))
      return this.table(node, settings.connection || node.properties.connection || '$Target', '', []);
    return undefined;
  }

  private lookup(node: NodeOf<'lookup'>): Binding {
    const { name, ports, properties } = node;
    const columns = ports
      .filter((port) => port.lookup)
      .map(({ name, type, precision, scale }) => columnSchema.parse({ name, type, precision, scale }));
    if (properties.sourceType === 'file') {
      return this.file(
        node,
        properties,
        { name, databaseType: 'Flat File', columns },
        properties.format,
        `${properties.table || name}.csv`,
      );
    }
    return this.table(
      node,
      this.settings(node).connection || properties.connection || '$Target',
      properties.table,
      columns,
    );
  }

  private table(node: GraphNode, given: string, table: string, columns: Column[], databaseType = ''): TableBinding {
    const connection = this.connection(given, node.name, databaseType);
    const parts = table.split('.');
    // Only a server has schemas, so elsewhere an owner's parameter needs no value.
    const [name, schema = ''] = expandAll(this.job, parts.slice(connection.isServer ? 0 : -1).join('.'), node.name)
      .replace(/["[\]`]/g, '')
      .split('.')
      .map((part) => part.trim())
      .reverse();
    return { access: 'table', connection, table: name, schema, columns, databaseType, settings: this.settings(node) };
  }

  private file(
    node: GraphNode,
    { dateFormat, thousandSeparator, decimalSeparator }: FileBinding['spelling'],
    shape: Omit<FileLayout, 'format'>,
    format: FileFormat | undefined,
    usualName: string,
  ): FileBinding {
    const settings = this.settings(node);
    const [directory, file] = [settings.directory, settings.file || usualName].map((text) =>
      expandAll(this.job, text, node.name),
    );
    const path = locate(this.job.places, node.kind === 'target' ? 'target' : 'source', { directory, file }, {});
    if (node.kind !== 'target' && !settings.command) refusePackedFile(path);
    const layout = {
      ...shape,
      format:
        settings.format ?? format ?? fileFormatSchema.parse({ delimited: !/^(PWX|VSAM)/.test(shape.databaseType) }),
      columns: shape.columns.filter((column) => !column.fileName),
    };
    return { access: 'file', path, layout, spelling: { dateFormat, thousandSeparator, decimalSeparator }, settings };
  }
}

/** Whether a step may change what it is bound to. */
export const writesTo = ({ node }: Step): boolean =>
  node.kind === 'target' || isOfType(node, 'sql') || isOfType(node, 'stored-procedure');
