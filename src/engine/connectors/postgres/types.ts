import { canonicalBigint } from '../../expression/values/decimal';
import type { Storage } from '../../sql/declared-type';
import type { TableColumn } from '../database';

interface Type {
  name: string;
  storage: Storage;
  read?(text: string): unknown;
}

const number = (name: string): Type => ({ name, storage: 'number', read: Number });

/** By OID. Any other type is read as the text that the server gives. */
const TYPES: Record<number, Type> = {
  16: { name: 'boolean', storage: 'unknown', read: (text) => Number(text === 't') },
  17: { name: 'bytea', storage: 'binary', read: (text) => Uint8Array.from(Buffer.from(text.slice(2), 'hex')) },
  20: { ...number('bigint'), read: (text) => (text.length < 16 ? Number(text) : canonicalBigint(BigInt(text))) },
  21: number('smallint'),
  23: number('integer'),
  25: { name: 'text', storage: 'text' },
  700: number('real'),
  701: number('double precision'),
  1042: { name: 'char', storage: 'text' },
  1043: { name: 'varchar', storage: 'text' },
  1082: { name: 'date', storage: 'date' },
  1114: { name: 'timestamp', storage: 'date' },
  // The connection's zone is UTC.
  1184: { name: 'timestamptz', storage: 'date', read: (text) => text.replace('+00', '') },
  1700: { name: 'numeric', storage: 'decimal' },
};

export const readerOf = (oid: number): ((text: string) => unknown) => TYPES[oid]?.read ?? String;

export const isWholeNumber = (oid: number): boolean => oid === 20 || oid === 21 || oid === 23;

/** The places that a column keeps after the point, of a number or of a second. */
function scaleOf(oid: number, modifier: number): number | undefined {
  if (isWholeNumber(oid)) return 0;
  if (oid === 1114 || oid === 1184) return modifier < 0 ? 6 : modifier;
  // The scale is the low 11 bits, and has a sign.
  return oid === 1700 && modifier >= 0 ? ((modifier - 4) << 21) >> 21 : undefined;
}

export const columnOf = (name: string, oid: number, modifier: number): TableColumn => ({
  name,
  type: TYPES[oid]?.name ?? '',
  storage: TYPES[oid]?.storage ?? 'unknown',
  scale: scaleOf(oid, modifier),
});
