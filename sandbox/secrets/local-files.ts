import path from 'node:path';
import { isScript } from '../compile/format.js';
import {
  ancestors,
  isFile,
  isFolder,
  isInside,
  isInstalled,
  manifestFields,
  readText,
  relativePath,
} from '../paths.js';
import { createIgnored } from './ignored.js';

const OUTPUT = /^[._]*(dist|build|out|output|generated|gen|compiled|next|nuxt|svelte-kit|prisma|yarn)([_-].*)?$/i;
/** These hold source as often as they hold a build. */
const OUTPUT_IF_IGNORED = /^(libs?|es\d*|esm|cjs|umd|types)$/i;
const GENERATED = /@generated|generated (by|from|with|file|code)|auto-?generated|do not edit|# sourceMappingURL=/i;
const SOURCES = ['.ts', '.tsx', '.mts', '.cts', '.coffee', '.res', '.pegjs', '.peggy', '.jison', '.ne', '.proto'];
const PERSONAL = /(^|[._-])(secrets?|credentials?|local|private|env)\./i;

/**
 * Tells the files and folders that only this machine has: git ignores them, and neither installing nor building makes
 * them. `entries` are what is to be tested, and so are no secret.
 */
export function createLocalFiles(root: string, entries: readonly string[]): (place: string) => boolean {
  const isIgnored = createIgnored(root);
  const built = entries.filter(isIgnored);

  function isBuilt(place: string): boolean {
    if (built.some((entry) => isInside(place, entry))) return true;
    if (PERSONAL.test(path.basename(place)) && !isScript(place)) return false;
    const folders = ancestors(place).filter((above) => !isInside(above, root) && isFolder(above));
    if (folders.some(isOutput) || isPublished(place)) return true;
    if (!isScript(place) || !isFile(place)) return false;
    const source = SOURCES.map((extension) => place.replace(/(\.d)?\.\w+$/, extension)).find(
      (file) => file !== place && isFile(file),
    );
    if (source) return !isIgnored(source);
    if (PERSONAL.test(path.basename(place))) return false;
    return (
      built.some((entry) => isInside(path.dirname(entry), place)) ||
      /\.(gen|generated)\./.test(place) ||
      GENERATED.test(readText(place))
    );
  }

  function isOutput(folder: string): boolean {
    const name = path.basename(folder);
    if (OUTPUT.test(name)) return true;
    return (
      isIgnored(folder) &&
      (OUTPUT_IF_IGNORED.test(name) || isPublished(folder) || built.some((entry) => isInside(folder, entry)))
    );
  }

  const known = new Map<string, boolean>();
  return (place) => {
    if (!known.has(place)) known.set(place, !isInstalled(place) && isIgnored(place) && !isBuilt(place));
    return known.get(place)!;
  };
}

/** Whether the nearest package.json offers the file, or something in the folder, to the package's users. */
function isPublished(place: string): boolean {
  const home = ancestors(path.dirname(place)).find((above) => manifestFields(above).name !== undefined);
  if (!home) return false;
  const { main, module, exports, bin, types, files } = manifestFields(home);
  const offered = JSON.stringify([main, module, exports, bin, types, files]).replaceAll('"./', '"');
  return ['"', '/'].some((end) => offered.includes(`"${relativePath(home, place)}${end}`));
}
