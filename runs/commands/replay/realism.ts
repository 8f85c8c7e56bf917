import type { Sequence } from '../../../engine/model/sequence.js';
import { walk } from '../../../engine/model/value.js';
import type { Observed } from '../../../engine/recorded/aim.js';
import { canonical } from '../../stored/canonical.js';

const WEIGHTS = {
  invented: 1,
  oddness: 1,
  edited: 0.7,
  unfamiliar: 3,
  statement: 0.5,
  character: 1 / 500,
  bare: 1,
  refused: 0.5,
};
/** A call with less text than this is a corner case, not what users pass. */
const USUAL_LENGTH = 20;

/** How unlike a user's call an observed one is. The `recorded` calls and the `texts` of the documentation show what users pass. */
export function strangenessBy(recorded: readonly Sequence[], texts: readonly string[]): (observed: Observed) => number {
  const known = new Set(recorded.map(canonical));
  const whole = new Set([...recorded.flatMap(textsIn), ...texts]);
  const familiar = new Set([...whole].flatMap(trigramsOf));
  return ({ test: { sequence, throws }, oddness }) => {
    const own = textsIn(sequence);
    const trigrams = own.flatMap(trigramsOf);
    const unfamiliar = trigrams.filter((trigram) => !familiar.has(trigram)).length / Math.max(1, trigrams.length);
    const { length } = own.join('');
    const edited = own.some((text) => !whole.has(text));
    const invention =
      WEIGHTS.invented + WEIGHTS.edited * Number(edited) + WEIGHTS.oddness * oddness + WEIGHTS.unfamiliar * unfamiliar;
    return (
      (known.has(canonical(sequence)) ? 0 : invention) +
      WEIGHTS.statement * sequence.length +
      WEIGHTS.character * canonical(sequence.map(({ args }) => args)).length +
      (own.length > 0 ? WEIGHTS.bare * Math.max(0, 1 - length / USUAL_LENGTH) : 0) +
      (throws ? WEIGHTS.refused : 0)
    );
  };
}

export function textsIn(sequence: readonly Pick<Sequence[number], 'args'>[]): string[] {
  const texts: string[] = [];
  for (const arg of sequence.flatMap(({ args }) => args))
    walk(arg, (value) => void (typeof value === 'string' && texts.push(value)));
  return texts;
}

function trigramsOf(text: string): string[] {
  const padded = `\0${text}\0`;
  return Array.from({ length: text.length }, (_, i) => padded.slice(i, i + 3));
}
