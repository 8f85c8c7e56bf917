import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { generate } from '../../runs/index.js';
import { writeTree } from './file-tree.js';

/** Generates a node:test suite for a CommonJS package whose only file is `code`. */
export async function suiteFor(t, code, options = {}) {
  const root = writeTree(t, { 'package.json': '{"name":"subject","main":"index.js"}', 'index.js': code });
  const settings = { cwd: root, jobs: 1, maxSequences: 2500, sandbox: 'process', framework: 'node', out: 'generated' };
  const { packages } = await generate({ ...settings, ...options });
  const [{ report }] = packages;
  const files = report.suite.files.map((file) => path.join(root, file.path));
  const passes = () => files.every((file) => spawnSync(process.execPath, [file], { env: {} }).status === 0);
  return { root, report, passes, text: files.map((file) => readFileSync(file, 'utf8')).join('\n') };
}
