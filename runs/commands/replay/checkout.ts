import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { ancestors, isFolder, isInside } from '../../../sandbox/paths.js';
import { InputError } from '../../input-error.js';

/** The files of a commit, in a temporary folder. */
export interface Checkout {
  /** Where a path of the working tree lies in it. A path outside the repository stays as it is. */
  placeOf(file: string): string;
  remove(): void;
}

/**
 * Goes through an index of its own, so the repository is not touched and none of its hooks run. The copy borrows the
 * dependencies that are installed for `root`.
 */
export function checkOut(root: string, ref: string): Checkout {
  const scratch = realpathSync.native(mkdtempSync(path.join(tmpdir(), 'fossick-')));
  const remove = () => rmSync(scratch, { recursive: true, force: true });
  const env = { ...process.env, GIT_INDEX_FILE: path.join(scratch, 'index') };
  const git = (cwd: string, ...args: string[]) =>
    execFileSync('git', ['-c', `core.hooksPath=${scratch}`, '-c', 'core.splitIndex=false', ...args], {
      cwd,
      env,
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim();
  try {
    const top = realpathSync.native(git(root, 'rev-parse', '--show-toplevel'));
    const copy = path.join(scratch, 'tree', path.basename(top));
    const placeOf = (file: string) => (isInside(top, file) ? path.join(copy, path.relative(top, file)) : file);
    mkdirSync(copy, { recursive: true });
    const extract = (repository: string, commit: string): void => {
      git(repository, 'read-tree', '--end-of-options', commit);
      git(repository, 'checkout-index', '--all', `--prefix=${placeOf(repository).split(path.sep).join('/')}/`);
      const submodules = git(repository, 'ls-files', '--stage', '-z').matchAll(/(?:^|\0)160000 (\w+) 0\t([^\0]+)/g);
      // One that was never fetched is as empty in the working tree.
      for (const [, pinned, name] of submodules)
        if (existsSync(path.join(repository, name!, '.git'))) extract(path.join(repository, name!), pinned!);
    };
    extract(top, ref);
    for (const folder of ancestors(root)) {
      const modules = path.join(folder, 'node_modules');
      const link = isInside(top, folder) ? placeOf(modules) : path.join(path.dirname(copy), 'node_modules');
      if (isFolder(modules) && isFolder(path.dirname(link)) && !existsSync(link))
        symlinkSync(modules, link, 'junction');
    }
    return { placeOf, remove };
  } catch (error) {
    remove();
    const { stderr, code, message } = error as { stderr?: string; code?: string; message: string };
    const reason = code === 'ENOENT' ? 'git is not installed' : (stderr || message).split('\n')[0];
    throw new InputError(
      `Cannot check out '${ref}' of ${root}: ${reason}`,
      'Give --against a commit, branch or tag of this git repository. In a shallow clone, fetch it first.',
    );
  }
}
