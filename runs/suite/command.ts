import path from 'node:path';
import { relativePath } from '../../sandbox/paths.js';
import type { Settings } from '../config/settings.js';
import type { Project } from '../project/project.js';

/** The command that makes the suite again, as typed in the package's folder. It holds no path of this machine. */
export function commandOf(settings: Settings, { root, name, tests }: Project): string {
  const base = tests.specifiers ? settings.cwd : root;
  const target = tests.specifiers ? name : relativePath(root, path.resolve(settings.cwd, settings.target));
  const words = [
    ...(target === '' || target === '.' || target.startsWith('..') ? [] : [target]),
    ...settings.only.flatMap((glob) => ['--only', glob]),
    ...settings.omit.flatMap((glob) => ['--omit', glob]),
    ...(settings.framework ? ['--framework', settings.framework] : []),
    ...(settings.standalone ? ['--standalone'] : []),
    ...(settings.ignoreTests ? ['--ignore-tests'] : []),
    ...(settings.out ? ['--out', relativePath(base, settings.out) || '.'] : []),
  ];
  return [
    'npx fossick generate',
    ...words.map((word) => (/^[\w@./-]+$/.test(word) ? word : JSON.stringify(word))),
  ].join(' ');
}
