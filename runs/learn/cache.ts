import path from 'node:path';
import { decode, encode } from '../../engine/model/codec.js';
import { readText } from '../../sandbox/paths.js';
import { writeFiles } from '../report/report-folder.js';
import type { Recording } from './recording.js';

const FILE = 'own-tests.json';

/** What earlier runs recorded of the same files. It can always be made again, so any trouble only means a miss. */
export function readRecordings(folder: string, hash: string): Recording[] {
  try {
    const stored = decode<{ hash: string; recordings: Recording[] }>(readText(path.join(folder, FILE)));
    return stored.hash === hash ? stored.recordings : [];
  } catch {
    return [];
  }
}

export async function writeRecordings(folder: string, hash: string, recordings: readonly Recording[]): Promise<void> {
  await writeFiles(folder, { [FILE]: encode({ hash, recordings }) }).catch(() => {});
}
