import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import { build, type Plugin } from 'vite';
import { dependencies, optionalDependencies } from './package.json';
import { NONCE_PLACEHOLDER } from './src/engine/host/page';
import type { Bundle } from './src/engine/launch/launch';

/** What every run waits for. Each starts through `launch`. */
const BUNDLES: Record<Bundle, string> = {
  program: 'src/cli/program.ts',
  worker: 'src/engine/workflow/worker.ts',
  'session-thread': 'src/engine/workflow/session-thread.ts',
  'connector-thread': 'src/engine/connectors/thread/connector-thread.ts',
  'reader-thread': 'src/engine/connectors/file/ahead/reader-thread.ts',
};

/** With a single other character, Node would have to decode the whole file, and keep two bytes for each. */
const ascii: Plugin = {
  name: 'ascii',
  generateBundle(_, files) {
    const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
    for (const file of Object.values(files))
      if (file.type === 'chunk') file.code = file.code.replace(/[\x80-\uffff]/g, escaped);
  },
};

function bundle(input: Record<string, string>, outDir: string, format: 'cjs' | 'es' = 'cjs'): Promise<unknown> {
  const name = format === 'cjs' ? '[name].cjs' : '[name].js';
  const names = { entryFileNames: name, chunkFileNames: name };
  return build({
    configFile: false,
    logLevel: 'warn',
    plugins: [ascii],
    ssr: { noExternal: true, external: Object.keys({ ...dependencies, ...optionalDependencies }) },
    build: {
      ssr: true,
      target: 'node20',
      outDir,
      emptyOutDir: false,
      rolldownOptions: {
        input,
        // A module of ours is left out unless something uses it, even if it builds schemas as it loads.
        treeshake: { moduleSideEffects: (id) => id.includes('node_modules') },
        output: { format, dynamicImportInCjs: false, topLevelVar: false, strict: true, ...names },
      },
    },
  });
}

const engine: Plugin = {
  name: 'engine',
  async closeBundle() {
    for (const [name, entry] of Object.entries(BUNDLES)) await bundle({ entry }, `out/main/${name}`);
    for (const name of ['worker', 'thread']) await bundle({ [name]: `src/engine/launch/${name}.ts` }, 'out/main');
    await bundle({ cli: 'src/cli/index.ts' }, 'out/main', 'es');
  },
};

export default defineConfig({
  main: {
    plugins: [engine],
    build: {
      target: 'node20',
      rolldownOptions: {
        input: {
          index: 'src/main/index.ts',
          host: 'src/main/host-process.ts',
          'background-thread': 'src/engine/host/background-thread.ts',
          'odbc-process': 'src/engine/connectors/odbc/odbc-process.ts',
          inspector: 'src/engine/host/inspector-process.ts',
        },
      },
    },
  },
  // A sandboxed preload script is one CommonJS file.
  preload: { build: { rolldownOptions: { input: { index: 'src/main/preload.ts' }, output: { format: 'cjs' } } } },
  renderer: {
    plugins: [react()],
    html: { cspNonce: NONCE_PLACEHOLDER },
    build: {
      minify: true,
      reportCompressedSize: false,
      chunkSizeWarningLimit: 3000,
      // Libraries carry directives for tools that this build does not use.
      rolldownOptions: { onwarn: (warning, warn) => warning.code !== 'MODULE_LEVEL_DIRECTIVE' && warn(warning) },
    },
  },
});
