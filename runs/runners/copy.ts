import {
  constants,
  copyFileSync,
  type Dirent,
  existsSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { isEnvFile } from '../../sandbox/contained/env-files.js';
import { ancestors, isFile, isFolder, isInside, isInstalled, workspaceRoot } from '../../sandbox/paths.js';
import { createSecrets } from '../../sandbox/secrets/secrets.js';
import { InputError } from '../input-error.js';

const MOST_FILES = 50_000;
const MOST_BYTES = 2 ** 30;
/** History, and the caches that runners write to. */
const LEFT_OUT = /^\.(git|hg|svn|cache|tap|nyc_output|vite(-temp|st)?)$/;
/** Other ignored files are more likely the tests' data. */
const SETTINGS = /secret|credential|private|token|local|config|settings/i;
const FIXTURE = /(^|[\\/])_*fixtures?_*[\\/]/;

/** Some folders of the user's, laid out in a temporary one as they lie on the disk, so that relative imports hold. */
export interface Copy {
  /** Where a file or folder of the user's stands in the copy. */
  of(original: string): string;
  /** `text` with the user's paths in the place of the copy's. */
  original(text: string): string;
  write(original: string, content: string | Buffer): void;
}

/** Copies `folders` into `into`. Their dependencies, and the other packages of their monorepo, are linked. `.env` files are left out. */
export function copyFolders(folders: readonly string[], into: string, keepsSecrets = false): Copy {
  const of = (original: string) => path.join(into, original.replace(/^(\w):/, '$1'));
  const leadsToCopy = (place: string) => folders.some((folder) => isInside(place, folder));
  const monorepos = folders.flatMap((folder) => workspaceRoot(folder) ?? []);
  const secrets = createSecrets(folders[0]!);
  const used = { files: 0, bytes: 0 };

  const isPrivate = (file: string) =>
    isEnvFile(file) && !folders.some((folder) => isInside(folder, file) && FIXTURE.test(path.relative(folder, file)));

  function copyFile(file: string): void {
    if (isPrivate(file)) return;
    used.bytes += statSync(file).size;
    if (++used.files > MOST_FILES || used.bytes > MOST_BYTES) {
      throw new InputError(
        `${folders[0]} is too large to copy: the limits are ${MOST_FILES} files and 1 GB, dependencies apart.`,
        'Move what the tests do not need out of the package, or score a checkout without it.',
      );
    }
    const isSecret = !keepsSecrets && SETTINGS.test(path.relative(folders[0]!, file)) && secrets.isLocal(file);
    if (isSecret) writeFileSync(of(file), secrets.read(file));
    else copyFileSync(file, of(file), constants.COPYFILE_FICLONE);
  }

  /** A link to something that is copied must lead to the copy. One to any other file could be written through. */
  function link(place: string): void {
    if (!existsSync(place)) return;
    const real = realpathSync.native(place);
    const isCopied = folders.some((folder) => isInside(folder, real) && !isInstalled(path.relative(folder, real)));
    if (isCopied || isFolder(real))
      symlinkSync(isCopied ? of(real) : real, of(place), isFolder(real) ? 'junction' : 'file');
    else if (isFile(real)) copyFile(place);
  }

  const done = new Set<string>();
  function fill(folder: string, take: (place: string, entry: Dirent) => void): void {
    if (done.has(folder)) return;
    done.add(folder);
    mkdirSync(of(folder), { recursive: true });
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const place = path.join(folder, entry.name);
      if (LEFT_OUT.test(entry.name) || place === path.dirname(into)) continue;
      if (entry.name === 'node_modules' && isFolder(place)) linkAll(place);
      else take(place, entry);
    }
  }
  const linkAll = (folder: string): void =>
    fill(folder, (place, entry) => {
      if (entry.name.startsWith('@') && entry.isDirectory()) linkAll(place);
      else if (!leadsToCopy(place)) link(place);
    });
  const copyAll = (folder: string): void =>
    fill(folder, (place, entry) => {
      if (entry.isDirectory()) copyAll(place);
      else if (entry.isFile()) copyFile(place);
      else if (entry.isSymbolicLink()) link(place);
    });

  for (const folder of folders) copyAll(folder);
  for (const above of folders.flatMap(ancestors)) {
    if (monorepos.some((monorepo) => isInside(monorepo, above))) linkAll(above);
    if (done.has(above)) continue;
    const [modules, manifest] = [path.join(above, 'node_modules'), path.join(above, 'package.json')];
    if (isFolder(modules)) linkAll(modules);
    if (isFile(manifest)) copyFileSync(manifest, of(manifest));
  }
  return {
    of,
    original: (text) => text.replaceAll(of(path.sep), path.sep),
    write(original, content) {
      const file = of(original);
      mkdirSync(path.dirname(file), { recursive: true });
      if (!isInside(into, realpathSync.native(path.dirname(file)))) return;
      rmSync(file, { force: true });
      writeFileSync(file, content);
    },
  };
}
