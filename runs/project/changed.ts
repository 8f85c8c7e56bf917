import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { InputError } from '../input-error.js';

/** How the working tree differs from where its history and a ref's part. */
export interface Divergence {
  /** Relative to the package: those that differ or are gone, committed or not, and those that git does not know yet. */
  readonly files: readonly string[];
  /** The text that a file had there, if it existed. */
  textBefore(file: string): string | undefined;
}

export function git(cwd: string, ...args: string[]): string {
  return execFileSync('git', args, { cwd, encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 28 });
}

/** Compares with the merge base, as what `ref` has gained since is no change of this branch's. */
export function divergenceFrom(root: string, ref: string): Divergence {
  try {
    const base = git(root, 'merge-base', '--end-of-options', ref, 'HEAD').trim();
    const differing = (filter: string) =>
      git(root, 'diff', '--name-only', '-z', '--relative', '--no-ext-diff', '--no-renames', filter, base, '--')
        .split('\0')
        .filter(Boolean);
    const old = new Set(differing('--diff-filter=a'));
    const unknown = git(root, 'ls-files', '-z', '--others', '--exclude-standard').split('\0').filter(Boolean);
    return {
      files: [...old, ...differing('--diff-filter=A'), ...unknown],
      textBefore: (file) =>
        old.has(file) ? git(root, 'cat-file', 'blob', `${base}:./${file}`).replace(/^\ufeff/, '') : undefined,
    };
  } catch (error) {
    const { stderr, code } = error as { stderr?: string; code?: string };
    const reason =
      code === 'ENOENT' ? 'git is not installed' : stderr?.split('\n')[0] || 'they have no commit in common';
    throw new InputError(
      `Cannot compare ${path.resolve(root)} with '${ref}': ${reason}`,
      'Give --changed a commit, branch or tag of this git repository. In a shallow clone, fetch its history first.',
    );
  }
}
