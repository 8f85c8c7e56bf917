// Does every workspace of a monorepo get tests within the budget? Usage: node bench/workspaces.js [WORKSPACES] [SECONDS]
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const [count = 30, seconds = 30] = process.argv.slice(2).map(Number);
const own = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));

const sourceOf = (n) => `export interface Item { name: string; grams: number }

export function price(item: Item): string {
  return item.grams > ${100 + n} ? 'parcel' : 'letter';
}

export class Basket {
  private readonly items: Item[] = [];

  add(item: Item): number {
    if (item.grams < 0) throw new RangeError('negative weight');
    return this.items.push(item);
  }

  total(): number {
    return this.items.reduce((sum, { grams }) => sum + grams, ${n});
  }
}
`;

const root = mkdtempSync(path.join(tmpdir(), 'workspaces-'));
function write(name, content) {
  mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
  writeFileSync(path.join(root, name), typeof content === 'string' ? content : JSON.stringify(content));
}

try {
  const compilerOptions = { strict: true, target: 'es2022', module: 'nodenext', skipLibCheck: true, types: ['node'] };
  write('package.json', { private: true, workspaces: ['packages/*'] });
  write('tsconfig.base.json', { compilerOptions });
  symlinkSync(own('node_modules'), path.join(root, 'node_modules'), 'junction');
  const folders = Array.from({ length: count }, (_, n) => `packages/part-${n}`);
  for (const [n, folder] of folders.entries()) {
    const scripts = { test: 'node --import tsx --test test/generated/*.test.ts' };
    write(`${folder}/package.json`, { name: `part-${n}`, type: 'module', main: 'src/index.ts', scripts });
    write(`${folder}/tsconfig.json`, { extends: '../../tsconfig.base.json', include: ['src'] });
    write(`${folder}/src/index.ts`, sourceOf(n));
  }

  const began = performance.now();
  const args = [own('dist/runs/cli/main.js'), 'generate', '--budget', `${seconds}s`];
  const { status, stderr } = spawnSync(process.execPath, args, { cwd: root, encoding: 'utf8' });
  const took = (performance.now() - began) / 1000;
  const reports = folders
    .map((folder) => path.join(root, folder, 'node_modules/.cache/fossick/report.json'))
    .filter(existsSync)
    .map((file) => JSON.parse(readFileSync(file, 'utf8')));
  const tested = reports.filter(({ suite }) => suite.files.length > 0);
  const covered = tested.filter(({ coverage: { branches } }) => branches.covered === branches.total);
  console.log(
    `${tested.length} of ${count} workspaces got tests in ${took.toFixed(1)} s; ${covered.length} have every branch covered.`,
  );
  if (status !== 0) console.error(stderr);
  process.exitCode = status === 0 && tested.length === count && took <= 1.1 * seconds + 2 ? 0 : 1;
} finally {
  rmSync(root, { recursive: true, force: true });
}
