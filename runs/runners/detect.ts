import path from 'node:path';
import type { Framework } from '../../engine/model/options.js';
import { workspaceRoot } from '../../sandbox/paths.js';
import { dependsOn, readManifest } from '../package-json.js';
import { argumentsOf } from './arguments.js';
import { configFileOf } from './config-file.js';
import { RUNNERS } from './runners.js';

/** The runner that the package uses, or else its monorepo. */
export function frameworkOf(root: string): Framework {
  for (const folder of [root, workspaceRoot(root) ?? root]) {
    const manifest = readManifest(folder);
    const all = Object.values(RUNNERS);
    const packaged = all.filter(({ specifier }) => !specifier.startsWith('node:'));
    const used =
      all.find((runner) => argumentsOf(runner, manifest)) ??
      packaged.find(
        (own) => own.name in manifest || path.basename(configFileOf(own, folder) ?? '').includes(own.name),
      ) ??
      packaged.find(({ name }) => dependsOn(manifest, name));
    if (used) return used.name;
  }
  return 'node';
}
