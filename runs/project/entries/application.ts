import path from 'node:path';
import { isInside, readText } from '../../../sandbox/paths.js';
import { type Manifest, recordOf, scriptOf } from '../../package-json.js';
import { sourceModules } from './source-modules.js';

/** The fields by which a package tells its importers what to expect. */
const API_FIELDS = ['types', 'typings', 'module'];
const STARTS = /\b(node|nodemon|tsx|ts-node(-dev)?|nest|next|pm2)\s/;
const LISTENS = /^(?![ \t]*(\*|\/\/)).*\b(app|server)\.listen\(/m;
const IMPORTS_IO = /\b(require\(|from )['"](node:)?(fs(\/promises)?|net|https?|child_process)['"]/;

const STARTS_PROGRAMS = /\b(require\(|from )['"]((node:)?child_process|execa|cross-spawn)['"]/;

/** The modules to test if the package is an application, whose `main` leads to little of its logic. */
export function applicationModules(root: string, manifest: Manifest, main: string): string[] | undefined {
  const describesApi = API_FIELDS.some((field) => field in manifest);
  // A server that listens only when it is run loads well, and exports next to nothing.
  const isService =
    !(describesApi || 'files' in manifest || 'exports' in manifest) &&
    (STARTS.test(scriptOf(manifest, 'start')) || LISTENS.test(readText(main)));
  if (isService) return sourceModules(root);
  const hosts = hostsOf(manifest);
  if (hosts.length === 0 && !('bin' in manifest)) return undefined;
  const modules = [...new Set([main, ...sourceModules(root).filter((file) => isInside(path.dirname(main), file))])];
  const texts = modules.map(readText);
  const isImported = (host: string) =>
    texts.some((text) => text.split(/['"]/).some((part) => `${part}/`.startsWith(`${host}/`)));
  // A plug-in's entry does nothing without a live object of its host, and a tool's leads through files and processes.
  const isPlugIn = hosts.length > 0 && !('exports' in manifest) && (!describesApi || !hosts.some(isImported));
  const isTool = 'bin' in manifest && texts.some((text) => (describesApi ? STARTS_PROGRAMS : IMPORTS_IO).test(text));
  return (isPlugIn && modules.length > 1) || isTool ? modules : undefined;
}

/** The peer dependencies that it cannot run without. */
function hostsOf({ peerDependencies, peerDependenciesMeta }: Manifest): string[] {
  const isOptional = (name: string) => recordOf(recordOf(peerDependenciesMeta)[name]).optional === true;
  return Object.keys(recordOf(peerDependencies)).filter(
    (name) => !isOptional(name) && !/^(@types\/|typescript$)/.test(name),
  );
}
