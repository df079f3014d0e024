import type { Checked, Environment, Site } from '../expression/contract';
import type { Program } from '../expression/program';
import type { RowError } from '../expression/row-error';
import type { Kind, Value } from '../expression/value';
import type { TransformationNode } from '../model/graph';
import type { Datatype, Port } from '../model/port';
import type { OnLoss } from '../model/session';
import type { TransformationOf, TransformationType } from '../model/transformation';

import type { Memory } from './storage/memory';
import type { PackedStore } from './storage/packed-store';

/** A row's values, by port. */
export type Values = Map<string, Value>;

export type NodeOf<K extends TransformationType> = TransformationNode<TransformationOf<K>>;

/** One type of transformation: it checks a node, and says how that node runs. */
export type Definition<K extends TransformationType> = (node: NodeOf<K>, check: Checker) => Behaviour;

export interface ExpressionOptions {
  /** The port that holds the expression. */
  port?: Port;
  /** The property that holds it, for messages. */
  label?: string;
  /** The ports that it may read; by default the inputs and variables. */
  readable?: (port: Port) => boolean;
  aggregates?: boolean;
}

/** What a transformation may ask and report while it is checked. */
export interface Checker {
  highPrecision: boolean;
  error(code: string, message: string, port?: Port): void;
  warn(code: string, message: string, port?: Port): void;
  /** Undefined when it has errors, which have then been reported. */
  expression(text: string, options: ExpressionOptions): Checked | undefined;
  /** An expression that must give a number. */
  condition(text: string, options: ExpressionOptions): Checked | undefined;
  /** A link leaves the port. */
  isUsed(port: Port): boolean;
  /** A link enters the port. */
  isFed(port: Port): boolean;
}

export interface Behaviour {
  /**
   * A reader starts a stream of rows. A passive node adds values to the rows of its stream, and an active one
   * starts a stream of its own. The rest stand outside any stream: a generator is drawn from, and a helper is called.
   */
  role: 'reader' | 'passive' | 'active' | 'generator' | 'helper';
  inputGroup?(port: Port): string;
  outputGroup?(port: Port): string;
  /** The input group that is best read to its end before the others. */
  firstGroup?: string;
  /** It sets the row type, and so calls for a data driven session. */
  flagsRows?: boolean;
  /** Called once for each load order group that uses the node, and only when the mapping has no errors. */
  compile(build: Builder): Operator;
}

/** Each method writes code, and is called at most once for each group or call. */
export interface Operator {
  /** A reader's loop. */
  start?(): void;
  receive?(row: Row, group: string): void;
  /** Runs after the last row of one input group. */
  ended?(group: string): void;
  /** Runs after the last row of every input. */
  finish?(): void;
  /** The operands have the kinds of the input ports. */
  call?(operands: Value[], site: Site): Value;
  /** A generator's values for one row of one node. */
  draw?(wanted: Port[]): Values;
  /** Writes no code: it is the call that a procedure gets before or after the load. */
  once?(): unknown;
}

/** The row that the code being written stands on. */
export interface Row {
  /** Every input port, converted and with its default. Expressions read from here. */
  values: Values;
  /** 0 insert, 1 update, 2 delete, 3 reject. */
  type: Value;
  /** Where an error rejects the row, and names the port. */
  at(port?: Pick<Port, 'name'>): Environment;
  /** Writes the statement that rejects the row. */
  reject(error: RowError): void;
  /** Writes the value of an output port: `compute`, or on an error the port's default. */
  output(port: Port, compute: (environment: Environment) => Value): Value;
  /** Writes the port's default, for a lookup that finds nothing. */
  defaultOf(port: Port): Value;
}

export interface ReadRequest extends Datatype {
  name: string;
  /** The source's column; by default the one that is linked to the port of that name. */
  column?: string;
  occurrence?: number;
}

/** A comparison that narrows the query of an uncached lookup. */
export interface Narrowing {
  port: Port;
  operator: string;
  value: Value;
}

export interface LookupSource {
  /** Equal for lookups that read the same rows. */
  signature: string;
  /** The rows come in an order that the user chose, or from a file. */
  order: 'chosen' | 'file' | 'none';
  /** The load order group may change it, so it cannot be asked row by row. */
  isWritten: boolean;
  /** Writes a loop over its rows, or over those of the persistent cache. */
  scan(ports: Port[], narrowing: Narrowing[], body: (values: Values, site: Site) => void): void;
  /** Saves a persistent cache with the session's commit. `rows` writes the code of an iterable of row numbers. */
  persist(ports: Port[], store: PackedStore, rows: () => string): void;
}

export interface SequenceSettings {
  first: bigint;
  increment: bigint;
  start: bigint;
  end: bigint;
  cycle: boolean;
  /** Numbers are taken this many at a time. 0 takes just those that are used. */
  block: number;
  /** The next run goes on from where this one ends. */
  saved: boolean;
}

export interface Counter {
  next(): number | bigint;
  /** What `next` would give. */
  peek(): number | bigint;
}

/** The result of a user's SQL: rows as the database holds them, or the number of rows changed. */
export type SqlResult = { rows: unknown[][]; columns: string[]; changes: number } | RowError;

export interface SqlRunner {
  run(sql: string, values?: unknown[]): SqlResult;
  /** Whether the same values will get the same result for every row, if the node runs only such statements. */
  isRepeatable(sql: string): boolean;
  /** Runs a file of statements, and gives the number of rows changed. */
  script(path: string): number | RowError;
  /** What stands in a statement for a port's value. */
  placeholder(port: Port): string;
  /** Pastes the session's parameters into text. */
  expand(text: string): string;
}

/** Writes code that tells a trace what only the node knows. Every parameter but `label` is code. */
export interface NodeProbe {
  /** A Router's group, or with no label a lookup's condition, is met or not. */
  decided(label: string, isMet: string): void;
  /** The current row becomes part of what is kept in a numbered slot. */
  hold(slot: string): void;
  /** The row that the node now makes comes from those in the slot, which is emptied. */
  release(slot: string): void;
  /** Code during which the current row is joined to the one in the slot. */
  joined(slot: string, body: () => void): void;
}

/** What a transformation may use while it writes its code. */
export interface Builder {
  program: Program;
  memory: Memory;
  highPrecision: boolean;
  onLoss: OnLoss;
  dataDriven: boolean;
  /** The type that rows have until something flags them. */
  startType: Value;
  /** Present only in a trace. */
  probe?: NodeProbe;
  kindOf(port: Datatype): Kind;
  /** The value of a property that may name a parameter. */
  number(value: number | string, label: string): number;

  /** Passes a row on, from `receive`, `start` or `finish`. Called once for each output group. */
  send(values: Values, type: Value, group?: string): void;
  countFiltered(rows?: string): void;
  /** Code for a row that the node makes, or takes up again. An error rejects that row alone. */
  row(values: Values, type: Value, body: (row: Row) => void): void;
  /** A loop from 0, in a function of its own, that can be stopped. The body cannot read outer locals. */
  loop(count: string, body: (index: string) => void): void;
  /** Code that runs before the group's first row is read. */
  atStart(body: () => void): void;
  /** Whether every row of an input group has gone by when the code now being written runs. */
  hasEnded(group: string): boolean;
  /** The same thing for each node of the load order group that gives this key. */
  shared<T>(key: string, create: () => T): T;

  /** Where the current row came from, as values to store with it. */
  origin(): Values;
  /** Code during which rows come from such a stored origin, or from the node itself. */
  from(origin: Values | { line: string }, body: () => void): void;

  read(requests: ReadRequest[], body: (row: Row) => void): void;
  /** The columns of the source that feeds this reader, COBOL groups included. */
  sourceColumns(): TransformationOf<'normalizer'>['fields'];
  lookupSource(): LookupSource;
  /** Writes the conversion of a value as a database holds it. */
  fromDatabase(site: Site, raw: string, as: Datatype): Value;
  sql(): SqlRunner;
  /** The default export of a TypeScript file in the workspace. */
  loadModule(path: string): unknown;
  sequence(key: string, settings: SequenceSettings): Counter;
  transaction(): { commit(): void; rollback(): void };
  parameter(name: string): string | null;
  log(text: string): void;
  warn(text: string): void;
}
