import { spawnSync } from 'node:child_process';
import { lstatSync, readdirSync } from 'node:fs';
import path from 'node:path';
import ignore from 'ignore';
import { ancestors, isFile, isFolder, isInside, isInstalled, readText, relativePath, workspaceRoot } from '../paths.js';

/** Whether git ignores a file or folder, or would if it existed. */
export type IsIgnored = (place: string) => boolean;

/**
 * Asks git, once for each folder. Where there is no repository, or one that ignores the whole package, the
 * `.gitignore` files of the package and its monorepo decide. `root` is a folder of the package that counts as not ignored.
 */
export function createIgnored(packageRoot: string, root = packageRoot): IsIgnored {
  if (isInstalled(root)) return () => false;
  const hasRepository = askGit(root, ['.'])?.length === 0;
  const top = workspaceRoot(packageRoot) ?? packageRoot;
  const folders = new Map<string, ReadonlySet<string>>();

  function ignoredIn(folder: string, names = namesIn(folder)): string[] {
    return (hasRepository ? askGit(folder, names) : undefined) ?? byRules(top, root, folder, names);
  }

  return (place) => {
    const folder = path.dirname(place);
    if (isInside(place, root)) return false;
    if (!isFolder(folder) || !lstatSync(place, { throwIfNoEntry: false }))
      return ignoredIn(folder, [path.basename(place)]).length > 0;
    if (!folders.has(folder)) folders.set(folder, new Set(ignoredIn(folder)));
    return folders.get(folder)!.has(path.basename(place));
  };
}

/** Those of `names` that are ignored. Undefined if git cannot say. */
function askGit(cwd: string, names: readonly string[]): string[] | undefined {
  const { status, stdout } = spawnSync('git', ['-c', 'core.fsmonitor=false', 'check-ignore', '-z', '--stdin'], {
    cwd,
    // `./` keeps a name that starts with a colon from being read as a pattern.
    input: names.map((name) => `./${name}\0`).join(''),
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (status !== 0 && status !== 1) return undefined;
  return stdout.split('\0').flatMap((name) => (name ? [name.slice(2)] : []));
}

function byRules(top: string, root: string, folder: string, names: readonly string[]): string[] {
  const lists = ancestors(folder)
    .filter((above) => isInside(top, above) && isFile(path.join(above, '.gitignore')))
    .map((above) => ({ above, rules: ignore({ ignorecase: false }).add(readText(path.join(above, '.gitignore'))) }))
    // A list that hides the whole package is not meant for it.
    .filter(
      ({ above, rules }) =>
        isInside(root, above) || !isInside(above, root) || !rules.ignores(`${relativePath(above, root)}/`),
    );
  return names.filter((name) => {
    const place = path.join(folder, name);
    const slash = lists.length > 0 && isFolder(place) ? '/' : '';
    const verdicts = lists.map(({ above, rules }) => {
      const relative = relativePath(above, place) + slash;
      return ignore.isPathValid(relative) ? rules.test(relative) : undefined;
    });
    return verdicts.find((verdict) => verdict?.ignored || verdict?.unignored)?.ignored;
  });
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}
