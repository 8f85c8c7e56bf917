import type { Site } from '../../inputs/sites.js';
import type { Search } from '../../search/search.js';
import { kindOfName } from '../../slots/kinds.js';

const SMALL = [0, 0, -1, -2, 0.5, 1.5, 2.5, -1.5, -10.25, 0.125];
const WORDS = [7, 8, 15, 16, 31, 32, 33, 63, 64, 65, 127, 128, 255, 256];
/** The edges of 32 bits, of exponent notation and of precision. */
const EXTREME = [
  2 ** 31 - 1,
  2 ** 31,
  2 ** 32 - 1,
  2 ** 32,
  1e20,
  1e21,
  1.5e21,
  1e-6,
  1e-7,
  1.5e-7,
  2 ** 53 - 1,
  0.1 + 0.2,
];

/** A size gets no huge number, as only the watchdog could stop an allocation. */
const mayBeSize = ({ slot, method }: Site): boolean =>
  slot.overloads > 0 || kindOfName(slot.name) === 'number' || (method.receiver !== undefined && !method.pure);

export const edgeNumbers = (site: Site): number[] => [
  ...new Set([...SMALL, ...WORDS, ...(mayBeSize(site) ? [] : EXTREME)]),
];

/** A number for the place of `value`. */
export function edgeNumber(value: number, site: Site, { random, lexicon }: Search): number {
  // A ratio stays one, as it is the digits of its fraction that get lost.
  if (value > 0 && value <= 1 && random.chance(value < 1 ? 0.6 : 0.15)) return random.between(1, 999) / 1000;
  const roll = random.below(20);
  if (roll < 3 && !mayBeSize(site)) return random.pick(EXTREME) * random.pick([1, 1, -1]);
  if (roll < 5) return random.pick(WORDS);
  const constant = roll < 7 ? lexicon.of(site.method).number(random) : undefined;
  if (constant !== undefined && Math.abs(constant) < 2000) return constant + random.pick([-1, -0.25, 0, 1]);
  return roll < 14 ? random.pick(SMALL) : random.between(-300, 999) / random.pick([1, 1, 1000]);
}
