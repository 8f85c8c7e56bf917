import path from 'node:path';
import { builtFile, OUR_MANIFEST } from '../../sandbox/built.js';
import { NOBODYS_HOME } from '../../sandbox/isolation/private-files.js';
import { territoryOf } from '../../sandbox/modules/visible.js';
import { ancestors, isFolder } from '../../sandbox/paths.js';
import type { Launch } from '../../sandbox/supervisor/child-process.js';

const MAIN = builtFile('runs/harness/main.js');
const OUR_FILES = [builtFile('.'), OUR_MANIFEST];

/** The process that runs tests reads the package and its dependencies, and writes only `scratch`. */
export function launchOf(root: string, scratch: string, env: Record<string, string>): Launch {
  const read = [...OUR_FILES, scratch, `${path.resolve(NOBODYS_HOME)}*`, ...readableFolders(root)];
  return { main: MAIN, cwd: scratch, env, read, write: [scratch] };
}

/** The wall goes by how a path is spelled, so a link and the place that it leads to are both named. */
function readableFolders(root: string): string[] {
  const modules = ancestors(root).map((above) => path.join(above, 'node_modules'));
  return [...modules.filter(isFolder), ...territoryOf(root)];
}
