import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { readText } from '../../sandbox/paths.js';

const DRAFT = /\.jsonl?(\.spare)?\.\d+$/;

/** Undefined if there is no such file. */
export function textIfPresent(file: string): string | undefined {
  try {
    return readText(file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}

/** Whatever stops this, a kill, a power cut or a full disk, `file` holds the old text or the new. */
export function replaceFile(file: string, text: string): void {
  // The library's own write would take a short one, as on a full disk, for a whole one.
  writeFileAtomic.sync(file, '', { tmpfileCreated: (draft) => writeFileSync(draft, text) });
}

/** Clears away what a killed run was in the middle of writing. */
export function removeDrafts(folder: string): void {
  for (const name of readdirSync(folder)) if (DRAFT.test(name)) rmSync(path.join(folder, name), { force: true });
}
