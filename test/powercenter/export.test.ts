import { expect, test } from 'vitest';
import { portSchema } from '../../src/engine/model/port';
import { transformationSchema } from '../../src/engine/model/transformation';
import { attribute, EVERYTHING, extension, MAPPING, SESSION, setting, WORKFLOW } from './small-export';
import { changesBetween, exportOf, imported, outline } from './support';

function changesFrom(name, change, objects = EVERYTHING) {
  const pay = imported(exportOf(objects));
  pay.edit(name, change);
  return changesBetween(exportOf(objects), pay.export().content);
}

test('an untouched import comes out the same, with what is unknown in it', () => {
  const original = exportOf(
    `<FIRST/>${WORKFLOW}<WIDGET A="1"/>${MAPPING}</FOLDER><FOLDER NAME="EMPTY"/><FOLDER NAME="B">${SESSION}`,
  );

  expect(outline(imported(original).export().content)).toEqual(outline(original));
});

test('an edit changes only what was edited', () => {
  expect(
    changesFrom('m_pay', (mapping) => Object.assign(mapping.transformations[1].ports[1], { precision: 20 })),
  ).toEqual([
    '- TRANSFORMFIELD NAME=A DATATYPE=string PRECISION=10 SCALE=0 PORTTYPE=LOCAL VARIABLE EXPRESSION=A',
    '+ TRANSFORMFIELD NAME=A DATATYPE=string PRECISION=20 SCALE=0 PORTTYPE=LOCAL VARIABLE EXPRESSION=A',
  ]);
  expect(changesFrom('m_pay', (mapping) => mapping.links.pop())).toEqual([
    '- CONNECTOR FROMINSTANCE=AGG FROMFIELD=ENAME TOINSTANCE=PAY TOFIELD=ENAME',
  ]);
  expect(changesFrom('s_pay', (session) => Object.assign(session, { highPrecision: true }))).toEqual([
    '+ ATTRIBUTE NAME=Enable high precision VALUE=YES',
  ]);
  expect(
    changesFrom('s_pay', (session) => Object.assign(session.instances[1].overrides, { preSql: 'COMMIT' }), SESSION),
  ).toEqual(['- ATTRIBUTE NAME=Pre SQL VALUE=', '+ ATTRIBUTE NAME=Pre SQL VALUE=COMMIT']);
});

test('a session whose mapping is absent can be edited', () => {
  expect(changesFrom('s_pay', (session) => Object.assign(session.instances[0], { file: 'new.txt' }), SESSION)).toEqual([
    '- ATTRIBUTE NAME=Source filename VALUE=emp.txt',
    '+ ATTRIBUTE NAME=Source filename VALUE=new.txt',
  ]);
});

test("a session's copies of a format or a connection follow the mapping", () => {
  const skips = changesFrom('EMP', (source) => Object.assign(source.format, { skipRows: 2 }));
  const connections = changesFrom('m_pay', (mapping) =>
    Object.assign(mapping.transformations[2], { connection: 'TEST' }),
  );

  expect(skips.filter((line) => /^\+ FLATFILE .* SKIPROWS=2 /.test(line))).toHaveLength(2);
  expect(connections.filter((line) => line.startsWith('+'))).toEqual([
    '+ TABLEATTRIBUTE NAME=Connection Information VALUE=TEST',
    '+ ATTRIBUTE NAME=Connection Information VALUE=TEST',
    '+ CONNECTIONREFERENCE CONNECTIONNAME=TEST VARIABLE= CONNECTIONTYPE=Relational CONNECTIONSUBTYPE=Oracle',
  ]);
});

test('added, moved and renamed parts come back, and keep what the model does not hold', () => {
  const pay = imported(exportOf(EVERYTHING));
  pay.edit('m_pay', (mapping) => {
    const [key, a, b, count] = mapping.transformations[1].ports;
    const added = portSchema.parse({
      name: 'C',
      type: 'integer',
      precision: 10,
      direction: 'variable',
      expression: '1',
    });
    Object.assign(mapping.transformations[1], { name: 'AGG_PAY', ports: [key, b, added, a, count] });
    mapping.links[1].to = mapping.links[2].from = 'AGG_PAY';
    mapping.transformations.push(transformationSchema.parse({ name: 'FIL', type: 'filter', condition: 'FALSE' }));
  });
  pay.edit('wf_pay', ({ tasks }) => tasks[1].commands.unshift({ name: 'new', command: 'echo 0' }));
  const { content } = pay.export();
  const back = imported(content);

  expect([back.get('m_pay'), back.get('wf_pay')]).toEqual([pay.get('m_pay'), pay.get('wf_pay')]);
  expect(outline(content).join('\n')).toMatch(
    /NAME=AGG_PAY TYPE=Aggregator(\n +TRANSFORMFIELD.*){5}\n.*VALUE=200MB\n +GADGET unknown text/,
  );
  expect(outline(content).join('\n')).toMatch(/SESSTRANSFORMATIONINST .*SINSTANCENAME=FIL/);
});

test('sessions of one name in two worklets are told apart', () => {
  const worklet = (name) =>
    `<WORKLET NAME="${name}"><SESSION NAME="s" MAPPINGNAME="m">${extension(name, 'Target Definition', 'WRITER', 'File Writer', attribute('Output filename', name))}</SESSION></WORKLET>`;
  const rename = ({ worklets }) => Object.assign(worklets[1].sessions[0].instances[0], { file: 'new' });

  expect(changesFrom('wf', rename, `<WORKFLOW NAME="wf">${worklet('A')}${worklet('B')}</WORKFLOW>`)).toEqual([
    '- ATTRIBUTE NAME=Output filename VALUE=B',
    '+ ATTRIBUTE NAME=Output filename VALUE=new',
  ]);
});

test('partitions that shared a value all take its new one', () => {
  const files = ['1', '2'].map((partition) => attribute('Source filename', 'a', `PARTITIONNAME="${partition}"`));
  const session = `<SESSION NAME="s" MAPPINGNAME="m">${extension('EMP', 'Source Definition', 'READER', 'File Reader', ...files)}</SESSION>`;

  expect(changesFrom('s', ({ instances }) => Object.assign(instances[0], { file: 'b' }), session).slice(2)).toEqual([
    '+ ATTRIBUTE NAME=Source filename VALUE=b PARTITIONNAME=1',
    '+ ATTRIBUTE NAME=Source filename VALUE=b PARTITIONNAME=2',
  ]);
});

test('a named object brings what it needs, through shortcuts and across files', () => {
  const shortcut = '<SHORTCUT NAME="sc" OBJECTTYPE="MAPPING" FOLDERNAME="HR" REFOBJECTNAME="m_pay"/>';
  const both = imported(
    exportOf(`<SESSION NAME="s" MAPPINGNAME="sc"/>${shortcut}<TASK NAME="unused" TYPE="Email"/>`, { folder: 'SALES' }),
    exportOf(EVERYTHING),
  );

  expect(
    imported(both.export('s').content)
      .workspace.list()
      .map(({ folder, name }) => `${folder}/${name}`),
  ).toEqual(['HR/EMP', 'HR/PAY', 'HR/m_pay', 'SALES/sc', 'SALES/s']);
  expect(imported(exportOf(WORKFLOW)).export().warnings).toEqual([
    'The session HR/s_pay is not in the workspace, so PowerCenter must have it already.',
  ]);
});

test('a directory of this machine is left out, and one of the server is not', () => {
  const pay = imported(exportOf(EVERYTHING));
  const exportWith = (directory) => {
    pay.edit('s_pay', ({ instances }) => Object.assign(instances[0], { directory }));
    const { content, warnings } = pay.export();
    return [
      imported(content).get('s_pay').instances[0].directory,
      warnings.filter((warning) => warning.includes('this machine')).length,
    ];
  };

  expect(exportWith(pay.root)).toEqual(['', 1]);
  expect(exportWith('Data/in')).toEqual(['', 1]);
  expect(exportWith('/infa/production/in')).toEqual(['/infa/production/in', 0]);
});

test('a workbook, which PowerCenter cannot read as a flat file, gets a warning', () => {
  const pay = imported(exportOf(EVERYTHING));
  pay.edit('s_pay', ({ instances }) => Object.assign(instances[0], { file: 'pay.xlsx' }));

  expect(pay.export().warnings).toContainEqual(expect.stringContaining('cannot read the workbook pay.xlsx'));
});

test("a Sequence's Current Value gets a warning", () => {
  const sequence = `<TRANSFORMATION NAME="SEQ" TYPE="Sequence">${setting('Current Value', '41')}</TRANSFORMATION>`;

  expect(imported(exportOf(sequence)).export().warnings).toEqual([
    expect.stringContaining('Current Value 41, which could rewind production'),
  ]);
});

test('bytes come out as they went in, and characters that the encoding lacks become references', () => {
  const objects = '<CONFIG NAME="old" DESCRIPTION="\xe9\x96\x81"/><CONFIG NAME="new"/>';
  const latin = imported(Buffer.from(exportOf(objects, { encoding: 'ISO-8859-1' }), 'latin1'));
  latin.edit('new', (config) => Object.assign(config, { description: 'é€名😀' }));
  const { content } = latin.export();

  expect(
    Buffer.from(content)
      .toString('latin1')
      .match(/(?<=DESCRIPTION =")[^"]*/g),
  ).toEqual(['\xe9\x96\x81', '\xe9&#x20AC;&#x540D;&#x1F600;']);
  expect(imported(content).get('new').description).toBe('é€名😀');
});

test('a character that XML cannot carry is refused', () => {
  const pay = imported(exportOf(MAPPING));
  pay.edit('m_pay', (mapping) => Object.assign(mapping.transformations[1].ports[3], { expression: "'\x01'" }));

  expect(() => pay.export()).toThrow('TRANSFORMFIELD N holds the character 1');
});
