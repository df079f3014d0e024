import { router } from '../../test/support/design';
import { COLUMNS, DIMENSION, fixedColumns, WIDE } from './data';

const PORTS = COLUMNS.split('; ');
const flagged = (flags) => PORTS.map((port) => `${port} ${flags[port.split(' ')[0]] ?? ''}`);
const from = (file, more = {}) => ({ columns: COLUMNS, format: {}, file, ...more });
const toFile = (columns = COLUMNS, format = {}) => ({ T: { columns, format } });

function copy(file, source = {}, target = {}, session = {}) {
  const S = from(file, source);
  return {
    sources: { S },
    targets: { T: { columns: S.columns, format: {}, ...target } },
    links: ['SQ_S -> T'],
    session,
  };
}

const through = (X, columns = COLUMNS, more = {}) => ({
  sources: { S: from('plain.csv') },
  transformations: { X },
  targets: toFile(columns),
  links: ['SQ_S -> X -> T'],
  ...more,
});

const computing = (type, expression, more) =>
  through({ type: 'expression', ports: [...PORTS, `V ${type} = ${expression}`] }, [...PORTS, `V ${type}`], more);

const aggregating = (keys, type, expression, more = {}) =>
  through({ type: 'aggregator', ports: [...flagged(keys), `V ${type} = ${expression}`], ...more }, [
    ...PORTS.filter((port) => keys[port.split(' ')[0]]),
    `V ${type}`,
  ]);

const lookup = (condition, more = {}) => ({
  type: 'lookup',
  table: 'D',
  condition,
  ports: [...PORTS, ...DIMENSION.split('; ').map((port) => `${port} lookup`)],
  ...more,
});
const lookingUp = (...args) => through(lookup(...args), [...PORTS, 'LABEL string(20)'], { database: 'dimension.db' });

const lookingUpSelf = (key) =>
  through(
    lookup('ID = WANTED', { table: 'T', ports: 'WANTED integer; ID integer hidden; NAME string(40) lookup' }),
    'WANTED integer; NAME string(40)',
    { database: 'full.db', links: [`SQ_S.${key} -> X.WANTED`, 'X -> T'] },
  );

const joining = (condition, more = {}) => ({
  ...through(
    {
      type: 'joiner',
      condition,
      ports: [...PORTS, 'DCODE string(12) master', 'LOW integer master', 'LABEL string(20) master'],
      ...more,
    },
    [...PORTS, 'LABEL string(20)'],
  ),
  sources: { S: from('plain.csv'), D: from('dimension.csv', { columns: DIMENSION }) },
  links: ['SQ_S -> X -> T', 'SQ_D -> X'],
});

/** Each Expression changes the amount, and passes the other ports on. */
function chain(length) {
  const names = Array.from({ length }, (_, at) => `X${at}`);
  const ports = [...PORTS.with(5, 'AMOUNT decimal(12,2) in'), 'MORE decimal(12,2) = IIF(K > 5, AMOUNT + 1, AMOUNT)'];
  const next = [...names.slice(1), 'T'];
  return {
    ...through(),
    transformations: Object.fromEntries(names.map((name) => [name, { type: 'expression', ports }])),
    links: [
      'SQ_S -> X0',
      ...names.flatMap((name, at) => [`${name} -> ${next[at]}`, `${name}.MORE -> ${next[at]}.AMOUNT`]),
    ],
  };
}

const TABLE = { columns: flagged({ ID: 'key' }) };
const loading = (database, strategy, settings) => ({
  ...through({ type: 'update-strategy', ports: PORTS, strategy }),
  targets: { T: { ...TABLE, settings } },
  database,
});

const inserting = (session, more) => ({ ...loading('empty.db', 'DD_INSERT'), session, ...more });
const logging = (configOverrides) => ({
  ...loading('empty.db', "IIF(MOD(ID, 20) = 0, ERROR('No.'), DD_INSERT)"),
  session: { configOverrides },
});

const reading = (more = {}) => ({
  sources: { T: { ...TABLE, ...more } },
  targets: { U: toFile().T },
  links: ['SQ_T -> U'],
});

/** They run in this order, each on the rows that the one before has left. */
const onServer = (server, share) => ({
  [`${server}: insert`]: { ...loading(undefined, 'DD_INSERT'), server, share },
  [`${server}: read`]: { ...reading(), server, share },
  [`${server}: update`]: { ...loading(undefined, 'DD_UPDATE'), server, share },
  [`${server}: delete`]: { ...loading(undefined, 'DD_DELETE'), server, share },
});

const DATE = "TO_DATE(DAY, 'MM/DD/YYYY')";
const commitEvery = (rows) => `IIF(MOD(ID, ${rows}) = 0, TC_COMMIT_BEFORE, TC_CONTINUE_TRANSACTION)`;
const LONG = { delimiters: '|~', delimitersAsOne: true };
const GERMAN = { format: { delimiters: ';' }, definition: { decimalSeparator: 'comma', thousandSeparator: 'point' } };
const precise = { session: { highPrecision: true } };
const DATED = PORTS.with(6, ['DAY datetime', { type: 'date/time', dateFormat: 'MM/DD/YYYY' }]);
const withDates = {
  sources: { S: from('plain.csv', { columns: DATED }) },
  targets: { T: { columns: PORTS.with(6, 'DAY date/time') } },
  transformations: {},
  links: ['SQ_S -> T'],
};
const FIXED = { columns: fixedColumns, format: { delimited: false, lineSequential: true, stripTrailingBlanks: true } };

/** Rejects a fifth of the rows, which load once they are corrected. */
export const withRejects = loading('empty.db', "IIF(MOD(ID, 5) = 0 AND CITY <> 'Mended', DD_REJECT, DD_INSERT)");

/** Each reads an input of about the same size, or a `share` of it. The first is the plain copy with which the rest are compared. */
export const cases = {
  copy: copy('plain.csv'),
  'copy, onLoss powercenter': copy('plain.csv', {}, {}, { onLoss: 'powercenter' }),
  'copy, high precision': copy('plain.csv', {}, {}, precise.session),
  'file: CRLF': copy('crlf.csv'),
  'file: all fields quoted': copy('quoted.csv'),
  'file: quoted line breaks': copy('breaks.csv'),
  'file: non-ASCII UTF-8': copy('utf8.csv'),
  'file: non-ASCII MS1252': copy('latin.csv', { format: { codePage: 'MS1252' } }, { format: { codePage: 'MS1252' } }),
  'file: fixed width': copy('fixed.txt', FIXED, FIXED),
  'file: 200 columns': copy('wide.csv', { columns: WIDE }),
  'file: dates': copy('plain.csv', { columns: DATED }),
  'file: UTF-16': copy('utf16.csv', { format: { codePage: 'UTF-16LE' } }, { format: { codePage: 'UTF-16LE' } }),
  'file: MS932': copy('japan.csv', { format: { codePage: 'MS932' } }, { format: { codePage: 'MS932' } }),
  'file: long delimiter': copy('long.csv', { format: LONG }, { format: LONG }),
  'file: escape character': copy('plain.csv', { format: { escape: '\\' } }, { format: { escape: '\\' } }),
  'file: thousand separators': copy('german.csv', GERMAN, GERMAN),
  'file: blanks after delimiters': copy('spaced.csv'),
  'file: every value cut': copy(
    'plain.csv',
    {},
    { columns: PORTS.with(3, 'NAME string(5)') },
    { onLoss: 'powercenter' },
  ),
  'file: a list, of 2,000 rows each': copy('parts.list', { settings: { fileList: true } }),
  'file: a target for each 2,000 rows': {
    ...through({ type: 'transaction-control', ports: PORTS, condition: commitEvery(2000) }),
    targets: toFile([...PORTS, ['V string(40)', { fileName: true }]]),
    links: ['SQ_S -> X -> T', 'X.NAME -> T.V'],
  },
  'file: Excel': { ...copy('book.xlsx'), share: 0.2 },
  'SQLite: read': { ...reading(), database: 'full.db' },
  'SQLite: read through SQL': { ...reading({ qualifier: { filter: 'K >= 0' } }), database: 'full.db' },
  'SQLite: insert': loading('empty.db', 'DD_INSERT'),
  'SQLite: update': loading('full.db', 'DD_UPDATE'),
  'SQLite: update else insert': loading('most.db', 'DD_UPDATE', { updateElseInsert: true }),
  'SQLite: delete': loading('full.db', 'DD_DELETE'),
  'SQLite: insert, with an index': loading('indexed.db', 'DD_INSERT'),
  'SQLite: insert, with a foreign key': loading('child.db', 'DD_INSERT'),
  'SQLite: insert, with a trigger': loading('audited.db', 'DD_INSERT'),
  'SQLite: update by a text key': {
    ...loading('named.db', 'DD_UPDATE'),
    targets: { T: { columns: flagged({ NAME: 'key' }).slice(1) } },
  },
  'SQLite: update of absent keys': loading('empty.db', 'DD_UPDATE'),
  'SQLite: dates': { ...loading('empty.db', 'DD_INSERT'), ...withDates },
  'SQLite: update override': {
    ...loading('full.db', 'DD_UPDATE'),
    targets: { T: { ...TABLE, overrides: { updateOverride: 'UPDATE T SET AMOUNT = :TU.AMOUNT WHERE ID = :TU.ID' } } },
  },
  'session: dry run': inserting({}, { args: ['--dry-run'] }),
  'session: checkpoints': inserting({ recovery: 'resume' }),
  'session: all rows kept': inserting({ keepAllRows: true }),
  'session: constraint-based loading': inserting({ configOverrides: { constraintBasedLoading: true } }),
  'session: commits of its own': {
    ...through({ type: 'transaction-control', ports: PORTS, condition: commitEvery(10_000) }),
    targets: { T: TABLE },
    database: 'empty.db',
  },
  'session: pushdown': {
    ...reading({ qualifier: { filter: 'K >= 0' } }),
    targets: { U: TABLE },
    database: 'full.db',
    session: { pushdown: 'full' },
  },
  ...onServer('PostgreSQL', 1),
  ...onServer('MariaDB', 0.2),
  ...onServer('ODBC', 0.2),
  'rejects: 5% flagged': loading('empty.db', 'IIF(MOD(ID, 20) = 0, DD_REJECT, DD_INSERT)'),
  'rejects: 70% flagged': loading('empty.db', 'IIF(MOD(ID, 10) < 7, DD_REJECT, DD_INSERT)'),
  'rejects: 70% refused by the table': loading('most.db', 'DD_INSERT'),
  'rejects: 70% in an expression': computing('integer', "IIF(MOD(ID, 10) < 7, ERROR('No.'), 1)"),
  'rejects: 5% to an error file': logging({ errorLog: 'file' }),
  'rejects: 5% to error tables': logging({ errorLog: 'database', logSourceRowData: true }),
  'a chain of 30 Expressions': chain(30),
  filter: through({ type: 'filter', ports: PORTS, condition: "AMOUNT > 100 AND CITY <> 'Osaka'" }),
  router: {
    ...through(router(PORTS, { SMALL: 'AMOUNT < 5000', REST: '' })),
    targets: { ...toFile(), U: toFile().T },
    links: ['SQ_S -> X', 'X:SMALL -> T', 'X:REST -> U'],
  },
  sequence: {
    ...through({ type: 'sequence', ports: 'NEXTVAL bigint out' }, [...PORTS, 'N bigint']),
    links: ['SQ_S -> T', 'X.NEXTVAL -> T.N'],
  },
  sorter: through({ type: 'sorter', ports: flagged({ AMOUNT: 'asc' }) }),
  'sorter: string and number keys': through({ type: 'sorter', ports: flagged({ CODE: 'asc', AMOUNT: 'desc' }) }),
  'sorter: ignoring case': through({ type: 'sorter', ports: flagged({ NAME: 'asc' }), caseSensitive: false }),
  'sorter: distinct': through({ type: 'sorter', ports: flagged({ K: 'asc' }), distinct: true }),
  'aggregator: number key': aggregating({ K: 'group' }, 'decimal(15,2)', 'SUM(AMOUNT)'),
  'aggregator: composite key': aggregating({ CODE: 'group', CITY: 'group' }, 'string(40)', 'MAX(NAME)'),
  'aggregator: median': aggregating({ K: 'group' }, 'double', 'MEDIAN(AMOUNT)'),
  'aggregator: variables': through(
    {
      type: 'aggregator',
      ports: [...flagged({ K: 'group' }), 'W double var = AMOUNT * 2', 'V double = SUM(W, ID > 5) / COUNT(*)'],
    },
    [...PORTS, 'V double'],
  ),
  'aggregator: sorted': aggregating({ ID: 'group' }, 'double', 'AVG(AMOUNT)', { sortedInput: true }),
  rank: through({ type: 'rank', ports: flagged({ K: 'group', AMOUNT: 'rank' }), ranks: 3 }),
  joiner: joining('DCODE = CODE'),
  'joiner: full outer': joining('DCODE = CODE', { joinType: 'full-outer' }),
  'joiner: sorted': joining('LOW = ID', { joinType: 'master-outer', sortedInput: true }),
  union: {
    ...through(
      {
        type: 'union',
        ports: [
          'NAME string(40) out',
          ...['A', 'B'].map((group) => [`${group} string(40) in`, { group, field: 'NAME' }]),
        ],
      },
      'NAME string(40)',
    ),
    links: ['SQ_S.NAME -> X.A', 'SQ_S.CITY -> X.B', 'X -> T'],
  },
  normalizer: through(
    {
      type: 'normalizer',
      fields: [{ name: 'Q', type: 'number', occurs: 2 }],
      ports: [['ID integer in', { field: 'Q' }], ['K integer in', { field: 'Q' }], 'Q integer out'],
    },
    'Q integer',
  ),
  'transaction control': through({
    type: 'transaction-control',
    ports: PORTS,
    condition: commitEvery(10_000),
  }),
  'SQL transformation': through(
    {
      type: 'sql',
      query: 'SELECT LABEL FROM D WHERE DK = ?K?',
      ports: [...PORTS, 'SQLError string(99) out', 'LABEL string(20) out'],
    },
    [...PORTS, 'LABEL string(20)'],
    { database: 'dimension.db' },
  ),
  'SQL transformation that writes': through(
    {
      type: 'sql',
      query: 'INSERT INTO T (ID, NAME) VALUES (?ID?, ?NAME?)',
      ports: [...PORTS, 'SQLError string(99) out'],
    },
    COLUMNS,
    { database: 'empty.db' },
  ),
  custom: through({ type: 'custom', module: 'pass.ts', ports: PORTS }, COLUMNS, {
    files: { 'pass.ts': 'export default () => ({ row: (input, output) => output.emit(input) });' },
  }),
  'stored procedure': through(
    { type: 'stored-procedure', procedure: 'TWICE', ports: 'K integer in; N integer out' },
    [...PORTS, 'N integer'],
    {
      links: ['SQ_S -> X', 'SQ_S -> T', 'X -> T'],
      database: 'empty.db',
      files: { 'Procedures/TWICE.ts': 'export default ({ K }) => ({ N: K * 2 });' },
    },
  ),
  'lookup: number key': lookingUp('DK = K'),
  'lookup: composite key': lookingUp('DK = K AND DCODE = CODE'),
  'lookup: range': lookingUp('LOW <= ID AND HIGH >= ID'),
  'lookup: uncached': lookingUp('DK = K', { cached: false }),
  'lookup: all matches': lookingUp('DK = K', { multipleMatch: 'all' }),
  'lookup: unequal': lookingUp('DK = K AND DCODE != CITY', { multipleMatch: 'first' }),
  'lookup: persistent': lookingUp('DK = K', { persistent: true }),
  'lookup: SQL override': lookingUp('DK = K', { query: 'SELECT DK, DCODE, LOW, HIGH, LABEL FROM D WHERE DK >= 0' }),
  'lookup: dynamic': through(
    lookup('DCODE = CODE', {
      dynamic: true,
      updateElseInsert: true,
      ports: [
        ['NEW integer out', { generated: 'new-lookup-row' }],
        ...PORTS,
        'DCODE string(12) lookup',
        'LABEL string(20) lookup = CITY',
      ],
    }),
    [...PORTS, 'NEW integer'],
    { database: 'dimension.db' },
  ),
  'lookup: unconnected': {
    ...computing('string(20)', ':LKP.L(K)'),
    transformations: {
      ...computing('string(20)', ':LKP.L(K)').transformations,
      L: lookup('DK = K', { ports: 'K integer in; DK integer lookup; LABEL string(20) return' }),
    },
    database: 'dimension.db',
  },
  'lookup: as large as the source': lookingUpSelf('ID'),
  'lookup: as large, in no order': lookingUpSelf('K'),
  'functions: choices': computing('string(9)', "DECODE(CITY, 'Accra', 'A', 'Osaka', 'O', IIF(IN(K, 1, 2), 'x', 'y'))"),
  'functions: conversions': computing('string(30)', 'TO_CHAR(AMOUNT * 3) || TO_CHAR(TO_INTEGER(SUBSTR(DAY, 7)))'),
  'functions: strings': computing(
    'string(60)',
    "LPAD(LTRIM(RTRIM(UPPER(CITY))), 12, '*') || REPLACESTR(0, NAME, ' of ', '/')",
  ),
  'functions: INITCAP': computing('string(40)', 'INITCAP(NAME)'),
  'functions: patterns': computing('string(40)', "REG_REPLACE(NAME, '[0-9]+', '#')"),
  'functions: sounds': computing('string(20)', 'SOUNDEX(CITY) || METAPHONE(CITY)'),
  'functions: numbers': computing('decimal(15,2)', 'ROUND(SQRT(AMOUNT) * 1.07, 2) + MOD(ID, 7)'),
  'functions: high precision': computing('decimal(28,6)', 'ROUND(AMOUNT * 1.0725, 2) + AMOUNT / 3', precise),
  'functions: dates': computing('string(20)', `TO_CHAR(LAST_DAY(ADD_TO_DATE(${DATE}, 'MM', 3)), 'DD Mon YYYY')`),
  'functions: running totals': computing('decimal(20,2)', 'CUME(AMOUNT) + MOVINGAVG(AMOUNT, 20)'),
  'functions: finance': computing('decimal(15,2)', 'PMT(0.01, 36, AMOUNT)'),
  'functions: variables': through(
    {
      type: 'expression',
      ports: [
        ...PORTS,
        'SAME integer var = IIF(CODE = BEFORE, SAME + 1, 0)',
        'BEFORE string(12) var = CODE',
        'V integer = SAME',
      ],
    },
    [...PORTS, 'V integer'],
  ),
  'functions: tests': computing(
    'integer',
    "IS_DATE(DAY, 'MM/DD/YYYY') + IS_DATE(CITY, 'MM/DD/YYYY') + IS_NUMBER(CODE) + IS_SPACES(NAME)",
  ),
  'functions: searches': computing(
    'string(40)',
    "SUBSTR(NAME, 1, INSTR(NAME, ' ') - 1) || REPLACECHR(1, CODE, '-C', NULL)",
  ),
  'functions: date arithmetic': computing(
    'integer',
    `DATE_DIFF(SYSDATE, ${DATE}, 'YY') + GET_DATE_PART(TRUNC(${DATE}, 'MM'), 'DDD')`,
  ),
  'functions: MD5': computing('string(32)', 'MD5(NAME || CITY)'),
};
