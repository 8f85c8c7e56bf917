import { withInputs } from '../model/reindex.js';
import type { Sequence } from '../model/sequence.js';
import type { Random } from '../random.js';

const TOKEN = /[\p{L}\d]+|./gsu;
const LONGEST = 600;

/**
 * `sequence` with one of its texts cut, or crossed with one of `texts`. Such a text still looks like real input, but is
 * one that no test has tried. Undefined if it has no text.
 */
export function withTextRecombined(random: Random, sequence: Sequence, texts: readonly string[]): Sequence | undefined {
  const places = sequence.flatMap(({ args }, at) =>
    args.flatMap((arg, i) => (typeof arg === 'string' ? { at, i, arg } : [])),
  );
  if (places.length === 0 || texts.length === 0) return undefined;
  const { at, i, arg } = random.pick(places);
  const text = recombined(random, arg, random.pick(texts));
  if (text.length > LONGEST) return undefined;
  const statement = sequence[at]!;
  return sequence.with(at, withInputs(statement, statement.receiver, statement.args.with(i, text)));
}

function recombined(random: Random, text: string, other: string): string {
  const [own, theirs] = [text.match(TOKEN) ?? [], other.match(TOKEN) ?? []];
  const [cut, from] = [random.below(own.length + 1), random.below(theirs.length + 1)];
  const roll = random.below(10);
  if (roll < 4) return own.toSpliced(cut, random.between(1, 3)).join('');
  // What the tests pass to one operation is often just what users pass to another.
  if (roll < 7) return other;
  const joined =
    roll < 9 ? [...theirs.slice(0, from), ...own.slice(cut)] : [...own.slice(0, cut), ...theirs.slice(from)];
  return joined.join('');
}
