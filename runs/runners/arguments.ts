import { createRequire } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { isTypeScript } from '../../sandbox/modules/format.js';
import { readManifest } from '../project/manifest.js';
import { argumentsOf } from '../project/runner/framework.js';
import { installedFolder } from './choose.js';
import type { Setting } from './runner.js';

/** The project's tsx, or else our own jiti. */
export function compilerFor(file: string, { home, needsCompiler }: Setting): string[] {
  if (!needsCompiler && !isTypeScript(file)) return [];
  if (installedFolder('tsx', home)) return ['--import=tsx'];
  const jiti = createRequire(import.meta.url).resolve('jiti/package.json');
  return [`--import=${pathToFileURL(path.join(jiti, '../lib/jiti-register.mjs')).href}`];
}

/** The options with a value, among those of the project's test script, that `names` matches. */
export function flagsOf(runner: 'mocha' | 'jest' | 'vitest', home: string, names: RegExp): string[] {
  const words = argumentsOf(runner, readManifest(home)) ?? [];
  return words.filter((word, i) => names.test(word.split('=')[0]!) || names.test(words[i - 1] ?? ''));
}
