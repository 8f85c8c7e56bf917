import { createHash } from 'node:crypto';
import { copyFileSync, mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { InputError } from '../../input-error.js';
import { removeDrafts, replaceFile } from '../files.js';
import { type Lock, lockFolder } from './lock.js';
import { textOf } from './part-text.js';
import { PARTS, type Part } from './parts.js';
import { copiesIn, readState, SPARE } from './read-state.js';
import type { State } from './state.js';

/** A state folder that this process alone may write to. */
export interface Store {
  /** What it held when it was opened. */
  readonly state: State;
  /** Writes the parts that have changed. If that fails, each holds what was last saved. */
  save(state: State): void;
  close(): void;
}

export async function openStore(folder: string, note: (message: string) => void): Promise<Store> {
  // A folder that is refused is not even locked.
  copiesIn(folder);
  let lock: Lock | undefined;
  try {
    mkdirSync(folder, { recursive: true });
    lock = await lockFolder(folder, note);
    removeDrafts(folder);
    const { state, damaged } = readState(folder);
    for (const { file, damage } of damaged)
      note(`${file} is damaged: ${damage}. It is set aside as ${setAside(file)}, and the rest of the state is used.`);
    return { state, save: saver(folder, lock), close: lock.release };
  } catch (error) {
    lock?.release();
    throw unwritable(folder, error);
  }
}

function saver(folder: string, lock: Lock): Store['save'] {
  const saved = new Map<Part, string>();
  return (state) => {
    try {
      if (!lock.isHeld()) {
        throw new InputError(
          `${folder} is no longer locked by this run: another has taken it over, or it was removed.`,
          'Give each run a folder of its own with --state.',
        );
      }
      for (const part of PARTS) {
        const text = textOf(part, state);
        if (saved.get(part) === text) continue;
        for (const name of [part.name, part.name + SPARE]) replaceFile(path.join(folder, name), text);
        saved.set(part, text);
      }
    } catch (error) {
      throw unwritable(folder, error);
    }
  };
}

/** Copied, not moved: what can still be read of it must stay in place until the next save. Returns where to. */
function setAside(file: string): string {
  const hash = createHash('sha256').update(readFileSync(file)).digest('hex').slice(0, 8);
  const aside = path.join(path.dirname(file), 'damaged', `${path.basename(file)}.${hash}`);
  mkdirSync(path.dirname(aside), { recursive: true });
  copyFileSync(file, aside);
  return aside;
}

function unwritable(folder: string, error: unknown): unknown {
  const { syscall, code, message } = error as NodeJS.ErrnoException;
  if (syscall === undefined) return error;
  return new InputError(
    `The state cannot be saved in ${folder} (${message.split(',')[0]}). What was saved before is intact.`,
    ['ENOSPC', 'EDQUOT', 'EFBIG'].includes(code!) ? 'Free some space there.' : 'Name another folder with --state.',
  );
}
