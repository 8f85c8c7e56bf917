import { readdirSync } from 'node:fs';
import path from 'node:path';
import { decode } from '../../../engine/model/codec.js';
import { isFolder } from '../../../sandbox/paths.js';
import { InputError } from '../../input-error.js';
import { FORMAT_1_FILE, MANIFEST } from '../../project/suite-folder.js';
import { type FileRecord, FORMAT_VERSION, type Manifest, readIfPresent, type Turn } from '../manifest.js';
import { MARKER } from '../source/conflicts.js';
import { joinRecords } from './join.js';

/** The files that hold the manifest of a folder of tests, in either format. */
export function manifestFiles(folder: string): string[] {
  const inside = (place: string) => (isFolder(place) ? readdirSync(place).sort() : []);
  const parts = inside(path.join(folder, MANIFEST)).filter((name) => name.endsWith('.jsonl'));
  return [
    ...parts.map((name) => path.join(folder, MANIFEST, name)),
    ...inside(folder).flatMap((name) => (name === FORMAT_1_FILE ? path.join(folder, name) : [])),
  ];
}

/** Where a merge has left a conflict, the lines of both sides count. */
export async function readManifest(folder: string): Promise<Manifest> {
  const files: FileRecord[] = [];
  const turns: Turn[] = [];
  for (const file of manifestFiles(folder)) {
    const { readerOfFormat1, readerOfFormat2, reasonOf } = await import('./lines.js');
    const isOld = path.basename(file) === FORMAT_1_FILE;
    const read = isOld ? readerOfFormat1(files) : readerOfFormat2(files, turns);
    let version: unknown;
    for (const [at, line] of (readIfPresent(file) ?? '').split('\n').entries()) {
      if (line.trim() === '' || MARKER.test(line.trim())) continue;
      try {
        const data = decode<{ formatVersion?: unknown }>(line.trim());
        version = data.formatVersion ?? version;
        if (typeof version !== 'number') throw new Error('the version is missing');
        if (version !== (isOld ? 1 : FORMAT_VERSION)) throw unknownFormat(file, version);
        read(data);
      } catch (error) {
        if (error instanceof InputError) throw error;
        throw new InputError(
          `${file} is damaged at line ${at + 1} (${reasonOf(error).replace(/\p{C}/gu, '?').slice(0, 200)}).`,
          'Restore it from version control. Or delete it: the tests that it lists are then left alone, as yours.',
        );
      }
    }
  }
  return { files: joinRecords(files), turns };
}

function unknownFormat(file: string, version: number): InputError {
  return new InputError(
    `${file} has format ${version}, and this version of fossick reads formats 1 to ${FORMAT_VERSION}.`,
    'Use the version of fossick that wrote it, or choose another folder with --out.',
  );
}
