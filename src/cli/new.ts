import { resolve } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { PortsideError } from '../engine/model/error';
import type { Doubt, Reading } from '../engine/wizards/file/reading';
import type { LoadDesign } from '../engine/wizards/load/design-load';
import type { LoadChoices } from '../engine/wizards/load/load-plan';
import { addCommand, type CommonOptions, nextCommand, report, wholeNumber } from './command';
import { printable, table } from './terminal';

interface Options extends CommonOptions, Omit<Reading, 'dateFormats' | 'types'>, Omit<LoadChoices, 'kind' | 'tracked'> {
  track?: string[];
  dateFormat?: Reading['dateFormats'];
  type?: Reading['types'];
  connection?: string;
  folder?: string;
  copy?: boolean;
  force?: boolean;
}

const names = (text: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...text.split(',').filter((name) => name.trim()),
];

function addFormat(text: string, formats = {}): Reading['dateFormats'] {
  const [, column = '', format] = /^(?:(.*)=)?(.*)$/s.exec(text) as string[];
  return { ...formats, [column]: format };
}

function addType(text: string, types = {}): Reading['types'] {
  const [, column, type] = /^(.+)=(text|number|date)$/s.exec(text) ?? [];
  if (!column) throw new InvalidArgumentError('Write COLUMN=text, COLUMN=number or COLUMN=date.');
  return { ...types, [column]: type };
}

function flagsFor({ sheet, header, skipRows, decimal, dateFormats = {}, types = {} }: Reading): string {
  return [
    ...(sheet ? [`--sheet "${sheet}"`] : []),
    ...(skipRows === undefined ? [] : [`--skip-rows ${skipRows}`]),
    ...(header === false ? ['--no-header'] : []),
    ...(decimal ? [`--decimal ${decimal}`] : []),
    ...Object.entries(dateFormats).map(([column, format]) => `--date-format '${column}=${format}'`),
    ...Object.entries(types).map(([column, type]) => `--type ${column}=${type}`),
  ].join(' ');
}

const ask = ({ message, choices }: Doubt): string[] => [
  `${message} Say which:`,
  ...table(
    choices.map(({ label, reading }) => [flagsFor(reading), label]),
    '  ',
  ),
];

function describe(
  { objects, columns, isNewTable, file = '', notes }: LoadDesign,
  given: string,
  options: Options,
): string {
  const workflow = objects[objects.length - 1].id;
  const types = columns.map(({ name, type, precision, scale, primaryKey }) => [
    name,
    /char|decimal|num/.test(type) && precision ? `${type}(${scale ? `${precision},${scale}` : precision})` : type,
    primaryKey ? 'key' : '',
  ]);
  return [
    `Made ${objects.map(({ id: { kind, name } }) => `${kind} ${name}`).join(', ')}, in the folder ${workflow.folder}.`,
    isNewTable ? `The first run creates the table ${options.table}:` : `The table ${options.table} exists, and has:`,
    ...table(types, '  '),
    ...notes.map((note) => `Note: ${note}`),
    file === given
      ? `Each run reads ${file} as it is then.`
      : `The file was copied to ${file}. Put later versions there.`,
    `Next: ${nextCommand(options, `run ${workflow.name}`)}`,
  ]
    .map(printable)
    .join('\n');
}

async function create(kind: string, file: string, options: Options): Promise<void> {
  if (kind !== 'load' && kind !== 'scd1' && kind !== 'scd2')
    throw new PortsideError('usage', `"${kind}" is not a kind of load. Write load, scd1 or scd2.`);
  if (kind !== 'load' && !options.key?.length)
    throw new PortsideError('usage', `${kind} needs --key: the columns that identify a row, such as --key REGION,ID.`);
  const { createLoad } = await import('../engine/wizards/load/create-load');
  const { delimiter, quote, codePage, skipRows, header, decimal, dateFormat: dateFormats, type: types, copy } = options;
  const reading = {
    quote,
    codePage,
    sheet: options.sheet,
    skipRows,
    decimal,
    dateFormats,
    types,
    header: header && undefined,
    delimiter: delimiter?.replace(/^(tab|\\t)$/, '\t'),
  };
  const [, connection, url] = /^([^=]*)(?:=(.*))?$/s.exec(options.connection ?? 'TARGET') as string[];
  const path = resolve(file);
  const request = {
    ...options,
    kind,
    tracked: options.track,
    from: { path, reading, copy },
    connection,
    url: url?.replace(/(?<=^sqlite:).+/s, (own) => resolve(own)),
  } as const;
  const made = await createLoad(options.workspace, request).catch((error) => {
    if (error instanceof PortsideError && error.message.includes('the code page of'))
      error.message += ' The option is --code-page.';
    throw error;
  });
  if (made.doubts.length) throw new PortsideError('ambiguous-file', made.doubts.flatMap(ask).join('\n'));
  const objects = made.objects.map(({ id }) => id);
  const { file: read, columns, isNewTable, notes } = made;
  report(options, { workflow: objects.at(-1)?.name, objects, file: read, columns, isNewTable, notes }, () =>
    describe(made, path, options),
  );
}

export function addNew(program: Command): void {
  addCommand(program, 'new <load|scd1|scd2> <file>', 'make the definitions, mapping and workflow that load a data file')
    .requiredOption('--table <name>', 'the target table; the workflow is wf_NAME')
    .option('--key <columns>', 'the columns that identify a row, such as REGION,ID', names)
    .option('--track <columns>', 'type 2: only a change in these opens a version; the others are overwritten', names)
    .option('--close-absent', 'type 2: close the keys that the file no longer has')
    .option('--truncate', 'load: empty the table before each run')
    .option('--connection <name[=url]>', "the table's connection (default: TARGET)")
    .option('--folder <name>', 'the folder for the new objects')
    .option('--copy', "copy the file into the workspace's SrcFiles")
    .option('--force', 'replace objects of the same names')
    .option('--trust', 'allow a connection that needs consent')
    .option('--delimiter <text>', 'what separates fields, such as ";" or tab')
    .addOption(new Option('--quote <kind>', 'what encloses a field').choices(['double', 'single', 'none']))
    .option('--code-page <name>', 'such as MS1252 or UTF-16LE (default: UTF-8)')
    .option('--sheet <name>', 'of an Excel workbook (default: the first that has rows)')
    .option('--skip-rows <n>', 'the rows above the header', wholeNumber)
    .option('--no-header', 'no row names the columns')
    .addOption(new Option('--decimal <separator>', 'the decimal separator').choices(['point', 'comma']))
    .option('--date-format <[column=]format>', 'such as DD/MM/YYYY', addFormat)
    .option('--type <column=type>', 'read a column as text, number or date', addType)
    .action(create);
}
