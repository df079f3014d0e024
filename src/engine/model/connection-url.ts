/** People forget to write a `}` in braces twice, so those end only at the end of a setting. */
const ODBC_PASSWORD =
  /(?<=^odbc:|;)\s*(?:PWD|PASSWORD)\s*=\s*(?:\{((?:[^}]|\}\})*|.*?)\}(?=\s*(?:;|$))|([^;]*))\s*;?/gi;
/** People paste a password as it is, so it runs to the last `@`, whatever it holds. */
const USER_PASSWORD = /^([a-z]+:\/\/[^:/]*):(?!\d+\/[^?@]*\?)(.*)(?=@)/is;
const QUERY_PASSWORD = /(?<=[?&])(?:password|pwd)=([^&]*)&?/gi;

export const schemeOf = (url: string): string => /^([a-z]+):/i.exec(url)?.[1].toLowerCase() ?? '';

/** A `%` that starts no escape stands for itself. */
export const unescaped = (text: string): string =>
  new URLSearchParams(`text=${text.replace(/[+&]/g, encodeURIComponent)}`).get('text') as string;

/** Parts a URL from its password. What is left may be logged and stored. */
export function splitPassword(given: string): { url: string; password?: string } {
  let password: string | undefined;
  const take = (found: string, left = ''): string => {
    password = found;
    return left;
  };
  if (schemeOf(given) === 'sqlite') return { url: given };
  const url =
    schemeOf(given) === 'odbc'
      ? given.replace(ODBC_PASSWORD, (_, braced, plain) => take(braced?.replaceAll('}}', '}') ?? plain.trim()))
      : given
          .replace(USER_PASSWORD, (_, start, found) => take(unescaped(found), start))
          .replace(QUERY_PASSWORD, (_, found) => take(unescaped(found)));
  return password === undefined ? { url } : { url: url.replace(/[?&;]$/, ''), password };
}

/** Trino and Spark, which run a mapping only as SQL. */
export const isClusterUrl = (url: string): boolean => /^(trino|spark):/.test(url);
