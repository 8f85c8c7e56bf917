import path from 'node:path';
import type { TsConfigResult } from 'get-tsconfig';
import type { EntryModule } from '../../../engine/model/entry.js';
import { isScript } from '../../../sandbox/compile/format.js';
import { isFile, isInside, isInstalled } from '../../../sandbox/paths.js';
import { type Manifest, recordOf, stringsOf } from '../../package-json.js';
import { entryFor } from './entry.js';
import { sourceOf } from './source-of.js';

/** The scripts under `bin`, or the sources that they are built from, each once and under its first name. */
export function commandEntries(
  { root, files }: { readonly root: string; readonly files?: readonly string[] },
  { bin, name }: Manifest,
  tsconfig: TsConfigResult | undefined,
): EntryModule[] {
  if (isInstalled(root)) return [];
  const named = typeof bin === 'string' ? { [path.basename(stringsOf(name)[0] ?? root)]: bin } : recordOf(bin);
  const found = new Map<string, EntryModule>();
  for (const [command, target] of Object.entries(named)) {
    const built = path.resolve(root, String(target));
    const file = sourceOf(root, built, tsconfig, []) ?? built;
    const isWanted = !files || files.includes(file);
    if (isWanted && isInside(root, file) && isFile(file) && isScript(file) && !found.has(file))
      found.set(file, { ...entryFor(root, file), command });
  }
  return [...found.values()];
}
