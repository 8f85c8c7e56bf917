// Joins the command's modules into a few files: finding and reading hundreds takes a quarter of a second.
import { build } from 'esbuild';

await build({
  entryPoints: ['./runs/cli/main.ts'],
  outdir: 'dist/runs/cli',
  chunkNames: 'part-[hash]',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  packages: 'external',
  alias: { zod: './dist/runs/zod.js' },
});
