import { realpathSync } from 'node:fs';
import { builtFile } from '../../sandbox/built.js';
import type { Dom } from '../../sandbox/modules/dom.js';
import { installedFolder, notInstalled } from './installed.js';
import type { Asking } from './runner.js';

/** Runs the script in `probes/` that asks this runner through its own modules. */
export function probe<Answer>(name: string, { home, run }: Asking, args: readonly string[]): Promise<Answer> {
  const installed = installedFolder(name, home);
  if (!installed) throw notInstalled(name, home);
  return run([builtFile(`runs/runners/probes/${name}.js`), installed, ...args]);
}

/** The DOM that an environment of this name gives, as it is installed for the first of `folders` that has it. */
export function domOf(environment: string, folders: readonly string[], url: string): Dom | undefined {
  const name = (['happy-dom', 'jsdom'] as const).find((own) => environment.includes(own));
  const folder = name && folders.map((from) => installedFolder(name, from)).find(Boolean);
  return folder ? { name: name!, folder: realpathSync.native(folder), url } : undefined;
}
