import { realpathSync } from 'node:fs';
import path from 'node:path';
import picomatch from 'picomatch';
import { isScript } from '../../sandbox/compile/format.js';
import { ancestors, isFile, isFolder, isInstalled, relativePath } from '../../sandbox/paths.js';
import { InputError } from '../input-error.js';
import { readManifest, stringsOf } from '../package-json.js';
import { sourceModules } from './entries/source-modules.js';
import { workspacesOf } from './workspaces.js';

/** What the user's target means for one package. */
export interface Selection {
  readonly root: string;
  /** Absolute. Absent when the whole package is meant. */
  readonly files?: readonly string[];
  /** The name by which an installed package is imported. */
  readonly installedAs?: string;
}

const PACKAGE_NAME = /^(@[\w.~-]+\/)?\w[\w.~-]*$/;

export const packageAbove = (folder: string): string | undefined =>
  ancestors(folder).find((above) => isFile(path.join(above, 'package.json')));

export async function select(cwd: string, target: string): Promise<Selection[]> {
  const place = path.resolve(cwd, target);
  if (isFolder(place)) return selectFolder(realpathSync.native(place));
  if (isFile(place)) return selectFile(realpathSync.native(place), cwd);
  const pattern = path.sep === '\\' ? target.replaceAll('\\', '/') : target;
  if (picomatch.scan(pattern).isGlob) return selectGlob(cwd, pattern);
  const installed = ancestors(cwd)
    .map((folder) => path.join(folder, 'node_modules', target))
    .find((folder) => PACKAGE_NAME.test(target) && isFolder(folder));
  if (!installed) {
    throw new InputError(
      `Cannot find '${target}': it is no file or folder in ${cwd}, and no installed package.`,
      PACKAGE_NAME.test(target) && !isScript(target)
        ? `Check the spelling, or install it with \`npm install ${target}\`.`
        : 'Check the path, or leave it out to test the package in this folder.',
    );
  }
  const root = realpathSync.native(installed);
  return [isInstalled(root) ? { root, installedAs: target } : { root }];
}

async function selectFolder(folder: string): Promise<Selection[]> {
  const root = packageAbove(folder) ?? folder;
  const workspaces = await workspacesOf(root);
  const below = workspaces.filter((workspace) => ancestors(workspace).includes(folder));
  if (below.length > 0)
    return [...(root === folder && hasOwnCode(root) ? [root] : []), ...below].map((root) => ({ root }));
  if (root === folder) return [{ root }];
  return [{ root, files: sourceModules(root, folder) }];
}

/** The root of a monorepo mostly holds only tools. */
function hasOwnCode(root: string): boolean {
  const { main, exports } = readManifest(root);
  return (
    exports !== undefined ||
    isFolder(path.join(root, 'src')) ||
    stringsOf(main).some((name) => isFile(path.join(root, name)))
  );
}

function selectFile(file: string, cwd: string): Promise<Selection[]> | Selection[] {
  if (path.basename(file) === 'package.json') return selectFolder(path.dirname(file));
  if (!isScript(file)) {
    throw new InputError(
      `${file} holds no code to run.`,
      'Name a JavaScript or TypeScript source file, or the folder of a package.',
    );
  }
  return [{ root: rootOf(file, cwd), files: [file] }];
}

async function selectGlob(cwd: string, pattern: string): Promise<Selection[]> {
  const { base, glob } = picomatch.scan(pattern);
  const start = path.resolve(cwd, base);
  const matches = picomatch(glob);
  const selections: Selection[] = [];
  if (isFolder(start)) {
    const folder = realpathSync.native(start);
    const above = rootOf(path.join(folder, 'index.js'), cwd);
    const workspaces = (await workspacesOf(above)).filter((workspace) => ancestors(workspace).includes(folder));
    for (const root of [above, ...workspaces]) {
      if (root !== above && matches(relativePath(folder, root))) selections.push({ root });
      const files = sourceModules(root, root === above ? folder : root).filter((file) =>
        matches(relativePath(folder, file)),
      );
      if (files.length > 0 && selections.at(-1)?.root !== root) selections.push({ root, files });
    }
  }
  if (selections.length > 0) return selections;
  throw new InputError(
    `No source module in ${cwd} matches '${pattern}'.`,
    'Check the pattern. Tests, git-ignored files and files that export nothing are passed over; name one to test it anyway.',
  );
}

/** A file in no package belongs to the current folder if it lies there, so that it can import its neighbours. */
function rootOf(file: string, cwd: string): string {
  const folder = path.dirname(file);
  const here = realpathSync.native(cwd);
  return packageAbove(folder) ?? (ancestors(folder).includes(here) && path.dirname(here) !== here ? here : folder);
}
