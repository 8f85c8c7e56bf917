import { lstatSync, readdirSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { isPrivatePlace, isSecretFile } from '../isolation/private-files.js';
import { ancestors, isFile, isFolder, isInside, workspaceRoot } from '../paths.js';

const territories = new Map<string, readonly string[]>();

/**
 * Whether the subject may learn of a file or folder: it lies in the package, its monorepo or its dependencies, and
 * holds no secrets by its name. It need not exist. `root` has its links resolved.
 */
export function isVisible(root: string, absolutePath: string): boolean {
  const real = followLinks(path.resolve(absolutePath));
  if (real === undefined || isSecretFile(path.basename(absolutePath))) return false;
  return territoryOf(root).some((folder) => isInside(folder, real) && !holdsSecret(folder, real));
}

function holdsSecret(folder: string, file: string): boolean {
  const names = path.relative(folder, file).split(path.sep);
  return names.some(isPrivatePlace) || (isSecretFile(names.at(-1)!) && !isFolder(file));
}

/** Undefined for a link that leads nowhere, and for what is no path at all. */
function followLinks(file: string): string | undefined {
  try {
    const existing = ancestors(file).find((above) => lstatSync(above, { throwIfNoEntry: false }))!;
    return path.join(realpathSync.native(existing), path.relative(existing, file));
  } catch {
    return undefined;
  }
}

/** The folders of a package, its monorepo and all its dependencies, with their links resolved. */
export function territoryOf(root: string): readonly string[] {
  if (!territories.has(root)) territories.set(root, findTerritory(root));
  return territories.get(root)!;
}

function findTerritory(root: string): string[] {
  const folders = new Set([root, workspaceRoot(root) ?? root]);
  const packages = new Set([root]);
  const searched = new Set<string>();
  for (const start of packages) {
    for (const above of ancestors(start)) {
      const modules = followLinks(path.join(above, 'node_modules'));
      if (!modules || searched.has(modules) || path.basename(modules) !== 'node_modules' || !isFolder(modules))
        continue;
      searched.add(modules);
      folders.add(modules);
      for (const linked of linkedPackages(modules)) {
        // A link to a folder above the package would open all that lies beside it.
        if (isInside(modules, linked) || isInside(linked, root)) continue;
        folders.add(linked);
        packages.add(linked);
      }
    }
  }
  return [...folders];
}

/** Where the links of `npm link`, `file:` and pnpm lead. */
function linkedPackages(modules: string): string[] {
  return readdirSync(modules, { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(modules, entry.name);
    if (entry.isDirectory() && entry.name.startsWith('@')) return linkedPackages(file);
    const target = entry.isSymbolicLink() ? followLinks(file) : undefined;
    return target && isFile(path.join(target, 'package.json')) ? [target] : [];
  });
}
