import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { isInside, isInstalled, readText, workspaceRoot } from '../paths.js';
import { createLocalFiles } from './local-files.js';
import { maskSecrets } from './mask.js';
import { contentOf, LARGEST_FILE, type StandIn, standInFor } from './stand-in-file.js';

const SETTINGS = /\.(json5?|ya?ml|toml|ini|conf|[cm]?[jt]s)$|[\\/]\.[\w.-]+$/;
/** Git is asked about each. */
const MOST_SOUGHT = 60;

/** Stands between a project's files and all that searches, analyzes or reports. Paths are absolute and real. */
export interface Secrets {
  /** Whether only this machine has the file or folder, so that no test may depend on it. */
  isLocal(place: string): boolean;
  /** A local file's stand-in, and any other file with a stand-in for each secret in it. */
  read(file: string): string;
  /** Whether `read` has changed a file that every clone has. */
  isMasked(file: string): boolean;
  /** The words of the files read so far that stand-ins have replaced. They are for comparing, never for showing. */
  withheld(): string[];
  /** Records that `specifier` has led to a file. */
  noteImport(file: string, specifier: string): void;
  /** Records that the code has looked for settings which are not there. If git would ignore them, tests never find them. */
  noteAbsent(file: string): void;
  /** The stand-ins of the local files that have been read so far. */
  standIns(): ReadonlyMap<string, StandIn>;
}

/** `entries` are what is tested, and `named` the other modules that the user has asked to run. Both start at `root`. */
export function createSecrets(root: string, entries: readonly string[] = [], named: readonly string[] = []): Secrets {
  const top = workspaceRoot(root) ?? root;
  const isProjects = (place: string) => isInside(top, place) && !isInstalled(place);
  const isLocalFile = createLocalFiles(
    root,
    entries.map((entry) => path.resolve(root, entry)),
  );
  const isLocal = (place: string) =>
    isProjects(place) && isLocalFile(place) && !named.some((module) => path.resolve(root, module) === place);
  const standIns = new Map<string, StandIn>();
  const sought = new Set<string>();
  const masked = new Set<string>();

  function standInOf(file: string): StandIn {
    if (!standIns.has(file)) standIns.set(file, standInFor(file));
    return standIns.get(file)!;
  }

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
      if (isLocal(file)) return contentOf(standInOf(file));
      return isProjects(file) ? mask(file) : readText(file);
    },
    withheld: () => [
      ...[...masked].flatMap((file) => wordsLost(file, mask(file))),
      ...[...standIns].flatMap(([file, standIn]) => wordsLost(file, standIn.text)),
    ],
    noteImport(file, specifier) {
      if (!isLocal(file) || path.isAbsolute(specifier) || specifier.startsWith('file:')) return;
      const standIn = standInOf(file);
      standIns.set(file, { ...standIn, specifiers: [...new Set([...(standIn.specifiers ?? []), specifier])].sort() });
    },
    noteAbsent(file) {
      const isNew = SETTINGS.test(file) && sought.size < MOST_SOUGHT && !sought.has(file) && sought.add(file);
      if (isNew && !existsSync(file) && isLocal(file)) standIns.set(file, { format: 'absent', text: '' });
    },
    standIns: () => new Map([...standIns].sort(([a], [b]) => (a < b ? -1 : 1))),
  };
}

function wordsLost(file: string, shown: string): string[] {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size > LARGEST_FILE) return [];
  const wordsIn = (text: string) => new Set(text.match(/[\w.+~!$%*-]{6,}/g));
  const kept = wordsIn(shown);
  return [...wordsIn(readText(file))].filter((word) => !kept.has(word));
}
