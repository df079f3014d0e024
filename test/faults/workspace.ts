import { createHash } from 'node:crypto';
import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { openSqlite } from '../../src/engine/connectors/sqlite/driver';
import { objectSchemas } from '../../src/engine/model/repository';
import { openWorkspace } from '../../src/engine/workspace/workspace';
import { portside } from '../support/cli';
import { design } from '../support/design';
import { scratch, writeFiles } from '../support/scratch';
import { flow } from '../support/workflow';

export const ROWS = 4000;
export const SAMPLES = [
  'wf_employee_scd1',
  'wf_address_scd2',
  'wf_product_flags',
  'wf_order_changes',
  'wf_supplier_dynamic',
  'wf_stage_customers',
];

const lines = (line, count = ROWS) => Array.from({ length: count }, (_, index) => `${line(index + 10_000)}\n`).join('');

const MORE_ROWS = {
  'emp.csv': (n) => `${n},NAME${n},CLERK,${n % 5000}.50,10`,
  'address.csv': (n) => `${n},${n} Long Road,BOSTON,02110`,
  'product_feed.csv': (n) => `${'IU'[n % 2]},P-${n >> 1},Part ${n},1.25`,
  'order_changes.csv': (n) => `${'IUIUD'[n % 5]},${n - (n % 5) + (n % 5 < 2 ? 0 : 2)},NEW,${n}.00`,
  'supplier_feed.csv': (n) => `X-${n % 3000},Supplier ${n},US`,
};

export function inWarehouse(root, use) {
  const database = openSqlite(join(root, 'Data/warehouse.db'));
  try {
    return use(database);
  } finally {
    database.close();
  }
}

/** A session that gives each line of `notes.csv` a key, and adds it to the table NOTES and to the file `notes.out`. */
export const notesSession = (properties = {}) => ({
  mapping: 'm_notes',
  targetConnection: 'TARGET',
  instances: [
    { name: 'FEED', file: 'notes.csv' },
    { name: 'NOTES_FILE', file: 'notes.out', append: true },
  ],
  ...properties,
});

function notesMapping(name, targets) {
  const columns = 'NOTE_KEY bigint; ID integer; NOTE string(2200)';
  const all = {
    NOTES: { columns: columns.replace('string', 'varchar') },
    NOTES_FILE: { columns, format: {} },
  };
  return design({
    name,
    sources: { FEED: { columns: 'ID integer; NOTE string(2200)', text: '' } },
    targets: Object.fromEntries(targets.map((target) => [target, all[target]])),
    transformations: {
      SEQ: { type: 'sequence', ports: 'NEXTVAL bigint out' },
      EXP: { type: 'expression', ports: columns },
    },
    links: ['SQ_FEED -> EXP', 'SEQ.NEXTVAL -> EXP.NOTE_KEY', ...targets.map((target) => `EXP -> ${target}`)],
  });
}

export function save(root, objects) {
  openWorkspace(root).saveAll(
    objects.map(({ kind, object }) => ({ id: { folder: 'Samples', kind, name: object.name }, object })),
  );
}

export const workflow = (name, boxes, options) => ({
  kind: 'workflow',
  object: objectSchemas.workflow.parse({ ...flow(boxes, options), name }),
});

/**
 * The sample with more rows, and two more workflows: `wf_file` writes a file, and `wf_notes` a table and a file.
 * With `isLarge` the notes are over 8 MB, from which SQLite runs on a thread of its own.
 */
export function enlargedSample({ root = scratch(), isLarge = false } = {}) {
  portside(['init', '--sample', '-w', root]);
  for (const [name, line] of Object.entries(MORE_ROWS)) appendFileSync(join(root, 'SrcFiles', name), lines(line));
  writeFiles(root, {
    'SrcFiles/notes.csv': lines((n) => `${n},${'n'.repeat(isLarge ? 2200 : 100)}`),
    'TgtFiles/notes.out': '0,0,old\n',
  });
  inWarehouse(root, (database) =>
    database.exec(`CREATE TABLE NOTES (NOTE_KEY BIGINT, ID INT, NOTE TEXT);
      INSERT INTO NOTES VALUES (0, 0, 'old');
      WITH RECURSIVE n (i) AS (SELECT 10000 UNION ALL SELECT i + 1 FROM n LIMIT ${ROWS})
      INSERT INTO CUSTOMER SELECT i, 'Ada', 'Name ' || i, i || ' Long Road', 'WASHINGTON', '20007' FROM n`),
  );
  save(root, [
    ...notesMapping('m_notes', ['NOTES', 'NOTES_FILE']),
    ...notesMapping('m_file', ['NOTES_FILE']).filter(({ kind }) => kind === 'mapping'),
    workflow('wf_notes', { s_notes: notesSession() }),
    workflow('wf_file', { s_file: notesSession({ mapping: 'm_file' }) }),
  ]);
  return root;
}

const digest = (data) => createHash('sha256').update(data).digest('hex');

/** What the targets hold. The database is read from a copy, so that Portside itself meets any journal that was left. */
export function targetsOf(root) {
  const copy = scratch();
  cpSync(join(root, 'Data'), join(copy, 'Data'), { recursive: true });
  const file = readFileSync(join(root, 'TgtFiles/notes.out'), 'utf8');
  const read = inWarehouse(copy, (database) => {
    const rows = (sql) => database.prepare(sql).raw().all();
    const tables = rows("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'portside%' ORDER BY 1");
    return {
      integrity: database.pragma('integrity_check', { simple: true }),
      database: digest(JSON.stringify(tables.map(([name]) => rows(`SELECT * FROM "${name}" ORDER BY 1`)))),
      tableKeys: rows('SELECT NOTE_KEY FROM NOTES').flat(),
    };
  });
  rmSync(copy, { recursive: true });
  return { ...read, file: digest(file), fileKeys: keysIn(file) };
}

export const keysIn = (text) => text.match(/^\d+/gm).map(Number);

export const temporaryFiles = (root) =>
  readdirSync(root, { recursive: true })
    .filter((name) => /\.staged$|-journal$|\.tmp$|locks[\\/](?!gate$)/.test(name))
    .map((name) => join(root, name));
