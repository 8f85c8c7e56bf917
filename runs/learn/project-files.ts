import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { glob } from 'tinyglobby';
import { isScript } from '../../sandbox/compile/format.js';
import { readText, relativePath } from '../../sandbox/paths.js';
import { createSecrets } from '../../sandbox/secrets/secrets.js';
import { LARGEST_FILE } from '../../sandbox/secrets/stand-in-file.js';
import type { Prepared } from '../search/prepared.js';
import { VERSION } from '../version.js';
import { isOurs } from './own-files.js';

const IGNORED = [
  '**/{node_modules,.git,.hg,.svn,.fossick,.fossick-manifest,.cache,.tap,.nyc_output}/**',
  'coverage/**',
];

export interface ProjectFiles {
  /** Of all that the outcome of the tests may depend on. */
  readonly hash: string;
  /** What the tests get in the place of each file that is ignored by git or holds a secret. */
  readonly masked: ReadonlyMap<string, string>;
  /** The scripts that declare hooks, tests or not. */
  readonly withHooks: readonly string[];
}

/** `end` is the `performance.now()` at which to give up. */
export async function readProjectFiles(
  { project, subject }: Prepared,
  reportDir: string,
  end: number,
): Promise<ProjectFiles> {
  const modules = project.entries.map(({ module }) => module);
  // The subject's own would take each ignored file for one that the written tests need.
  const secrets = createSecrets(project.root, modules);
  const sources = subject.files.map(({ path, code }) => [path, code]);
  const hash = createHash('sha256').update(JSON.stringify([VERSION, process.version, project.env, sources]));
  const masked = new Map<string, string>();
  const withHooks: string[] = [];
  const options = { cwd: project.root, absolute: true, dot: true, ignore: IGNORED, followSymbolicLinks: false };
  for (const file of (await glob('**', options)).sort()) {
    if (performance.now() > end) throw new Error('the package is too large to read in their share of the budget');
    const { size } = statSync(file);
    const text = size > LARGEST_FILE ? `${size} bytes` : readText(file);
    if (isOurs(reportDir, file, text)) continue;
    const shown = size > LARGEST_FILE && !secrets.isLocal(file) ? text : secrets.read(file);
    if (shown !== text) masked.set(file, shown);
    if (isScript(file) && /^\s*(before|after)Each\(/m.test(shown)) withHooks.push(file);
    hash.update(`${relativePath(project.root, file)}\0${shown}\0`);
  }
  return { hash: hash.digest('hex'), masked, withHooks };
}
