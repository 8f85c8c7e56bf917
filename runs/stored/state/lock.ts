import { randomUUID } from 'node:crypto';
import { mkdirSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../../input-error.js';
import { textIfPresent } from '../files.js';

const BEAT_MS = 500;
/** Reading a large TypeScript project can keep a live run from its heartbeat for many seconds. */
const DEAD_AFTER_MS = 30_000;
/** A lock is empty for an instant as it is taken, and for ever if the run died just then. */
const UNWRITTEN_AFTER_MS = 1000;

export interface Lock {
  /** False once another run has taken this one for dead, as after a long suspension. */
  isHeld(): boolean;
  release(): void;
}

type IfBusy = 'refuse' | 'wait';

interface Holder {
  readonly pid?: unknown;
  readonly host?: unknown;
}

/**
 * Keeps other runs out of `folder`. The holder touches the lock twice a second. A process id alone would not do: ids
 * are reused, and a folder that is restored from a cache brings the lock of another machine.
 */
export async function lockFolder(
  folder: string,
  note: (message: string) => void,
  ifBusy: IfBusy = 'refuse',
): Promise<Lock> {
  const file = path.join(folder, 'fossick.lock');
  const own = JSON.stringify({ pid: process.pid, host: hostname(), token: randomUUID() });
  while (!create(file, own)) await outlast(file, note, ifBusy);

  const isHeld = () => textIfPresent(file) === own;
  const heartbeat = setInterval(() => {
    try {
      if (isHeld()) utimesSync(file, new Date(), new Date());
    } catch {
      // The next save meets the same trouble, and reports it.
    }
  }, BEAT_MS).unref();
  return {
    isHeld,
    release() {
      clearInterval(heartbeat);
      if (isHeld()) rmSync(file, { force: true });
    },
  };
}

function create(file: string, text: string): boolean {
  try {
    // The last holder may have removed the folder along with its lock.
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text, { flag: 'wx' });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  }
}

/** Returns once the lock is gone or has changed hands, removing it if its holder is dead. A sign of life ends it too. */
async function outlast(file: string, note: (message: string) => void, ifBusy: IfBusy): Promise<void> {
  const lastBeat = () => statSync(file, { throwIfNoEntry: false })?.mtimeMs;
  const [text, beat] = [textIfPresent(file), lastBeat()];
  if (text === undefined || beat === undefined) return;
  const { pid, host } = holderOf(text);
  const patience = pid === undefined ? UNWRITTEN_AFTER_MS : host === hostname() && hasEnded(pid) ? 0 : DEAD_AFTER_MS;
  // A clock that is ahead of ours must not make the wait any longer.
  const deadAt = Math.min(beat, Date.now()) + patience;
  for (let turn = 1; Date.now() < deadAt; turn++) {
    if (turn === 20) note(`Waiting to see whether the run that locked ${path.dirname(file)} is still alive.`);
    await sleep(100);
    const latest = lastBeat();
    if (textIfPresent(file) !== text) return;
    if (latest !== beat) {
      if (ifBusy === 'wait') return;
      throw new InputError(
        `Another run is using ${path.dirname(file)}: process ${pid} on ${host}.`,
        'Wait for it to end, or give this run a folder of its own with --state, and join the two with `fossick merge`.',
      );
    }
  }
  if (textIfPresent(file) === text) rmSync(file, { force: true });
}

function holderOf(text: string): Holder {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

function hasEnded(pid: unknown): boolean {
  if (!Number.isInteger(pid) || (pid as number) <= 0) return true;
  try {
    process.kill(pid as number, 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'EPERM';
  }
}
