import { realpathSync } from 'node:fs';
import path from 'node:path';
import { glob } from 'tinyglobby';
import { parse } from 'yaml';
import { isFile, readText } from '../../sandbox/paths.js';
import { InputError } from '../input-error.js';
import { readManifest, recordOf, stringsOf } from '../package-json.js';

/** The folders of the npm, yarn or pnpm workspaces that `root` declares, sorted. */
export async function workspacesOf(root: string): Promise<string[]> {
  const { workspaces } = readManifest(root);
  const patterns = [...stringsOf(workspaces), ...stringsOf(recordOf(workspaces).packages), ...pnpmPatterns(root)];
  if (patterns.length === 0) return [];
  const manifests = await glob(
    patterns.map((pattern) => `${pattern.replace(/\/+$/, '')}${pattern.startsWith('!') ? '/**' : '/package.json'}`),
    { cwd: root, absolute: true, ignore: ['**/node_modules/**'], expandDirectories: false },
  );
  return manifests
    .map((file) => realpathSync.native(path.dirname(file)))
    .filter((folder) => folder !== root)
    .sort();
}

function pnpmPatterns(root: string): string[] {
  const file = path.join(root, 'pnpm-workspace.yaml');
  if (!isFile(file)) return [];
  try {
    return stringsOf(recordOf(parse(readText(file))).packages);
  } catch (error) {
    throw new InputError(
      `Cannot read ${file}: ${(error as Error).message.split('\n')[0]}`,
      "Correct it, or name one workspace's folder as the target.",
    );
  }
}
