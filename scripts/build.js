// Compiles every source file into dist/, and bundles what runs behind the sandbox's walls.
import { rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { sources } from './sources.js';
import { joinSupportFile } from './support-file.js';

const common = { target: 'node20', logLevel: 'warning' };

rmSync('dist', { recursive: true, force: true });
await build({
  ...common,
  entryPoints: sources(),
  sourcemap: true,
  sourcesContent: false,
  outdir: 'dist',
  outbase: '.',
  format: 'esm',
});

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
    'child/world': 'sandbox/world/session.ts',
    worker: 'engine/worker/worker.ts',
  },
  outdir: 'dist',
  format: 'iife',
  globalName: 'fossick',
  target: 'es2022',
};
const zod = { entryPoints: ['runs/zod.ts'], outdir: 'dist/runs', format: 'esm', minify: true };
await Promise.all([child, realm, zod].map((bundles) => build({ ...common, bundle: true, ...bundles })));
writeFileSync('dist/stand-ins.json', joinSupportFile(new URL('../sandbox/isolation/stand-ins.ts', import.meta.url)));
writeFileSync('dist/support-file.json', joinSupportFile(new URL('../sandbox/isolation/world.ts', import.meta.url)));
writeFileSync('dist/doubles.json', joinSupportFile(new URL('../sandbox/isolation/doubles.ts', import.meta.url)));
