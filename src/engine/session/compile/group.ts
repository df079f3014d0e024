import { join } from 'node:path';
import type { TableWriter } from '../../connectors/database';
import type { FileSource } from '../../connectors/file/file-source';
import type { Sink } from '../../connectors/file/row-buffer';
import { Program } from '../../expression/program';
import type { Value } from '../../expression/value';
import { PortsideError } from '../../model/error';
import type { GraphNode } from '../../model/graph';
import { expand } from '../../model/parameters';
import { sameName } from '../../model/repository';
import type { Tracing } from '../../model/transformation';
import type { Operator } from '../../transformations/contract';
import { ROW_TYPE_NAMES, rowType } from '../../transformations/row-type';
import type { Step } from '../../validation/step';
import { STATE_DIRECTORY } from '../../workspace/places';
import { type BoundConnection, type TableBinding, writesTo } from '../bindings';
import { type Context, MAPPING } from '../context';
import type { Input, InputRecord } from '../read/input';
import type { Reporter } from '../reporter';
import { GroupMemory } from '../spill';

export function wholeProperty(context: Pick<Context, 'variables'>, place: string, value: number | string): number {
  const text = expand(`${value}`, context.variables.texts).trim();
  if (/^\d*$/.test(text)) return Number(text);
  throw new PortsideError('invalid-property', `${place} must be a whole number, and is "${text}".`);
}

/** A file target, as lanes see it. */
export interface DivisibleOutput {
  readonly hasOneFile: boolean;
  readonly ledger: { wantsRows(operation: 'insert'): boolean };
  settle(): void;
  /** Sends its bytes elsewhere. */
  divert(sink: Sink): void;
  /** Writes rows that a lane has made. */
  addChunks(chunks: Uint8Array[]): void;
}

/** One load order group while it is compiled: its program, and the work that goes before and after its rows. */
export class Group {
  readonly program = new Program();
  /** The names of the functions that build the caches. */
  readonly starts: string[] = [];
  /** The names of those that save them. */
  readonly ends: string[] = [];
  readonly beforeRows: (() => void)[] = [];
  readonly afterRows: (() => void)[] = [];
  /** Run whether or not the group succeeds. */
  readonly cleanUps: (() => void)[] = [];
  /** Stand in for the tables of targets whose rows the database has already written. */
  readonly writers = new Map<GraphNode, TableWriter>();
  readonly fileSources: FileSource[] = [];
  /** Some source reads another file than the one that it names. */
  readsOtherFiles = false;
  readonly fileOutputs: DivisibleOutput[] = [];
  readonly reporters: Reporter[] = [];
  readonly startType: Value;
  readonly memory: GroupMemory;
  private readonly things = new Map<string, unknown>();

  constructor(
    readonly context: Context,
    /** Those that it calls included. */
    readonly steps: Step[],
    readonly operatorOf: (step: Step) => Operator,
  ) {
    const memory = new GroupMemory(context.session.memoryMegabytes, join(context.job.places.root, STATE_DIRECTORY));
    this.memory = memory;
    this.cleanUps.push(() => {
      memory.close();
      if (memory.size)
        context.record.log(
          MAPPING,
          'SORT_40420',
          `${Math.ceil(memory.size / 2 ** 20)} MB of cached rows were spilled to disk.`,
        );
    });
    const { treatment } = context.analysis;
    this.startType = rowType(treatment === 'data-driven' ? 0 : ROW_TYPE_NAMES.indexOf(treatment));
  }

  shared<T>(key: string, create: () => T): T {
    if (!this.things.has(key)) this.things.set(key, create());
    return this.things.get(key) as T;
  }

  tracing(node: GraphNode): Tracing {
    const { tracing } = this.context.config;
    return tracing !== 'none' ? tracing : node.kind === 'transformation' ? node.properties.tracing : 'normal';
  }

  number(node: GraphNode, value: number | string, label: string): number {
    return wholeProperty(this.context, `${node.name}: ${label}`, value);
  }

  /** The statement that reports progress, and heeds a request to stop. */
  get tick(): string {
    return `${this.program.call(this.context.tick)};`;
  }

  /** Writes code during which rows come from an origin, and after which they come from where they did before. */
  from(origin: object, body: () => void): void {
    const { program } = this;
    const trail = program.bind(this.context.trail);
    const before = program.local(`${trail}.current`, 'origin');
    program.line(`${trail}.current = ${program.bind(origin)};`);
    body();
    program.line(`${trail}.current = ${before};`);
  }

  scan(input: Input, body: (record: InputRecord) => void): void {
    this.from(input, () => input.scan(this.program, this.tick, body));
  }

  /** Whether anything will be done on the connection that a query in progress could not bear. */
  disturbs(connection: BoundConnection): boolean {
    return this.writersOn(connection).length > 0 || this.context.transaction.options.commitsEarly;
  }

  /** Whether users' own statements run on the connection between rows. */
  runsSqlOn(connection: BoundConnection): boolean {
    return this.writersOn(connection).some(
      ({ node }) => node.kind !== 'target' || node.properties.updateOverride.trim(),
    );
  }

  /** Whether the group may change a table, or, with none named, anything on the connection. */
  mayChange(connection: BoundConnection, table?: TableBinding): boolean {
    const writers = this.writersOn(connection);
    if (!writers.length) return false;
    if (!table || this.runsSqlOn(connection)) return true;
    const tables = writers.map(({ node }) => this.context.bindings.of(node) as TableBinding);
    const database = this.context.transaction.database(connection);
    return (
      tables.some((each) => sameName(each.table, table.table)) ||
      [table, ...tables].some((each) => !database.describe(each.table, each.schema)?.isIndependent)
    );
  }

  private writersOn({ location }: BoundConnection): Step[] {
    if (this.context.probe) return [];
    return this.steps.filter((step) => {
      const binding = writesTo(step) ? this.context.bindings.of(step.node) : undefined;
      return binding?.access === 'table' && binding.connection.location === location;
    });
  }
}
