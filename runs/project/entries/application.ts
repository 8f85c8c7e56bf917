import path from 'node:path';
import { isInside, readText } from '../../../sandbox/paths.js';
import { type Manifest, scriptOf } from '../../package-json.js';
import { sourceModules } from './source-modules.js';

/** The fields by which a package tells its importers what to expect. */
const API_FIELDS = ['types', 'typings', 'module'];
const STARTS = /\b(node|nodemon|tsx|ts-node(-dev)?|nest|next|pm2)\s/;
const LISTENS = /^(?![ \t]*(\*|\/\/)).*\b(app|server)\.listen\(/m;
const IMPORTS_IO = /\b(require\(|from )['"](node:)?(fs(\/promises)?|net|https?|child_process)['"]/;

/** The modules to test if the package is an application, whose `main` leads to little of its logic. */
export function applicationModules(root: string, manifest: Manifest, main: string): string[] | undefined {
  if (API_FIELDS.some((field) => field in manifest)) return undefined;
  // A server that listens only when it is run loads well, and exports next to nothing.
  const isService =
    !('files' in manifest || 'exports' in manifest) &&
    (STARTS.test(scriptOf(manifest, 'start')) || LISTENS.test(readText(main)));
  if (isService) return sourceModules(root);
  // A plug-in's entry does nothing without a live object of its host, and a tool's leads through files and processes.
  const isPlugIn = 'peerDependencies' in manifest && !('exports' in manifest);
  if (!isPlugIn && !('bin' in manifest)) return undefined;
  const modules = [...new Set([main, ...sourceModules(root).filter((file) => isInside(path.dirname(main), file))])];
  const isWide = isPlugIn ? modules.length > 1 : modules.some((file) => IMPORTS_IO.test(readText(file)));
  return isWide ? modules : undefined;
}
