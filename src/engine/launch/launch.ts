import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire, Module } from 'node:module';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';

/**
 * Keeps the code that has been compiled so far, so that the next process or thread to start need not compile it again.
 * `uses` names the kinds of work that were done. The code is kept anew whenever there is one that it has not covered.
 */
export type KeepCode = (uses?: string[]) => void;

/** What a bundle exports. It calls `keepCode` once it has done some work. */
export type Start<T = undefined> = (keepCode: KeepCode, given: T) => void;

/** The build makes each of these one file, apart from what it loads on demand. */
export type Bundle = 'program' | 'worker' | 'session-thread' | 'connector-thread' | 'reader-thread';

export function launch<T>(name: Bundle, given: T): void {
  const path = join(import.meta.dirname, name, 'entry.cjs');
  const cachePath = `${path}.${process.versions.v8}.cache`;
  const requireHere = createRequire(path);

  // The kept file has a line of uses, and then the code. The build leaves nothing but ASCII in the bundle.
  const kept = existsSync(cachePath) ? readFileSync(cachePath) : undefined;
  const codeStart = (kept?.indexOf('\n') ?? 0) + 1;
  const script = new Script(Module.wrap(readFileSync(path, 'latin1')), {
    filename: path,
    cachedData: kept?.subarray(codeStart),
  });
  let covered = kept && !script.cachedDataRejected ? kept.toString('latin1', 0, codeStart - 1).split(',') : [];

  function keepCode(uses: string[] = []): void {
    const all = [...new Set(['start', ...covered, ...uses])];
    if (all.length === covered.length) return;
    covered = all;
    const staged = `${cachePath}.${Math.random()}.cache`;
    try {
      writeFileSync(staged, Buffer.concat([Buffer.from(`${all}\n`), script.createCachedData()]), { flush: true });
      renameSync(staged, cachePath);
    } catch {
      // Where Portside is installed may be read-only. It then starts a little later.
    }
  }

  const bundle = Object.assign(new Module(path), { loaded: true });
  requireHere.cache[path] = bundle;
  script.runInThisContext()(bundle.exports, requireHere, bundle, path, dirname(path));
  (bundle.exports as { start: Start<T> }).start(keepCode, given);
}
