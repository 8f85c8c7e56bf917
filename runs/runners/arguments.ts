import { createRequire } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { isTypeScript } from '../../sandbox/compile/format.js';
import { type Manifest, readManifest, scriptOf } from '../package-json.js';
import { installedFolder } from './installed.js';
import type { Runner, Setting } from './runner.js';

/** The project's tsx, or else our own jiti. */
export function compilerFor(file: string, { home, needsCompiler }: Setting): string[] {
  if (!needsCompiler && !isTypeScript(file)) return [];
  if (installedFolder('tsx', home)) return ['--import=tsx'];
  const jiti = createRequire(import.meta.url).resolve('jiti/package.json');
  return [`--import=${pathToFileURL(path.join(jiti, '../lib/jiti-register.mjs')).href}`];
}

/** The options with a value, among those of the project's test script, that `names` matches. */
export function flagsOf(runner: Runner, home: string, names: RegExp): string[] {
  const words = argumentsOf(runner, readManifest(home)) ?? [];
  return words.filter((word, i) => names.test(word.split('=')[0]!) || names.test(words[i - 1] ?? ''));
}

/** The words that `npm test` passes to a runner. Undefined if it does not start that one. */
export function argumentsOf(runner: Runner, manifest: Manifest): string[] | undefined {
  const scripts = new Set(['test']);
  for (const name of scripts) {
    const script = scriptOf(manifest, name);
    const start = runner.script.exec(script);
    if (start) {
      const words = script.slice(start.index + start[0].length).match(/(?:"[^"]*"|'[^']*'|[^\s&|;>])+|[&|;>]/g) ?? [];
      const end = words.findIndex((word) => /^[&|;>]$/.test(word));
      return words.slice(0, end < 0 ? undefined : end).map((word) => word.replace(/["']/g, ''));
    }
    for (const [, other] of script.matchAll(/\b(?:npm run(?:-script)?|(?:yarn|pnpm)(?: run)?)(?: -\S+)* ([\w:-]+)/g)) {
      scripts.add(other!);
    }
  }
  return undefined;
}
