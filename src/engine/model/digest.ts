import type { Hash } from 'node:crypto';

/** The module is reached at first use, so that a thread which needs no digest starts sooner. */
export const startDigest = (): Hash => process.getBuiltinModule('node:crypto').createHash('sha256');

/** The SHA-256 of the parts, one after another, in hexadecimal. */
export const digest = (...parts: (string | Uint8Array)[]): string =>
  parts.reduce((hash, part) => hash.update(part), startDigest()).digest('hex');
