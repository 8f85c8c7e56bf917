import { Buffer } from 'node:buffer';
import { constants } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { Effect } from '../../../engine/world.js';
import { NOBODYS_HOME } from '../../isolation/private-files.js';
import { type AnyFunction, deny, invalidArgument, type Module, type Surroundings } from '../surroundings.js';
import type { Disk } from './disk.js';

/** What an operation does with each of its leading arguments. `content` is a read, a write or either, by the flags. */
type Use = 'probe' | 'list' | 'content' | 'read' | 'write' | 'descriptor';

const USES: readonly (readonly [readonly Use[], string])[] = [
  [['probe'], 'access exists lstat readlink realpath stat statfs'],
  [['list'], 'opendir readdir'],
  [['content'], 'open readFile'],
  [['write'], 'appendFile chmod chown lchmod lchown lutimes mkdir mkdtemp rm rmdir truncate unlink utimes writeFile'],
  [['read', 'write'], 'copyFile'],
  [['write', 'write'], 'cp link rename symlink'],
  [['descriptor'], 'close fchmod fchown fdatasync fstat fsync ftruncate futimes read readv write writev'],
];
const TAKES_DESCRIPTOR = new Set(['appendFile', 'readFile', 'writeFile']);
const WRITING = constants.O_WRONLY | constants.O_RDWR | constants.O_CREAT | constants.O_TRUNC | constants.O_APPEND;

/** The synchronous functions of `fs`, by their names without `Sync`, on the running sequence's disk. */
export function fileOperations({ world, root }: Surroundings, currentDisk: () => Disk): Record<string, AnyFunction> {
  /** Returns why the written test could do harm with this argument, if it could. */
  function objection(disk: Disk, use: Use, place: string): 'writes' | 'looks' | undefined {
    if (disk.isTemporary(place)) return undefined;
    if (use === 'write') return 'writes';
    if (
      (disk.fetch(place) && !(use === 'list' && holdsNothing(disk, place))) ||
      (use === 'probe' && disk.isAbove(place))
    )
      return undefined;
    // A written test is told of the same empty home. Anywhere else it might find a secret, fail, and print it.
    if (place.startsWith(path.resolve(NOBODYS_HOME) + path.sep)) return undefined;
    if (use !== 'list' && !disk.isHidden(place)) return undefined;
    // A written test would list what the program has put there since.
    return world.isLoading() ? undefined : 'looks';
  }

  function perform(name: string, uses: readonly Use[], args: unknown[], refuse: (why: 'writes' | 'looks') => void) {
    const disk = currentDisk();
    for (const [i, declared] of uses.entries()) {
      if (declared === 'descriptor' || (typeof args[i] === 'number' && TAKES_DESCRIPTOR.has(name))) {
        if (typeof args[i] === 'number' && !disk.descriptors.has(args[i])) refuse('writes');
        continue;
      }
      const use = declared === 'content' ? (opensForWriting(name, args[1]) ? 'write' : 'read') : declared;
      const place = resolve(name, args, i, refuse);
      const why = objection(disk, use, place);
      if (why) refuse(why);
    }
    const result = (disk.volume as unknown as Record<string, AnyFunction>)[`${name}Sync`]!(...args);
    if (name === 'open') disk.descriptors.add(result);
    return result;
  }

  /** Makes `args[i]` absolute, and returns the path that the operation will touch. */
  function resolve(name: string, args: unknown[], i: number, refuse: (why: 'writes') => void): string {
    const given = pathText(args[i]);
    if (name === 'symlink' && i === 0) {
      // Moved elsewhere in the folder, a link that climbs could come to lead out of it.
      if (given.split(/[\\/]/).includes('..')) refuse('writes');
      return path.resolve(root, path.dirname(pathText(args[1])), given);
    }
    if (name === 'mkdtemp') {
      const place = path.resolve(root, `${given}X`);
      args[i] = place.slice(0, -1);
      return place;
    }
    const place = path.resolve(root, given);
    // An empty path names nothing, where `resolve` would make it the working folder.
    if (given !== '') args[i] = place;
    return place;
  }

  function operation(name: string, uses: readonly Use[]): AnyFunction {
    return (...args) => {
      world.mark(Effect.files | Effect.fileWork);
      world.chargeBytes(name.endsWith('truncate') ? args[1] : (args[1] as Module | undefined)?.length);
      let refused = false;
      try {
        return world.unobserved(() =>
          perform(name, uses, args, (why) => {
            refused = true;
            if (why === 'writes') deny(world, `fs.${name} outside the temporary folder`);
          }),
        );
      } catch (error) {
        if (name === 'exists') return false;
        throw error;
      } finally {
        if (refused) world.mark(Effect.denied, `fs.${name} outside the package`);
      }
    };
  }

  return Object.fromEntries(
    USES.flatMap(([uses, names]) => names.split(' ').map((name) => [name, operation(name, uses)])),
  );
}

/** A folder that is empty but for a `.gitkeep` or the like is one that the program fills later. */
function holdsNothing({ volume }: Disk, place: string): boolean {
  return volume.statSync(place).isDirectory() && volume.readdirSync(place).every((name) => `${name}`.startsWith('.'));
}

function opensForWriting(name: string, second: unknown): boolean {
  const flags = name === 'open' ? second : (second as Module | null | undefined)?.flag;
  return typeof flags === 'number' ? (flags & WRITING) !== 0 : typeof flags === 'string' && /[wa+]/.test(flags);
}

function pathText(given: unknown): string {
  if (typeof given === 'string') return given;
  if (given instanceof Uint8Array) return Buffer.from(given).toString();
  if (given instanceof URL) return fileURLToPath(given);
  throw invalidArgument('The "path" argument must be of type string or an instance of Buffer or URL.');
}
