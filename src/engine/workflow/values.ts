import type { Parameters } from '../model/parameters';
import type { ParameterValue } from '../model/run-summary';

export type Sourced = Omit<ParameterValue, 'path'>;

/** By upper-case name. */
export type Values = ReadonlyMap<string, Sourced>;

export const BUILT_IN = 'built in';
export const TYPE_DEFAULT = 'type default';

/** Of two with one name, the later wins. */
export const toValues = (values: Iterable<Sourced>): Map<string, Sourced> =>
  new Map(Array.from(values, (one) => [one.name.toUpperCase(), one]));

export const sourced = (values: Record<string, string | null>, origin: string): Sourced[] =>
  Object.entries(values).map(([name, value]) => ({ name, value, origin }));

export const toParameters = (values: Values): Parameters =>
  Object.fromEntries(Array.from(values, ([key, { value }]) => [key, value]));

export const HIDDEN = '********';

const SECRET_NAME = /pass(word|wd|phrase)|pwd|secret|token|api_?key|(?<![a-z])pass(?![a-z])/i;
/** `user:password@` in a URL, or `Pwd=` and its like among its options. A condition such as `CUST_KEY = 5` is neither. */
const PASSWORD = /\/\/[^/]*:.*@|(password|pwd|secret|token)\s*=|[?&;:][\w .-]*(pass\w*|key)\s*=/i;

export const holdsPassword = (text: string): boolean => PASSWORD.test(text);

export const isSecret = (name: string, value: string | null): boolean =>
  Boolean(value && (SECRET_NAME.test(name) || holdsPassword(value)));

/** A value as a log or a report may show it. */
export const shown = (name: string, value: string | null): string | null => (isSecret(name, value) ? HIDDEN : value);
