import { statSync } from 'node:fs';
import path from 'node:path';
import { isFile, readText, relativePath } from '../../sandbox/paths.js';
import { createIgnored } from '../../sandbox/secrets/ignored.js';
import { readManifest, scriptOf } from '../package-json.js';
import { git } from '../project/changed.js';
import { sourceModules } from '../project/entries/source-modules.js';
import type { Prepared } from '../search/prepared.js';

const OUTPUT = /^(dist|distribution|build|out|lib|esm?|cjs)\//;
const SOURCE = /^(src|source|lib)\//;
const BUILDING = ['build', 'compile', 'prepare', 'prepack', 'prepublishOnly'];

/** Where a build is tested in place of its source: a sentence that names a source file which is newer, if one is. */
export function staleBuildOf({ project: { root, tests }, subject }: Prepared): string | undefined {
  const tested = subject.files.map((file) => file.path);
  const built = tested.filter((file) => OUTPUT.test(file));
  if (tests.specifiers || built.length === 0) return undefined;
  const output = built[0]!.split('/')[0]!;
  if (tested.some((file) => SOURCE.test(file) && !file.startsWith(`${output}/`))) return undefined;
  const timeOf = (file: string) => statSync(path.join(root, file)).mtimeMs;
  const builtAt = Math.max(...built.map(timeOf));
  const isCopied = (file: string) => {
    const copy = path.join(root, file.replace(SOURCE, `${output}/`));
    return isFile(copy) && readText(copy) === readText(path.join(root, file));
  };
  const newer = sourceModules(root)
    .map((file) => relativePath(root, file))
    .filter((file) => SOURCE.test(file) && !file.startsWith(`${output}/`) && timeOf(file) > builtAt && !isCopied(file));
  const isIgnored = newer.length > 0 && createIgnored(root)(path.join(root, output));
  // A committed lib/ is as often the source itself.
  const isBuilt = output !== 'lib' || BUILDING.some((script) => scriptOf(readManifest(root), script) !== '');
  const stale = isIgnored ? newer[0] : newer.find((file) => isBuilt && isNewerInGit(root, file, output));
  return (
    stale && `${stale} has changed since ${output}/ was built, and it is the build that is tested. Build it again.`
  );
}

/** A checkout dates files in the order in which it writes them, so for a committed build the history has to agree. */
function isNewerInGit(root: string, source: string, output: string): boolean {
  try {
    if (git(root, 'status', '--porcelain', '--', source) !== '') return true;
    const builtIn = git(root, 'log', '-1', '--format=%H', '--', output).trim();
    return builtIn !== '' && git(root, 'log', '-1', '--format=%H', `${builtIn}..`, '--', source) !== '';
  } catch {
    return false;
  }
}
