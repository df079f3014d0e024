import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import {
  boolJsonTag,
  defineScalarTag,
  EVENT_ID,
  FAILSAFE_SCHEMA,
  getScalarValue,
  load,
  NOT_RESOLVED,
  nullJsonTag,
  parseEvents,
  YAMLException,
} from 'js-yaml';
import * as z from 'zod/mini';
import english from 'zod/v4/locales/en.js';
import { PortsideError } from '../model/error';

/** `1.50`, `007`, a 19-digit number, `TRUE` and `NULL` are PowerCenter text, which must stay as it was typed. */
const exactIntegerTag = defineScalarTag('tag:yaml.org,2002:int', {
  implicit: true,
  implicitFirstChars: [...'-0123456789'],
  resolve: (source) => (/^(0|-?[1-9]\d{0,14})$/.test(source) ? Number(source) : NOT_RESOLVED),
  identify: Number.isInteger,
});

const SCHEMA = FAILSAFE_SCHEMA.withTags(nullJsonTag, boolJsonTag, exactIntegerTag);

export interface YamlFile {
  /** As messages name it. */
  name: string;
  text: string;
}

export interface YamlNode {
  event: Exclude<ReturnType<typeof parseEvents>[number], { type: typeof EVENT_ID.POP | typeof EVENT_ID.DOCUMENT }>;
  /** A key has the same path as its value. */
  path: PropertyKey[];
  isKey: boolean;
}

/** Each key, value and collection of a text, in order. */
export function* yamlNodes(text: string): Generator<YamlNode> {
  const open: { isMapping: boolean; count: number; key: string }[] = [];
  for (const event of parseEvents(text, {})) {
    if (event.type === EVENT_ID.POP) open.pop();
    if (event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT) continue;
    const parent = open.at(-1);
    if (parent) parent.count++;
    const isKey = parent?.isMapping === true && parent.count % 2 === 1;
    if (parent && isKey && event.type === EVENT_ID.SCALAR) parent.key = getScalarValue(text, event);
    yield { event, isKey, path: open.map(({ isMapping, key, count }) => (isMapping ? key : count - 1)) };
    if ('start' in event) open.push({ isMapping: event.type === EVENT_ID.MAPPING, count: 0, key: '' });
  }
}

/** The line of the deepest part of a path that the text holds. */
function lineOf(text: string, wanted: readonly PropertyKey[]): number {
  let position = 0;
  for (const { event, path, isKey } of yamlNodes(text)) {
    const isKeyed = !isKey && typeof path.at(-1) === 'string';
    if (!isKeyed && path.every((step, depth) => step === wanted[depth]))
      position = 'start' in event ? event.start : 'valueStart' in event ? event.valueStart : event.anchorStart;
  }
  return text.slice(0, Math.max(position, 0)).split('\n').length;
}

export const faultAt = (file: YamlFile, path: readonly PropertyKey[], cause: string): PortsideError =>
  new PortsideError('invalid-file', `${file.name} line ${lineOf(file.text, path)}: ${cause}`);

export function parseYaml({ name, text }: YamlFile): unknown {
  try {
    return load(text, { schema: SCHEMA, maxAliases: 0 });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const cause = /^<{7} /m.test(text) ? 'it holds an unresolved merge conflict' : error.reason;
    throw new PortsideError('invalid-file', `${name} line ${(error.mark?.line ?? 0) + 1}: ${cause}.`);
  }
}

/** The first thing that is wrong with a value, and where. */
export function firstIssue(error: z.core.$ZodError): { path: PropertyKey[]; cause: string } {
  const [issue] = error.issues;
  const field = z.core.toDotPath(issue.path) || 'the file';
  if (issue.code === 'unrecognized_keys') {
    const [key] = issue.keys;
    return { path: [...issue.path, key], cause: `${field} has no property "${key}". Correct it or remove it.` };
  }
  if (issue.input === undefined) return { path: issue.path, cause: `${field} is missing.` };
  const wantsText = issue.code === 'invalid_type' ? issue.expected === 'string' : issue.code === 'invalid_union';
  if (wantsText && (typeof issue.input !== 'object' || issue.input === null)) {
    return { path: issue.path, cause: `${field} must be text. Put ${issue.input} in quotes.` };
  }
  return { path: issue.path, cause: `${field}: ${issue.message}.` };
}

export const ISSUE_OPTIONS = { error: english().localeError, reportInput: true };

export function checkYaml<S extends z.ZodMiniType>(schema: S, value: unknown, file: YamlFile): z.output<S> {
  const result = z.safeParse(schema, value, ISSUE_OPTIONS);
  if (result.success) return result.data;
  const { path, cause } = firstIssue(result.error);
  throw faultAt(file, path, cause);
}

export function readYamlFile(path: string, name: string): YamlFile {
  const bytes = readFileSync(path);
  if (!isUtf8(bytes)) throw new PortsideError('invalid-file', `${name} is not UTF-8 text. Save it as UTF-8.`);
  return { name, text: new TextDecoder().decode(bytes) };
}
