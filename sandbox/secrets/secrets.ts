import path from 'node:path';
import { isInside, isInstalled, readText, relativePath, workspaceRoot } from '../modules/paths.js';
import { createLocalFiles } from './local-files.js';
import { maskSecrets } from './mask.js';
import { contentOf, type StandIn, standInFor } from './stand-in-file.js';

/** Stands between a project's files and all that searches, analyzes or reports. Paths are absolute and real. */
export interface Secrets {
  /** Whether only this machine has the file or folder, so that no test may depend on it. */
  isLocal(place: string): boolean;
  /** A local file's stand-in, and any other file with a stand-in for each secret in it. */
  read(file: string): string;
  /** Whether `read` has changed a file that every clone has. */
  isMasked(file: string): boolean;
  /** The stand-ins of the local files that have been read so far, by their paths from the package. */
  standIns(): Readonly<Record<string, StandIn>>;
}

/** `entries` are relative to `root`. */
export function createSecrets(root: string, entries: readonly string[] = []): Secrets {
  const top = workspaceRoot(root) ?? root;
  const isProjects = (place: string) => isInside(top, place) && !isInstalled(place);
  const isLocalFile = createLocalFiles(
    root,
    entries.map((entry) => path.resolve(root, entry)),
  );
  const isLocal = (place: string) => isProjects(place) && isLocalFile(place);
  const standIns = new Map<string, StandIn>();
  const masked = new Set<string>();

  function mask(file: string): string {
    const text = readText(file);
    const shown = maskSecrets(file, text);
    if (shown !== text) masked.add(file);
    return shown;
  }

  return {
    isLocal,
    isMasked: (file) => masked.has(file),
    read(file) {
      if (!isLocal(file)) return isProjects(file) ? mask(file) : readText(file);
      const name = relativePath(root, file);
      if (!standIns.has(name)) standIns.set(name, standInFor(file));
      return contentOf(standIns.get(name)!);
    },
    standIns: () => Object.fromEntries([...standIns].sort(([a], [b]) => (a < b ? -1 : 1))),
  };
}
