import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { InputError } from '../input-error.js';
import { readManifest } from '../package-json.js';

const NAMES = ['json', 'js', 'mjs', 'cjs', 'ts', 'mts', 'cts'].map((extension) => `fossick.config.${extension}`);

/**
 * The config file nearest to the target, or a `package.json` with a `fossick` key. The search goes up to the root of
 * the package; for a workspace below `cwd`, on to that of the package which holds `cwd`.
 */
export function findConfig(cwd: string, target: string): string | undefined {
  for (let folder = startOf(cwd, target); ; folder = path.dirname(folder)) {
    const found = configIn(folder);
    if (found !== undefined) return found;
    const isRoot = existsSync(path.join(folder, 'package.json')) && !folder.startsWith(cwd + path.sep);
    if (isRoot || folder === path.dirname(folder)) return undefined;
  }
}

function startOf(cwd: string, target: string): string {
  const place = path.resolve(cwd, target);
  // A config runs outside the sandbox, so one that came with a dependency is never taken.
  const installed = path.relative(cwd, place).split(path.sep).includes('node_modules');
  if (installed || !existsSync(place)) return cwd;
  return statSync(place).isDirectory() ? place : path.dirname(place);
}

function configIn(folder: string): string | undefined {
  const found = NAMES.filter((name) => existsSync(path.join(folder, name)));
  if (readManifest(folder).fossick !== undefined) found.push('package.json');
  if (found.length > 1) {
    throw new InputError(
      `${folder} has more than one fossick config: ${found.join(' and ')}.`,
      'Keep one of them, or name one with --config.',
    );
  }
  return found[0] && path.join(folder, found[0]);
}
