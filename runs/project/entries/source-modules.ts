import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { isScript } from '../../../sandbox/compile/format.js';
import { MAX_OWN_FILE_BYTES } from '../../../sandbox/compile/limits.js';
import { manifestFields, readText, relativePath } from '../../../sandbox/paths.js';
import { createIgnored } from '../../../sandbox/secrets/ignored.js';
import { InputError } from '../../input-error.js';
import { commandsOf, readManifest } from '../../package-json.js';

const MAX_FILES = 100_000;
const ANYWHERE =
  /(^|\/)(\.[^/]*|node_modules|__\w+__|tests?|specs?|e2e|cypress|fixtures|migrations?|seed(er)?s?|bin)\//i;
const AT_THE_TOP = /^(scripts|docs?|examples?|demos?|bench(marks?)?|coverage|public|static|vendor|te?mp)\//i;
const FILE =
  /(^|\/)(\.[^/]*|(tests?|seeds?|setupTests)\.\w+)$|[._-](test|spec)\.\w+$|\.(test-d|stories|bench|min|mock)\.\w+$/i;
const TOOL_CONFIG = /^([^/]*\.(config|conf|setup|workspace)|(gulp|grunt|knex|jake)file|ormconfig)(\.[\w-]+)+$/i;
const BUILD = /^(dist|build|out)\//;
const EXPORTS = /\bexport\s*[{*=]|\bexport\s+(?!type\b|interface\b|declare\b)\w|\bexports\b/;
/** A module that starts a server has routes to test, even if it exports nothing. */
const LISTENS = /^(?![ \t]*(\*|\/\/)).*\.listen\(/m;

/** Whether a path, relative to its package, is that of a test, a tool's config or the like. Folders end in `/`. */
export const isPassedOver = (name: string): boolean =>
  [ANYWHERE, AT_THE_TOP, FILE, TOOL_CONFIG].some((pattern) => pattern.test(name));

/** The modules under `start` that hold the package's logic and export something, sorted. */
export const sourceModules = (root: string, start = root): string[] => sourceFiles(root, start, mayExport);

/** With those that only run, such as an application's start. */
export function sourceFiles(root: string, start = root, isWanted = (_file: string) => true): string[] {
  const commands = commandsOf(root, readManifest(root));
  // A folder that the user named is searched whatever it is called.
  const nameOf = (file: string) => (start === root ? relativePath(root, file) : `src/${relativePath(start, file)}`);

  const isIgnored = createIgnored(root, start);
  let seen = 0;

  function walk(folder: string): string[] {
    const listed = list(folder);
    seen += listed.length;
    if (seen > MAX_FILES) {
      throw new InputError(
        `${start} holds more than ${MAX_FILES.toLocaleString('en')} files, besides those that are passed over.`,
        'Name the folder of one package, or a part of it, as the target.',
      );
    }
    return listed.flatMap((entry) => {
      const file = path.join(folder, entry.name);
      const slash = entry.isDirectory() ? '/' : '';
      if (isPassedOver(nameOf(file) + slash) || isIgnored(file)) return [];
      if (entry.isDirectory()) return isPackage(file) ? [] : walk(file);
      return entry.isFile() && isScript(file) && !commands.includes(file) && isWanted(file) ? [file] : [];
    });
  }

  const files = walk(start).sort();
  const sources = files.filter((file) => !BUILD.test(nameOf(file)));
  // A published application may be nothing but its build.
  return sources.length > 0 ? sources : files;
}

/** A folder that we may not read, such as a database's volume, holds none of the project's code. */
function list(folder: string) {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** A package.json without a name only sets the module system of its folder. */
const isPackage = (folder: string) => manifestFields(folder).name !== undefined;

/** A file past the limit is kept, to be refused with the reason. */
const mayExport = (file: string) =>
  statSync(file).size > MAX_OWN_FILE_BYTES || [EXPORTS, LISTENS].some((pattern) => pattern.test(readText(file)));
