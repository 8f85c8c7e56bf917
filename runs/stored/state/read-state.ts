import path from 'node:path';
import { InputError } from '../../input-error.js';
import { textIfPresent } from '../files.js';
import { mergeStates } from './merge-states.js';
import { formatOf, readPart } from './part-text.js';
import { PARTS, type Part } from './parts.js';
import { EMPTY_STATE, STATE_FORMAT, type State } from './state.js';

/** Each part is saved twice, so that one torn file loses nothing. */
export const SPARE = '.spare';

export interface Found {
  readonly state: State;
  /** Whether the folder holds any part of a state. */
  readonly exists: boolean;
  readonly damaged: readonly { readonly file: string; readonly damage: string }[];
}

interface Copy {
  readonly part: Part;
  readonly file: string;
  readonly text: string;
}

/** All that can be read of the state in `folder`. Changes nothing. */
export function readState(folder: string): Found {
  const copies = copiesIn(folder);
  const states: State[] = [];
  const damaged: Found['damaged'][number][] = [];
  const whole = new Set<Part>();
  for (const { part, file, text } of copies) {
    if (whole.has(part)) continue;
    const { content, damage } = readPart(part, text);
    states.push({ ...EMPTY_STATE, ...content });
    if (damage) damaged.push({ file, damage });
    else whole.add(part);
  }
  const state = mergeStates(states);
  // The count of runs outlives the part that holds it.
  const run = [state.baseline, ...state.archive, ...state.findings].reduce(
    (most, { run }) => Math.max(most, run),
    state.run,
  );
  return { state: { ...state, run }, exists: copies.length > 0, damaged };
}

/** The files of the state, each before its spare. Refuses a folder that this release must not write to. */
export function copiesIn(folder: string): Copy[] {
  const copies = PARTS.flatMap((part) =>
    [part.name, part.name + SPARE].flatMap((name) => {
      const file = path.join(folder, name);
      const text = readable(file);
      return text === undefined ? [] : { part, file, text };
    }),
  );
  const format = Math.max(0, ...copies.map(({ text }) => formatOf(text) ?? 0));
  if (format > STATE_FORMAT) {
    throw new InputError(
      `The state in ${folder} is in format ${format}, and this release of fossick knows only up to ${STATE_FORMAT}. It is left as it is.`,
      'Upgrade fossick, or name another folder with --state.',
    );
  }
  if (format === 0 && copies[0] && copies[0].part !== PARTS[0]) {
    throw new InputError(
      `${copies[0].file} was not written by fossick, and the state would replace it.`,
      'Name a folder of its own with --state.',
    );
  }
  return copies;
}

function readable(file: string): string | undefined {
  try {
    return textIfPresent(file);
  } catch (error) {
    throw new InputError(
      `${file} cannot be read (${(error as Error).message.split(',')[0]}).`,
      'A state is a folder that you may read and write. Check the path and its permissions.',
    );
  }
}
