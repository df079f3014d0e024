import { isWorkbook } from '../../connectors/file/layout';
import { byName } from '../../model/repository';
import { type SessionInstance, sessionInstanceSchema } from '../../model/session';
import { childrenOf, element, named, type XmlElement } from '../xml/element';
import type { WriteContext } from './context';
import {
  type Access,
  accessOfPlugin,
  definedAccess,
  definedConnection,
  definedFormat,
  EXTENSION_NAMES,
  FILE_PROPERTIES,
  fileWriterProperties,
  mergeProperties,
  powerExchangeProperties,
  type Role,
  STOCK_DIRECTORIES,
  tableWriterProperties,
} from './extension';
import { writeFileFormat } from './file-format';
import { type Member, overridable, SOURCE, TARGET } from './members';
import { portableDirectory, portableFile } from './portable-path';
import { spell, writeProperties } from './properties';
import { mergesPartitions, partsOf } from './read-session-instances';
import { exportedDatabaseType } from './write-columns';

/** One instance, with all that is known about it. */
interface Use {
  member: Member;
  entry: SessionInstance;
  access?: Access;
  /** Its extension in the imported session. */
  imported?: XmlElement;
  /** The imported session names its connection a second time, as an override. */
  repeatsConnection: boolean;
}

const STOCK: Record<Role, Record<string, string>> = {
  READER: {
    'Concurrent read partitioning': 'Optimize throughput',
    'File Reader Truncate String Null': 'NO',
    'Codepage Parameter': '',
  },
  WRITER: {
    'Merge Type': 'No Merge',
    'Merge File Directory': '$PMTargetFileDir\\',
    'Merge File Name': '',
    'Merge Command': '',
    'Codepage Parameter': '',
  },
  LOOKUPEXTENSION: {},
};

const rejects = (
  { name, rejectDirectory, rejectFile }: SessionInstance,
  context: WriteContext,
): Partial<SessionInstance> => ({
  rejectDirectory: portableDirectory(rejectDirectory, STOCK_DIRECTORIES.reject, context),
  rejectFile: portableFile(rejectFile, context) || `${name}.bad`,
});

function fileProperties(role: Role, { member, entry, imported }: Use, context: WriteContext): Record<string, string> {
  const { command, fileList } = entry;
  const stem =
    (member.transformation?.type === 'lookup' && member.transformation.table) || member.definition?.name || member.name;
  const values = {
    command,
    directory: portableDirectory(entry.directory, STOCK_DIRECTORIES[role], context),
    file: portableFile(entry.file, context) || `${stem}.${role === 'WRITER' ? 'out' : 'csv'}`,
    medium: command ? 'Command' : 'File',
    fileType: fileList && !command ? 'Indirect' : 'Direct',
    commandType: fileList && command ? 'Command Generating File List' : 'Command Generating Data',
  };
  if (role !== 'WRITER' && isWorkbook(values.file))
    context.warn(`${member.name}: PowerCenter cannot read the workbook ${values.file} as a flat file. Save it as CSV.`);
  if (/^(PowerExchange|PWX)/.test(imported?.attributes.SUBTYPE ?? member.definition?.databaseType ?? ''))
    return spell(powerExchangeProperties, { ...entry, file: values.file });
  return {
    ...STOCK[role],
    ...spell({ ...FILE_PROPERTIES[role], ...(mergesPartitions(imported) && mergeProperties) }, values),
    ...(role === 'WRITER' && spell(fileWriterProperties, { ...entry, ...rejects(entry, context) })),
  };
}

function writeConnection(name: string | undefined, context: WriteContext): XmlElement {
  const isLiteral = name !== undefined && !name.startsWith('$');
  const databaseType = isLiteral && (byName(context.connections, name)?.databaseType || 'SQLite');
  return element('CONNECTIONREFERENCE', {
    CNXREFNAME: name ? 'DB Connection' : 'Connection',
    CONNECTIONNAME: isLiteral ? name : '',
    CONNECTIONNUMBER: 1,
    CONNECTIONSUBTYPE: exportedDatabaseType(databaseType || ''),
    CONNECTIONTYPE: name ? 'Relational' : '',
    VARIABLE: isLiteral ? '' : (name ?? ''),
  });
}

function contents(role: Role, use: Use, context: WriteContext): XmlElement[] {
  const { member, entry, access } = use;
  const isSource = member.type === SOURCE;
  if (role === 'READER' && isSource !== (access === 'file')) return [];
  if (access === 'file') {
    const properties = writeProperties('ATTRIBUTE', fileProperties(role, use, context));
    return role === 'LOOKUPEXTENSION' ? properties : [writeConnection(undefined, context), ...properties];
  }
  const connection = entry.connection || definedConnection(member) || (role === 'READER' ? '$Source' : '$Target');
  const writing = role === 'WRITER' && {
    'Target load type': 'Normal',
    ...spell(tableWriterProperties, { ...entry, ...rejects(entry, context) }),
  };
  return [writeConnection(connection, context), ...writeProperties('ATTRIBUTE', writing || {})];
}

function writeExtension(use: Use, isQualifier: boolean, context: WriteContext): XmlElement[] {
  const { member, entry, access, imported } = use;
  const { name, type, reader } = member;
  const names = { SINSTANCENAME: name, TRANSFORMATIONTYPE: type };
  if (member.transformation?.type === 'sql' || imported?.attributes.TYPE === 'TEMPLATEEXTENSION') {
    const NAME = 'SQL Transform Midstream Extension';
    const connection = writeConnection(entry.connection || '$Target', context);
    return [element('SESSIONEXTENSION', { ...names, NAME, SUBTYPE: NAME, TYPE: 'TEMPLATEEXTENSION' }, connection)];
  }
  const TYPE = type === TARGET ? 'WRITER' : type === SOURCE || isQualifier ? 'READER' : 'LOOKUPEXTENSION';
  if (!access || (TYPE === 'LOOKUPEXTENSION' && access === 'other')) return [];
  const NAME = entry.plugin || EXTENSION_NAMES[TYPE][access === 'file' ? 'file' : 'database'];
  const attributes = { ...names, NAME, SUBTYPE: NAME, TYPE, DSQINSTNAME: reader?.name, DSQINSTTYPE: reader?.type };
  return [element('SESSIONEXTENSION', attributes, contents(TYPE, use, context))];
}

function writeOverrides(
  { member, entry, access, repeatsConnection }: Use,
  isQualifier: boolean,
  context: WriteContext,
): XmlElement {
  const { name, type } = member;
  const isBoundary = isQualifier || type === TARGET;
  const isInPipeline = type !== SOURCE && type !== 'Sequence';
  const connection = entry.connection || (repeatsConnection && definedConnection(member));
  const overrides = { ...entry.overrides, ...(connection && access !== 'file' && { connection }) };
  const attributes = {
    ISREPARTITIONPOINT: isBoundary,
    PARTITIONTYPE: isBoundary ? 'PASS THROUGH' : undefined,
    PIPELINE: Number(isInPipeline),
    STAGE: type === TARGET ? 1 : isInPipeline ? 2 : 0,
    SINSTANCENAME: name,
    TRANSFORMATIONNAME: name,
    TRANSFORMATIONTYPE: type,
  };
  const hasFile = access === 'file' && !isQualifier && !member.definition?.databaseType.startsWith('PWX');
  return element(
    'SESSTRANSFORMATIONINST',
    attributes,
    isInPipeline && !isBoundary ? element('PARTITION', { DESCRIPTION: '', NAME: 'Partition #1' }) : [],
    hasFile ? writeFileFormat(entry.format ?? definedFormat(member), name, context) : [],
    writeProperties('ATTRIBUTE', spell(overridable(type), overrides)),
  );
}

/** The instances that an imported session names, for when its mapping is not in the workspace. */
export function importedMembers(session: XmlElement | undefined): Member[] {
  const members = partsOf(session).map(({ attributes }): Member => {
    const { SINSTANCENAME: name = '', TRANSFORMATIONTYPE: type = '', DSQINSTNAME, DSQINSTTYPE = '' } = attributes;
    return {
      name,
      type,
      definitionName: name,
      reader: DSQINSTNAME ? { name: DSQINSTNAME, type: DSQINSTTYPE } : undefined,
    };
  });
  return [...new Map(members.map((member) => [member.name, member])).values()];
}

/** A SESSTRANSFORMATIONINST for every member, and a SESSIONEXTENSION for each that reads or writes. */
export function writeSessionInstances(
  entries: SessionInstance[],
  { members, imported }: { members: Member[]; imported?: XmlElement },
  context: WriteContext,
): { overrides: XmlElement[]; extensions: XmlElement[] } {
  const uses = members.map((member): Use => {
    const entry = byName(entries, member.name) ?? sessionInstanceSchema.parse({ name: member.name });
    const extension = named(childrenOf(imported, 'SESSIONEXTENSION'), member.name, 'SINSTANCENAME');
    const override = named(childrenOf(imported, 'SESSTRANSFORMATIONINST'), member.name, 'SINSTANCENAME');
    const importedAccess = extension && accessOfPlugin(extension.attributes.SUBTYPE?.trim() ?? '');
    const asDefined = (entry.access === 'other' && importedAccess) || (definedAccess(member) ?? importedAccess);
    return {
      member,
      entry,
      imported: extension,
      repeatsConnection: Boolean(named(childrenOf(override, 'ATTRIBUTE'), 'Connection Information')),
      access: entry.access === 'file' || entry.access === 'database' ? entry.access : asDefined,
    };
  });
  const written = uses.map((own) => {
    const source = uses.find(({ member }) => member.reader?.name === own.member.name);
    const use = source
      ? {
          ...own,
          access: source.access,
          entry: { ...own.entry, connection: own.entry.connection || source.entry.connection },
        }
      : own;
    return {
      override: writeOverrides(use, Boolean(source), context),
      extension: writeExtension(use, Boolean(source), context),
    };
  });
  return {
    overrides: written.map(({ override }) => override),
    extensions: written.flatMap(({ extension }) => extension),
  };
}
