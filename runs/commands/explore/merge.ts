import path from 'node:path';
import { InputError } from '../../input-error.js';
import { mergeStates } from '../../stored/state/merge-states.js';
import { readState } from '../../stored/state/read-state.js';
import type { State } from '../../stored/state/state.js';
import { openStore } from '../../stored/state/store.js';

export interface Merged {
  readonly folder: string;
  readonly sources: number;
  readonly before: State;
  readonly state: State;
}

/** Adds the states in `sources` to the one in `folder`, which need not exist yet. The sources are only read. */
export async function mergeFolders(
  sources: readonly string[],
  folder: string,
  note: (message: string) => void,
): Promise<Merged> {
  const states = sources.map((source) => existingState(source, note));
  const store = await openStore(folder, note);
  try {
    const all = [store.state, ...states];
    const names = new Set(all.flatMap((state) => state.package ?? []));
    if (names.size > 1) {
      throw new InputError(
        `These are states of different packages: ${[...names].sort().join(', ')}.`,
        "Merge each package's states into a folder of its own.",
      );
    }
    const state = mergeStates(all);
    store.save(state);
    return { folder, sources: sources.length, before: store.state, state };
  } finally {
    store.close();
  }
}

/** Reads a state without taking it over, so a run may be going on in it. */
export function existingState(folder: string, note: (message: string) => void): State {
  const { state, exists, damaged } = readState(folder);
  if (!exists) {
    throw new InputError(
      `${path.resolve(folder)} holds no state.`,
      'Name a folder that was given to `fossick explore --state`.',
    );
  }
  for (const { file, damage } of damaged) note(`${file} is damaged: ${damage}. The rest of that state is used.`);
  return state;
}
