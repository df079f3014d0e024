import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire, Module } from 'node:module';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';

/**
 * What a bundle exports. It calls `keepCode` once it has done some work, so that the next process or thread to start
 * need not compile that code again.
 */
export type Start<T = undefined> = (keepCode: () => void, given: T) => void;

/** The build makes each of these one file, apart from what it loads on demand. */
export type Bundle = 'program' | 'worker' | 'session-thread' | 'connector-thread' | 'reader-thread';

export function launch<T>(name: Bundle, given: T): void {
  const path = join(import.meta.dirname, name, 'entry.cjs');
  const cachePath = `${path}.${process.versions.v8}.cache`;
  const requireHere = createRequire(path);

  // The build leaves nothing but ASCII in it.
  const script = new Script(Module.wrap(readFileSync(path, 'latin1')), {
    filename: path,
    cachedData: existsSync(cachePath) ? readFileSync(cachePath) : undefined,
  });
  let isKept = script.cachedDataRejected === false;

  function keepCode(): void {
    if (isKept) return;
    isKept = true;
    const staged = `${cachePath}.${process.pid}.cache`;
    try {
      writeFileSync(staged, script.createCachedData(), { flush: true });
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
