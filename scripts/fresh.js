import { execSync } from 'node:child_process';
import { mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { sources } from './sources.js';

/** The build writes this file last. */
const BUILT = 'dist/LICENSES.txt';
const LOCK = 'node_modules/.fossick-build';
const LONGEST_BUILD_MS = 60_000;

const changedAt = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function isStale() {
  const inputs = [...sources(), ...readdirSync('scripts').map((name) => `scripts/${name}`), 'package.json'];
  return Math.max(...inputs.map(changedAt)) > changedAt(BUILT);
}

/** Builds if any source is newer than the build. Of the tests that start side by side, one builds and the rest wait. */
export async function buildIfStale() {
  while (Date.now() - changedAt(LOCK) < LONGEST_BUILD_MS) await sleep(100);
  if (!isStale()) return;
  if (changedAt(LOCK) > 0) rmSync(LOCK, { recursive: true, force: true });
  // This gives a path only to the one process that made the folder.
  if (!mkdirSync(LOCK, { recursive: true })) return buildIfStale();
  try {
    execSync('npm run build --silent', { stdio: ['ignore', 'ignore', 'inherit'] });
  } finally {
    rmSync(LOCK, { recursive: true, force: true });
  }
}
