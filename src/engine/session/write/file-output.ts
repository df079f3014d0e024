import { dirname } from 'node:path';
import { fieldsOf } from '../../connectors/file/fields';
import { FileTarget } from '../../connectors/file/file-target';
import { isDelimited } from '../../connectors/file/layout';
import type { Sink } from '../../connectors/file/row-buffer';
import type { StagedFile } from '../../connectors/staged-file';
import { RowError } from '../../expression/row-error';
import { hasBytes, withSpan } from '../../expression/span-code';
import { PortsideError } from '../../model/error';
import type { TargetNode } from '../../model/graph';
import type { Port } from '../../model/port';
import { byName } from '../../model/repository';
import type { Operator, Row } from '../../transformations/contract';
import { valueAt } from '../../transformations/values';
import { locate } from '../../workspace/places';
import type { FileBinding } from '../bindings';
import { runCommand } from '../commands';
import type { DivisibleOutput, Group } from '../compile/group';
import { type Context, WRITER } from '../context';
import { spanRowCode } from '../record/span-row';
import type { Participant } from '../transaction';
import type { Ledger } from './ledger';

/** One target instance's file, or with a FileName port its files: one for each transaction. */
export class FileOutput implements Participant, Operator, DivisibleOutput {
  private readonly context: Context;
  private readonly target: FileTarget;
  private readonly namePort?: Port;
  private file?: StagedFile;
  private sink: Sink = (bytes) => this.file?.write(bytes);
  /** Each file's size when the transaction began, or when the file was ready for rows. */
  private readonly starts = new Map<StagedFile, number>();

  constructor(
    private readonly group: Group,
    private readonly node: TargetNode,
    private readonly binding: FileBinding,
    readonly ledger: Ledger,
    private readonly linked: Port[],
  ) {
    const { context } = group;
    const { layout, spelling } = binding;
    this.context = context;
    this.namePort = linked.find(({ name }) => byName(node.definition.columns, name)?.fileName);
    this.target = new FileTarget(
      {
        layout,
        spelling,
        onLoss: context.session.onLoss,
        currentYear: context.currentYear,
        lineEndings: node.definition.lineEndings,
        linked: fieldsOf(layout).map(({ name }) => linked.some((port) => port.name === name)),
      },
      (bytes) => this.sink(bytes),
    );
    context.transaction.participants.push(this);
    group.fileOutputs.push(this);
    group.beforeRows.push(() => this.namePort ?? this.open(binding.path));
    group.afterRows.push(() => this.end());
  }

  receive(row: Row): void {
    const { program } = this.group;
    const [self, ledger] = [program.bind(this), program.bind(this.ledger)];
    if (this.namePort)
      row.at(this.namePort).settle(program.local(`${self}.name(${valueAt(row.values, this.namePort).code})`));
    // A delimited file takes text as bytes, and the record can then have the same.
    const values = this.linked
      .map((port) => valueAt(row.values, port))
      .map((value) => (hasBytes(value) && isDelimited(this.binding.layout) ? withSpan(program, value) : value));
    const fields = fieldsOf(this.binding.layout).map(({ name }) => {
      const index = this.linked.findIndex((port) => port.name === name);
      return index < 0 ? undefined : { value: values[index], site: row.at(this.linked[index]) };
    });
    this.target.write(program, fields);
    // Every row is counted by the same call, or V8 would compile the loop again once rows are no longer kept.
    program.line(`if (${ledger}.wantsRows('insert')) ${ledger}.keepLine(${row.type.code}, ${spanRowCode(values)});`);
    program.line(`${ledger}.wroteLine();`);
  }

  /** The first row of a transaction names its file, which lies in the target's directory whatever the data says. */
  name(file: string | null): RowError | null {
    if (this.file) return null;
    const { places } = this.context.job;
    const replaced = { ...places.replaced, target: dirname(this.binding.path) };
    try {
      this.open(locate({ ...places, replaced }, 'target', { directory: '', file: file ?? '' }, {}));
      return null;
    } catch (error) {
      if (error instanceof PortsideError && error.code === 'file-name') return new RowError(error.code, error.message);
      throw error;
    }
  }

  get hasOneFile(): boolean {
    return !this.namePort;
  }

  divert(sink: Sink): void {
    this.sink = sink;
  }

  addChunks(chunks: Uint8Array[]): void {
    this.target.flush();
    for (const chunk of chunks) this.file?.write(chunk);
  }

  settle(): void {
    this.target.flush();
  }

  committed(): void {
    for (const file of this.starts.keys()) this.starts.set(file, file.size);
    this.leave();
  }

  rolledBack(byRequest: boolean): void {
    if (byRequest && this.file) this.file.cutTo(this.starts.get(this.file) as number);
    this.leave();
  }

  private leave(): void {
    if (!this.namePort) return;
    this.file?.close();
    this.file = undefined;
  }

  private open(path: string): void {
    const { context, node } = this;
    const { append, header, headerCommand } = this.binding.settings;
    const isFirst = context.transaction.readablePath(path) === path;
    const file = context.transaction.file(path, append);
    this.file = file;
    if (isFirst) context.record.log(WRITER, 'WRT_8146', `${node.name} writes the file ${path}.`);
    // PowerCenter repeats the names on each append, where a later reader would take them for a row.
    const repeatsNames = context.session.onLoss === 'powercenter' && !context.job.replay;
    if (isFirst && header === 'names' && (file.size === 0 || repeatsNames)) this.target.header();
    this.target.flush();
    if (isFirst && header === 'command' && headerCommand)
      file.write(runCommand(context, node.name, headerCommand) ?? new Uint8Array());
    this.starts.set(file, file.size);
  }

  private end(): void {
    const { context, node } = this;
    const { footerCommand, command } = this.binding.settings;
    this.target.flush();
    for (const file of this.starts.keys()) {
      if (footerCommand) file.write(runCommand(context, node.name, footerCommand) ?? new Uint8Array());
      file.close();
      // With its command skipped, the output stays in the file.
      if (command && runCommand(context, node.name, command, { input: file.staged })) context.transaction.drop(file);
    }
    this.starts.clear();
    this.file = undefined;
  }
}
