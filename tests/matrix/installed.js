import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const CACHE = path.join(os.tmpdir(), 'fossick-matrix');

/** The `node_modules` of an installation of these packages, which later runs share. No script of theirs is run. */
export function installed(packages) {
  const folder = path.join(CACHE, packages.join('+').replace(/[^\w@.+-]/g, '_'));
  if (!existsSync(folder)) {
    mkdirSync(CACHE, { recursive: true });
    const cwd = mkdtempSync(path.join(CACHE, 'installing-'));
    writeFileSync(path.join(cwd, 'package.json'), '{}');
    const flags = ['--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
    execFileSync('npm', ['install', ...flags, ...packages], { cwd, shell: process.platform === 'win32' });
    if (!existsSync(folder)) renameSync(cwd, folder);
  }
  return path.join(folder, 'node_modules');
}

/** The folder that holds another version of Node, to put first in PATH. */
export function nodeFolder(version) {
  const name = `node-${process.platform === 'win32' ? 'win' : process.platform}-${process.arch}`;
  return path.join(installed([`${name}@${version}`]), name, 'bin');
}
