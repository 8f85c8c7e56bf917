import { Buffer } from 'node:buffer';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Volume } from 'memfs';
import type { Visible } from '../../protocol.js';
import { loadBundle } from '../bundles.js';
import type { Surroundings } from '../surroundings.js';

const MOST_REMEMBERED = 5000;

/** What one sequence has for a file system: its temporary folder, and copies of the real files that it has looked at. */
export interface Disk {
  readonly volume: Volume;
  /** The descriptors that the sequence has opened. */
  readonly descriptors: Set<unknown>;
  /** Made on first use. */
  temporaryFolder(): string;
  isTemporary(place: string): boolean;
  /** Whether `place` is one of the folders above the package or the temporary folder, which exist but show nothing. */
  isAbove(place: string): boolean;
  /** Copies a real file or folder in, if the subject may see it. */
  fetch(place: string): boolean;
  /** Whether `place` is made to look absent, whatever the real disk has there. */
  isHidden(place: string): boolean;
}

/** Returns a function that gives the running sequence's disk. */
export function disks({ world, root, look }: Surroundings): () => Disk {
  const answers = new Map<string, Visible>();
  let current: Disk | undefined;
  let folders = 0;

  function lookOnce(place: string): Visible {
    if (answers.size > MOST_REMEMBERED) answers.clear();
    if (!answers.has(place)) answers.set(place, look(place));
    return answers.get(place)!;
  }

  function create(): Disk {
    const volume = new (memfs().Volume)();
    const fetched = new Set<string>();
    let folder: string | undefined;
    volume.mkdirSync(root, { recursive: true });
    return {
      volume,
      descriptors: new Set(),
      temporaryFolder() {
        // As in a written test, the name is new each time, so a path that another sequence returned leads outside.
        folder ??= path.join(tmpdir(), `fossick-${(folders++).toString(36).padStart(6, '0')}`);
        volume.mkdirSync(folder, { recursive: true });
        return folder;
      },
      isTemporary: (place) => folder !== undefined && holds(folder, place),
      isAbove: (place) => holds(place, root) || (folder !== undefined && holds(place, folder)),
      fetch(place) {
        const found = lookOnce(place);
        if (found === null || found === 'hidden') return false;
        if (!fetched.has(place)) copyIn(volume, place, found);
        fetched.add(place);
        return true;
      },
      isHidden: (place) => lookOnce(place) === 'hidden',
    };
  }

  return () => {
    if (!current) {
      current = create();
      world.atEnd(() => {
        current = undefined;
      });
    }
    return current;
  };
}

export function memfs(): typeof import('./memfs.js') {
  return loadBundle('memfs');
}

function holds(folder: string, place: string): boolean {
  return place === folder || place.startsWith(folder.endsWith(path.sep) ? folder : folder + path.sep);
}

function copyIn(volume: Volume, place: string, found: Extract<Visible, object>): void {
  volume.mkdirSync('content' in found ? path.dirname(place) : place, { recursive: true });
  if ('content' in found) {
    volume.writeFileSync(place, Buffer.from(found.content, 'base64'));
    return;
  }
  // The entries stay empty until they are looked at themselves.
  for (const { name, folder } of found.entries) {
    if (folder) volume.mkdirSync(path.join(place, name), { recursive: true });
    else volume.appendFileSync(path.join(place, name), '');
  }
}
