import type { Hash } from 'node:crypto';

/** The module is reached at first use, so that a thread which needs no digest starts sooner. */
const crypto = (): typeof import('node:crypto') => process.getBuiltinModule('node:crypto');

export const startDigest = (): Hash => crypto().createHash('sha256');

/** The SHA-256, in hexadecimal. */
export const digest = (content: string | Uint8Array): string => crypto().hash('sha256', content);
