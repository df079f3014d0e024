import { isNumeric, kindOf } from '../../expression/value';
import { sameName } from '../../model/repository';
import type { RowField, RowQuery } from '../../model/row-query';
import type { LogLine, Outcome } from '../../model/run';
import { total } from '../../model/run-summary';
import type { KeptColumn, Stage } from './record-file';

export interface LogQuery {
  severities?: LogLine['severity'][];
  contains?: string;
}

export interface StoredShape {
  id: number;
  instance: string;
  stage: Stage;
  outcome: Outcome;
  code: string | null;
  port: string | null;
  place: string | null;
  rowType: number | null;
  logging: string | null;
  columns: KeptColumn[];
  sourceColumns?: KeptColumn[];
  /** How many rows have it, and the ids between which they lie. */
  count: number;
  first: number;
  last: number;
}

/** A set of ids, as SQL. */
export interface Selection {
  /** Each ends in a `where` clause. Their ids do not overlap. */
  parts: string[];
  /** The named parameters. */
  values: Record<string, string | number>;
  /** What sorts before the id, each with a comma after it. */
  order: string;
  /** Where it is known without a scan. */
  total?: number;
}

/** A line's number was bound as a double. */
const LINE = "iif(typeof(line) = 'real' and line = floor(line), cast(line as integer), line)";
const SOURCE = `place || ' ' || ${LINE}`;

export const LOG_CODES: Record<Stage, string> = { reader: 'DBG_21090', writer: 'WRT_8114', transformation: 'TE_7007' };

const severityOf = ({ code }: StoredShape): LogLine['severity'] => (code === 'dd-reject' ? 'WARNING' : 'ERROR');

const likePattern = (text: string): string => `%${text.replace(/[\\%_]/g, '\\$&')}%`;
const like = (sql: string, name: string): string => `${sql} like :${name} escape '\\'`;

const STORED = { values: 'cells', old: 'old', sourceValues: 'source_cells' };

function cellOf(field: Exclude<RowField, string>, shape: StoredShape): { sql: string; column?: KeptColumn } {
  const [side, name] = Object.entries(field)[0] as [keyof typeof STORED, string];
  const columns = (side === 'sourceValues' ? shape.sourceColumns : shape.columns) ?? [];
  const index = columns.findIndex((column) => column.name === name);
  return { sql: index < 0 ? 'null' : `${STORED[side]} ->> ${index}`, column: columns[index] };
}

/** What differs from shape to shape. Most often it does not, and then costs no test. */
function byShape(shapes: StoredShape[], sql: (shape: StoredShape) => string): string {
  const all = shapes.map(sql);
  if (all.every((each) => each === all[0])) return `(${all[0] ?? 'null'})`;
  return `case shape ${shapes.map(({ id }, index) => `when ${id} then ${all[index]}`).join(' ')} end`;
}

class Binder {
  readonly values: Record<string, string> = {};

  name(text: string): string {
    const names = Object.keys(this.values);
    const name = names.find((each) => this.values[each] === text) ?? `p${names.length}`;
    this.values[name] = text;
    return name;
  }

  text = (text: string | null): string => (text === null ? 'null' : `:${this.name(text)}`);
}

function fieldSql(shapes: StoredShape[], field: RowField, { text }: Binder): string {
  if (typeof field === 'object') return byShape(shapes, (shape) => cellOf(field, shape).sql);
  if (field === 'reason') return field;
  if (field === 'source') return `${byShape(shapes, ({ place }) => text(place))} || ' ' || ${LINE}`;
  return byShape(shapes, (shape) => text(shape[field] ?? null));
}

function sortKeys(shapes: StoredShape[], field: RowField, binder: Binder): string[] {
  if (field === 'source') return [byShape(shapes, ({ place }) => binder.text(place)), 'line'];
  const sql = fieldSql(shapes, field, binder);
  const column = typeof field === 'object' && shapes.map((shape) => cellOf(field, shape).column).find(Boolean);
  return [column && isNumeric(kindOf(column, false)) ? `cast(${sql} as numeric)` : sql];
}

function filterSql(shapes: StoredShape[], field: RowField | undefined, contains: string, binder: Binder): string {
  const pattern = binder.name(likePattern(contains));
  if (typeof field === 'string') return like(fieldSql(shapes, field, binder), pattern);
  const inJson = binder.name(likePattern(JSON.stringify(contains).slice(1, -1)));
  if (!field) return `(${like('reason', pattern)} or ${like('cells', inJson)} or ${like('source_cells', inJson)})`;
  // Looking through the JSON is quicker than parsing it.
  const stored = STORED[Object.keys(field)[0] as keyof typeof STORED];
  return `${like(stored, inJson)} and ${like(fieldSql(shapes, field, binder), pattern)}`;
}

function rowsOf(shapes: StoredShape[], after = 0): string {
  const first = shapes.reduce((least, shape) => Math.min(least, shape.first), Number.MAX_SAFE_INTEGER);
  const last = shapes.reduce((most, shape) => Math.max(most, shape.last), 0);
  return `from rows where id between ${Math.max(first, after + 1)} and ${last} and shape in (${shapes.map(({ id }) => id)})`;
}

export const shapesFor = (all: StoredShape[], { instance, outcome, shapes }: RowQuery): StoredShape[] =>
  all.filter(
    (shape) =>
      (!instance || sameName(shape.instance, instance)) &&
      (!outcome || shape.outcome === outcome) &&
      (!shapes || shapes.includes(shape.id)),
  );

export function selectRows(all: StoredShape[], query: RowQuery): Selection {
  const { ids, after, sort = [], filters = [] } = query;
  const shapes = shapesFor(all, query);
  const binder = new Binder();
  const conditions = [
    ...(ids ? [`id in (select value from json_each(${binder.text(JSON.stringify(ids))}))`] : []),
    ...filters.map(({ field, contains }) => filterSql(shapes, field, contains, binder)),
  ];
  const keys = sort.flatMap(({ field, descending }) =>
    sortKeys(shapes, field, binder).map((key) => `${key}${descending ? ' desc' : ''}, `),
  );
  return {
    parts: [[rowsOf(shapes, after), ...conditions].join(' and ')],
    values: binder.values,
    order: keys.join(''),
    total: conditions.length || after ? undefined : total(shapes, ({ count }) => count),
  };
}

/** The text of the log's line for a kept row. */
export const LOG_TEXT = `coalesce(${SOURCE} || ', ', '') || instance || coalesce('.' || port, '') || ': ' || reason
  || iif(logging = 'data', ' Row: ' || cells, '')`;

/** Whether a kept row's line contains the text. Putting the whole line together is slow, and seldom needed. */
function logFilter(shape: StoredShape, contains: string, binder: Binder): string {
  const { stage, place, instance, port, logging } = shape;
  const pattern = binder.name(likePattern(contains));
  const head = `${LOG_CODES[stage]} ${place ? `${place} ` : ''}`;
  const middle = `${place ? ', ' : ''}${instance}${port ? `.${port}` : ''}: `;
  const tail = logging === 'data' ? ' Row: ' : '';
  if ([head, middle, tail].some((part) => part.toLowerCase().includes(contains.toLowerCase()))) return 'true';
  const varying = [...(place ? [LINE] : []), 'reason', ...(tail ? ['cells'] : [])];
  // Blanks and commas part the pieces, so a word lies within one of them.
  const word = contains.split(/[ ,]/).reduce((longest, each) => (each.length > longest.length ? each : longest));
  const isFixed = [head, middle, tail].some((part) => part.toLowerCase().includes(word.toLowerCase()));
  const hasWord = isFixed ? 'true' : varying.map((sql) => like(sql, binder.name(likePattern(word)))).join(' or ');
  if (word === contains) return hasWord;
  const pieces = [binder.text(head), place && LINE, binder.text(middle), 'reason', tail && `'${tail}', cells`];
  return `(${hasWord}) and ${like(`concat(${pieces.filter(Boolean)})`, pattern)}`;
}

export function selectLog(all: StoredShape[], { severities, contains }: LogQuery): Selection {
  const shapes = all.filter((shape) => shape.logging && (!severities || severities.includes(severityOf(shape))));
  const binder = new Binder();
  const ofSeverity = severities ? `severity in (${severities.map(binder.text)})` : 'true';
  if (!contains) {
    const counted = total(shapes, ({ count }) => count);
    return {
      parts: [`from log where ${ofSeverity}`, rowsOf(shapes)],
      values: binder.values,
      order: '',
      total: counted,
    };
  }
  const parts = [
    `from log where ${ofSeverity} and ${like("code || ' ' || text", binder.name(likePattern(contains)))}`,
    `${rowsOf(shapes)} and ${byShape(shapes, (shape) => logFilter(shape, contains, binder))}`,
  ];
  return { parts, values: binder.values, order: '' };
}
