import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { InputError } from '../input-error.js';

/** About what confirming a suite writes there. */
const NEEDED_BYTES = 2 ** 20;

/** Refuses a temporary folder that is missing or full, which would otherwise show only after the search. */
export function assertTemporaryFolder(): void {
  let folder: string | undefined;
  try {
    folder = mkdtempSync(path.join(tmpdir(), 'fossick-'));
    writeFileSync(path.join(folder, 'room'), Buffer.alloc(NEEDED_BYTES, 1));
  } catch (error) {
    throw new InputError(
      `The temporary folder ${tmpdir()} cannot be used (${(error as Error).message.split(',')[0]}).`,
      `Create it or make room in it, or set ${process.platform === 'win32' ? 'TEMP' : 'TMPDIR'} to another.`,
    );
  } finally {
    if (folder) rmSync(folder, { recursive: true, force: true });
  }
}
