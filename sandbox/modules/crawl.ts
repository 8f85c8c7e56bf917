import path from 'node:path';
import type { EntryModule } from '../../engine/model/entry.js';
import type { SourceFile } from '../../engine/model/source.js';
import type { Resolution } from '../module-protocol.js';
import { relativePath } from '../paths.js';
import type { ModuleCache } from './module-cache.js';

/** The package's own scripts that the entries import, the entries first. One that does not compile is left out. */
export function crawl(cache: ModuleCache, entries: readonly EntryModule[]): SourceFile[] {
  const { root } = cache;
  const ownScript = (resolution: Resolution) =>
    'file' in resolution && cache.isOwn(resolution.file) && cache.module(resolution.file).compiled
      ? [resolution.file]
      : [];
  const queue = new Set(
    entries.flatMap(({ module }) =>
      ownScript(cache.resolve(path.join(root, 'package.json'), path.resolve(root, module), 'require')),
    ),
  );
  const files: SourceFile[] = [];
  for (const file of queue) {
    const { compiled, resolved } = cache.module(file);
    const imports = new Map<string, string>();
    for (const [, specifier, resolution] of resolved) {
      for (const imported of ownScript(resolution)) {
        imports.set(specifier, relativePath(root, imported));
        queue.add(imported);
      }
    }
    files.push({ ...compiled!, path: relativePath(root, file), imports });
  }
  return files;
}
