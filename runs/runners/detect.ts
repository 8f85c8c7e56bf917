import path from 'node:path';
import { isFile, workspaceRoot } from '../../sandbox/paths.js';
import { dependsOn, readManifest, scriptOf } from '../package-json.js';
import type { Runner } from './runner.js';
import { type Framework, RUNNERS } from './runners.js';
import { startOf } from './test-script.js';

/** `names` picks among the files that the runner reads. */
export function hasConfig({ name, configFiles }: Runner, folder: string, names = /./): boolean {
  if (configFiles.length === 0) return false;
  return (
    name in readManifest(folder) || configFiles.some((file) => names.test(file) && isFile(path.join(folder, file)))
  );
}

/** The runner that the package uses, or else its monorepo. Undefined if it has none that we know. */
export function frameworkOf(root: string): Framework | undefined {
  for (const folder of [root, workspaceRoot(root) ?? root]) {
    const manifest = readManifest(folder);
    const all = Object.values(RUNNERS);
    const packaged = all.filter(({ specifier }) => !specifier.startsWith('node:'));
    const used =
      all.find((runner) => startOf(manifest, runner.isProgram)) ??
      packaged.find((runner) => hasConfig(runner, folder, RegExp(runner.name))) ??
      packaged.find(({ name }) => dependsOn(manifest, name));
    if (used) return used.name;
  }
  return undefined;
}

/** Whether `npm test` runs something that we do not know, and which may collect any file that looks like a test. */
export function hasUnknownRunner(root: string): boolean {
  return !/^\s*(echo\b|exit\b|true$|$)/.test(scriptOf(readManifest(root), 'test')) && !frameworkOf(root);
}
