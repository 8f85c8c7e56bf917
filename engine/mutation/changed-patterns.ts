import { samplerOf } from '../inputs/vocabulary.js';
import type { Pattern } from '../model/facts.js';
import type { Random } from '../random.js';

const MOST_PATTERNS = 3;
const SAMPLES = 60;
/** On a longer text a pattern might backtrack for long. */
const LONGEST_TEXT = 24;

/**
 * Short texts that match only one of a pattern and what a mutant has made of it, the shortest first. A pattern that is
 * put together as its module loads has no probes, so nothing else leads the search to them.
 */
export function textsTellingApart(before: readonly Pattern[], after: readonly Pattern[], random: Random): string[] {
  if (before.length !== after.length) return [];
  const pairs = before.flatMap((own, at) => (own.source === after[at]!.source ? [] : [[own, after[at]!] as const]));
  // One that is anchored takes a whole input, where the others are often its parts.
  const whole = pairs.filter(([{ source }]) => source.startsWith('^'));
  const chosen = random.shuffled(whole.length > 0 ? whole : pairs).slice(0, MOST_PATTERNS);
  const texts = chosen.flatMap((pair) => {
    const [one, other] = pair.map(({ source, flags }) => new RegExp(source, flags.replace(/[gy]/g, '')));
    const samples = pair.flatMap((own) => Array.from({ length: SAMPLES }, () => samplerOf(own)?.match(random) ?? ''));
    return samples.filter((text) => text.length <= LONGEST_TEXT && one!.test(text) !== other!.test(text));
  });
  return [...new Set(texts)].sort((a, b) => a.length - b.length);
}
