import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';

/** `folder` and the folders above it, nearest first. */
export function ancestors(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestors(parent)];
}

/** With `/` on every system. */
export const relativePath = (from: string, to: string): string => path.relative(from, to).split(path.sep).join('/');

/** True for the folder itself too. */
export function isInside(folder: string, file: string): boolean {
  const relative = path.relative(folder, file);
  return relative !== '..' && !relative.startsWith(`..${path.sep}`) && !path.isAbsolute(relative);
}

export const isInstalled = (file: string): boolean => file.split(/[\\/]/).includes('node_modules');

function statOf(file: string) {
  try {
    return statSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export const isFile = (file: string): boolean => statOf(file)?.isFile() ?? false;
export const isFolder = (file: string): boolean => statOf(file)?.isDirectory() ?? false;

/** Without a byte-order mark. */
export const readText = (file: string): string => new TextDecoder().decode(readFileSync(file));

const manifests = new Map<string, Record<string, unknown>>();

/** The fields of a folder's package.json; none if it is absent or broken. */
export function manifestFields(folder: string): Readonly<Record<string, unknown>> {
  const file = path.join(folder, 'package.json');
  const stats = statOf(file);
  if (!stats) return {};
  // It is asked for once for every module, and may be hundreds of kilobytes long.
  const key = `${stats.ctimeMs} ${stats.size} ${file}`;
  try {
    if (!manifests.has(key)) manifests.set(key, Object(JSON.parse(readText(file))));
    return manifests.get(key)!;
  } catch {
    return {};
  }
}

/** The root of the monorepo that `folder` is in, or is. */
export function workspaceRoot(folder: string): string | undefined {
  if (isInstalled(folder)) return undefined;
  return ancestors(folder).find(
    (above) => isFile(path.join(above, 'pnpm-workspace.yaml')) || manifestFields(above).workspaces !== undefined,
  );
}

export const TYPESCRIPT = ['.ts', '.tsx', '.mts', '.cts'];
