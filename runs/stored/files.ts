import { readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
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

/** Clears away what a killed run was in the middle of writing. */
export function removeDrafts(folder: string): void {
  for (const name of readdirSync(folder)) if (DRAFT.test(name)) rmSync(path.join(folder, name), { force: true });
}
