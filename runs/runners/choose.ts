import path from 'node:path';
import type { Framework } from '../../engine/model/options.js';
import { ancestors, isFile, manifestFields, readText } from '../../sandbox/modules/paths.js';
import { InputError } from '../input-error.js';
import { recordOf, stringsOf } from '../project/manifest.js';
import { frameworkOf } from '../project/runner/framework.js';

/** A script passes by exiting with 0. If it prints TAP, as with tape, each point is a test. */
export type RunnerName = Framework | 'script';

const IMPORTED: Readonly<Record<string, RunnerName>> = {
  'node:test': 'node',
  tap: 'tap',
  tape: 'script',
  vitest: 'vitest',
  '@jest/globals': 'jest',
  mocha: 'mocha',
};
const WITH_GLOBALS = ['mocha', 'jest', 'vitest'] as const;

/** Goes by what the file imports. One that uses a runner's globals gets `preferred`, or else the project's runner. */
export function runnerFor(file: string, home: string, preferred: Framework | undefined): RunnerName {
  const text = readText(file);
  for (const [, specifier] of text.matchAll(/(?:from|require\s*\(|import\s*\(?)\s*['"]([^'"\n]+)['"]/g)) {
    if (Object.hasOwn(IMPORTED, specifier!)) return IMPORTED[specifier!]!;
  }
  const usesGlobals = /^\s*(describe|it|test|suite)(\.\w+)?\s*\(/m.test(text);
  const definesThem = /\b(function|const|let|var|import)\s+(\{[^}]*\b)?(describe|it|test)\b/.test(text);
  if (!usesGlobals || definesThem) return 'script';
  const likely = [preferred, frameworkOf(home)].find((name) => WITH_GLOBALS.some((other) => other === name));
  const order = /\bjest\.|\.to(Be|Equal|StrictEqual|Throw)\b/.test(text) ? (['jest', 'vitest'] as const) : WITH_GLOBALS;
  return likely ?? order.find((name) => installedFolder(name, home)) ?? order[0];
}

export function installedFolder(name: string, home: string): string | undefined {
  return ancestors(home)
    .map((folder) => path.join(folder, 'node_modules', name))
    .find((folder) => isFile(path.join(folder, 'package.json')));
}

/** The script that starts a runner, as installed for the project in `home`. */
export function binaryOf(name: Framework, home: string): string {
  const folder = installedFolder(name, home);
  const bin = folder && manifestFields(folder).bin;
  const [script] = stringsOf(typeof bin === 'string' ? bin : recordOf(bin)[name]);
  if (folder && script) return path.join(folder, script);
  throw new InputError(
    `The suite needs ${name}, which is not installed for ${home}.`,
    `Install it with \`npm install --save-dev ${name}\`, or name the suite's runner with --framework.`,
  );
}
