import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { sessionSchema } from '../../src/engine/model/session';
import { createWorkspace } from '../../src/engine/workspace/workspace';
import { CLI } from '../../test/support/cli';
import { design } from '../../test/support/design';
import { PASSWORD, startMariadb, startPostgres } from '../../test/support/servers';
import { timed } from '../timed.mjs';
import { cases, withRejects } from './cases';
import { onObjects, onRows } from './commands';
import { inputs, SERVER_TYPES } from './data';

const SMALL_ROWS = 1000;

const { values: options } = parseArgs({
  options: {
    rows: { type: 'string', default: '1000000' },
    seed: { type: 'string', default: '1' },
    only: { type: 'string', default: '' },
    memory: { type: 'string' },
    keep: { type: 'boolean' },
  },
});
const scratch = fs.mkdtempSync(join(tmpdir(), 'portside-sweep-'));

const portside = (cwd, ...args) => timed(process.execPath, [CLI, ...args], { cwd });

/** Makes an input the first time that it is asked for. */
function inputPath(name, rows) {
  const folder = join(scratch, `${rows}`);
  fs.mkdirSync(folder, { recursive: true });
  if (!fs.existsSync(join(folder, name))) inputs(folder, rows, Number(options.seed))[name]();
  return join(folder, name);
}

const SERVERS = {
  PostgreSQL: {
    start: () => startPostgres([]),
    url: ({ url }) => url.replace('@', `:${encodeURIComponent(PASSWORD)}@`),
  },
  MariaDB: { start: startMariadb, url: (server) => SERVERS.PostgreSQL.url(server) },
  ODBC: { start: () => startPostgres([]), url: ({ odbcUrl }) => `${odbcUrl};Pwd={${PASSWORD.replaceAll('}', '}}')}}` },
};
const started = new Map();

/** Each size has a server of its own. */
async function urlOf({ server }, rows) {
  if (!server) return 'sqlite:work.db';
  const key = `${server} ${rows}`;
  if (!started.has(key)) {
    started.set(key, await SERVERS[server].start());
    await started.get(key).query(`CREATE TABLE T (${SERVER_TYPES})`);
  }
  return SERVERS[server].url(started.get(key));
}

async function runCase(spec, rows) {
  const root = join(scratch, spec === cases.copy ? 'copy' : 'workspace');
  fs.rmSync(root, { recursive: true, force: true });
  const instances = Object.entries({ ...spec.sources, ...spec.targets }).map(([name, { file, settings }]) => ({
    name,
    ...(file && { file }),
    ...settings,
  }));
  const memory = options.memory && { memoryMegabytes: Number(options.memory) };
  const connections = { sourceConnection: 'DB', targetConnection: 'DB' };
  const session = sessionSchema.parse({
    name: 's',
    mapping: 'm_test',
    instances,
    ...connections,
    ...memory,
    ...spec.session,
  });
  createWorkspace(root).saveAll(
    [...design(spec), { kind: 'session', object: session }].map(({ kind, object }) => ({
      id: { folder: 'Sweep', kind, name: object.name },
      object,
    })),
  );
  fs.mkdirSync(join(root, 'Procedures'));
  for (const [name, text] of Object.entries(spec.files ?? {})) fs.writeFileSync(join(root, name), text);
  const files = Object.values(spec.sources).flatMap(({ file }) => file ?? []);
  const [size] = files.map((file) => fs.statSync(inputPath(file, rows)).size);
  // A table, a list or a workbook is measured by the size that its rows have as a plain file.
  const bytes = files[0]?.match(/\.(csv|txt)$/) ? size : fs.statSync(inputPath('plain.csv', rows)).size;
  if (spec.database) fs.copyFileSync(inputPath(spec.database, rows), join(root, 'work.db'));
  spawnSync('sync');
  const places = [
    '--source-dir',
    join(scratch, `${rows}`),
    '--target-dir',
    'out',
    '--connection',
    `DB=${await urlOf(spec, rows)}`,
  ];
  const result = portside(root, 'run', 's', '--trust', ...places, ...(spec.args ?? []));
  const digest = createHash('sha1');
  const outputs = fs.existsSync(join(root, 'out')) ? fs.readdirSync(join(root, 'out')) : [];
  for (const name of outputs)
    for await (const chunk of fs.createReadStream(join(root, 'out', name))) digest.update(chunk);
  return { ...result, root, bytes, digest: outputs.length ? digest.digest('hex').slice(0, 8) : '' };
}

const line = (name, ...cells) => console.log(name.padEnd(36) + cells.map((cell) => `${cell}`.padStart(10)).join(''));
const chosen = (name) => new RegExp(options.only).test(name);

async function measure(spec) {
  const small = await runCase(spec, SMALL_ROWS);
  const rows = Math.ceil(Number(options.rows) * (spec.share ?? 1));
  const large = await runCase(spec, rows);
  // The small run's time is taken off, or the start would flatter every case.
  return { small, rows, large, pace: (large.seconds - small.seconds) / (large.bytes - small.bytes) };
}

async function sweepSessions() {
  line('session', 'small s', 'rows', 'large s', 'MB', 'x copy', 'output');
  // The first run after a build compiles the engine.
  await runCase(cases.copy, SMALL_ROWS);
  // A machine's speed drifts, so a copy comes after each case, and the median of the last three counts.
  const copies = [await measure(cases.copy), await measure(cases.copy)];
  for (const [name, spec] of Object.entries(cases).filter(([name]) => name === 'copy' || chosen(name))) {
    const { small, rows, large, pace } = await measure(spec);
    copies.push(await measure(cases.copy));
    const [, copy] = copies.slice(-3).sort((a, b) => a.pace - b.pace);
    const ratio = (pace / copy.pace).toFixed(1);
    line(name, small.seconds.toFixed(2), rows, large.seconds.toFixed(2), large.megabytes, ratio, large.digest);
  }
}

function timeCommands(title, root, commands) {
  line(title, 's', 'MB');
  for (const args of commands) {
    const { seconds, megabytes } = portside(root, ...args);
    line(args.join(' ').slice(0, 35), seconds.toFixed(2), megabytes);
  }
}

async function sweepCommands() {
  const sample = fs.mkdtempSync(join(scratch, 'sample'));
  timeCommands('command', sample, onObjects(sample));
  const rows = Number(options.rows);
  const { root } = await runCase(withRejects, rows);
  timeCommands(`on ${rows} rows, a fifth rejected`, root, onRows(inputPath('plain.csv', rows), rows));
}

try {
  await sweepSessions();
  if (chosen('commands')) await sweepCommands();
} finally {
  for (const server of started.values()) await server.stop();
  if (options.keep) console.log(`The inputs, and the last case's workspace, are in ${scratch}.`);
  else fs.rmSync(scratch, { recursive: true });
}
