import path from 'node:path';
import { compile } from '../../sandbox/compile/compile.js';
import { isScript } from '../../sandbox/compile/format.js';
import { isFile, readText } from '../../sandbox/paths.js';
import { readManifest, recordOf } from '../package-json.js';
import type { Runner } from './runner.js';
import { exportedValue } from './static-value.js';

export const configsNamed = (stem: string, ...more: string[]) =>
  ['js', 'ts', 'mjs', 'cjs', 'mts', 'cts', ...more].map((extension) => `${stem}.${extension}`);

export const configFileOf = (runner: Pick<Runner, 'name' | 'configFiles'>, folder: string): string | undefined =>
  runner.configFiles.map((name) => path.join(folder, name)).find(isFile);

/** A runner's config in `folder`, read and never run. Undefined if there is none, empty if it cannot be read. */
export async function readRunnerConfig(runner: Pick<Runner, 'name' | 'configFiles'>, folder: string, chosen?: string) {
  const file = chosen && isFile(chosen) ? chosen : configFileOf(runner, folder);
  if (!file) {
    const field = runner.configFiles.length === 0 ? undefined : readManifest(folder)[runner.name];
    return field === undefined ? undefined : recordOf(field);
  }
  try {
    const text = readText(file);
    if (isScript(file)) return recordOf(exportedValue(compile(file, text, () => ({})).program, file));
    const { parse } = /\.jsonc?$/.test(file) ? await import('jsonc-parser') : await import('yaml');
    return recordOf(parse(text));
  } catch {
    // The runner will say what is wrong with it. Its defaults are our best guess.
    return {};
  }
}
