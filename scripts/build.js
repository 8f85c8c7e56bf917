// Builds dist/. Finding and reading hundreds of modules takes a quarter of a second, so all that is published is bundled,
// with every library but those that package.json lists as dependencies.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { noticesFor } from './notices.js';
import { sources } from './sources.js';
import { joinSupportFile } from './support-file.js';

const { dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const common = { target: 'node20', logLevel: 'warning', outdir: 'dist' };
const bundle = (options) => build({ ...common, bundle: true, metafile: true, ...options });

// One file for each source file, for bench/ and for tests that start Node on a module. These are not published.
const modules = {
  entryPoints: sources(),
  sourcemap: true,
  sourcesContent: false,
  outdir: 'dist/modules',
  outbase: '.',
  format: 'esm',
};
// The child may read only dist/child, so all that it needs is bundled there, each heavy library on its own.
const child = {
  entryPoints: {
    main: 'sandbox/child/main.ts',
    contain: 'sandbox/contained/contain.ts',
    recorder: 'runs/score/child/recorder.ts',
    watcher: 'runs/score/child/watcher.ts',
    vm2: 'sandbox/realms/vm2.ts',
    memfs: 'sandbox/realms/files/memfs.ts',
  },
  outExtension: { '.js': '.cjs' },
  outdir: 'dist/child',
  platform: 'node',
  external: ['coffee-script', 'typescript'],
};
// These are evaluated in the subject's realm. vm2 parses nothing newer than ES2022.
const realm = {
  entryPoints: {
    world: 'sandbox/world/session.ts',
    worker: 'engine/worker/worker.ts',
  },
  outdir: 'dist/child',
  format: 'iife',
  globalName: 'fossick',
  target: 'es2022',
};
const programs = (...entryPoints) => ({
  entryPoints,
  outbase: '.',
  chunkNames: 'parts/[hash]',
  splitting: true,
  format: 'esm',
  platform: 'node',
  mainFields: ['module', 'main'],
  external: [...Object.keys({ ...dependencies, ...peerDependencies }), 'pnpapi'],
  // For the libraries that are CommonJS.
  banner: { js: "import { createRequire as __own } from 'node:module'; const require = __own(import.meta.url);" },
  define: { __filename: 'import.meta.url' },
});
const ownProcesses = programs(
  'runs/harness/main.ts',
  'runs/runners/load-typescript.ts',
  'runs/score/child/rerun.ts',
  'runs/score/child/fresh-imports.ts',
  ...['ava', 'mocha', 'vitest'].map((runner) => `runs/runners/probes/${runner}.ts`),
);

rmSync('dist', { recursive: true, force: true });
const [bundles] = await Promise.all([
  Promise.all([child, realm, ownProcesses].map(bundle)),
  build({ ...common, ...modules }),
]);
writeFileSync('dist/stand-ins.json', joinSupportFile(new URL('../sandbox/isolation/stand-ins.ts', import.meta.url)));
writeFileSync('dist/support-file.json', joinSupportFile(new URL('../sandbox/isolation/world.ts', import.meta.url)));
writeFileSync('dist/doubles.json', joinSupportFile(new URL('../sandbox/isolation/doubles.ts', import.meta.url)));
bundles.push(await bundle(programs('runs/cli/main.ts', 'runs/index.ts')));
for (const { entryPoint } of bundles.flatMap(({ metafile }) => Object.values(metafile.outputs))) {
  // Once bundled, a CommonJS library would give `import()` nothing but a default export.
  if (entryPoint?.includes('node_modules')) throw new Error(`${entryPoint} is bundled, so import it statically.`);
}
writeFileSync('dist/LICENSES.txt', noticesFor(bundles.flatMap(({ metafile }) => Object.keys(metafile.inputs))));
