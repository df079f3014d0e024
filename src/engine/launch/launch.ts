import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire, Module } from 'node:module';
import { fileURLToPath } from 'node:url';
import { Script } from 'node:vm';

/**
 * What a process or thread of the engine exports. It calls `keepCode` once it has done some work, so that the next
 * one to start need not compile that code again.
 */
export type Start<T = undefined> = (keepCode: () => void, given: T) => void;

/** Starts the bundle beside which the build has put this code. */
export function launch<T>(given: T): void {
  const path = fileURLToPath(new URL('entry.cjs', import.meta.url));
  const cachePath = `${path}.${process.versions.v8}.cache`;
  const requireHere = createRequire(path);

  const script = new Script(Module.wrap(readFileSync(path, 'utf8')), {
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
  script.runInThisContext()(bundle.exports, requireHere, bundle, path);
  (bundle.exports as { start: Start<T> }).start(keepCode, given);
}
