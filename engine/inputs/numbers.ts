import type { Random } from '../random.js';
import type { Lexicon } from './lexicon.js';

const SEEDS = [-1, 0, 1, 10, 100];
const FRACTIONS = [0.5, 1.5, 2.5, -0.5, -1.5, 0.25, 0.1, 0.75, 0.01, 0.001, 1.25, 3.14, 12.345, -2.75, 0.999];
const LARGE = [255, 256, 1000, 1024, 1234, 12345, 65536, 1e6, 1234567, 1e9];
const BOUNDARIES = [
  Number.NaN,
  Number.POSITIVE_INFINITY,
  Number.NEGATIVE_INFINITY,
  -0,
  2 ** 31 - 1,
  2 ** 31,
  2 ** 32,
  -(2 ** 31),
  Number.MAX_SAFE_INTEGER,
  2 ** 53,
  1e21,
  1e-7,
  1e-21,
  1e300,
];

export function anyNumber(random: Random, lexicon: Lexicon): number {
  const roll = random.below(100);
  if (roll < 40) return random.below(5);
  if (roll < 48) return random.between(-5, -1);
  if (roll < 55) return random.between(5, 20);
  if (roll < 60) return random.pick(SEEDS);
  if (roll < 78) return nearConstant(random, lexicon.number());
  if (roll < 86) return random.pick(FRACTIONS);
  if (roll < 89) return random.between(-2000, 2000) / 100;
  if (roll < 92) return random.pick(LARGE);
  if (roll < 96) return lexicon.producedNumber() ?? 2;
  return random.pick(BOUNDARIES);
}

function nearConstant(random: Random, constant: number | undefined): number {
  if (constant === undefined) return random.between(0, 9);
  const roll = random.below(10);
  if (roll < 6) return constant;
  if (roll < 8) return constant + (roll === 6 ? 1 : -1);
  return roll === 8 ? 0 - constant : constant * random.pick([2, 1.5, 10]);
}

/** A step of local search: mostly short, sometimes very long, in either direction. */
export function nudged(random: Random, value: number): number {
  if (!Number.isFinite(value)) return random.between(-3, 3);
  const sign = random.chance(0.5) ? 1 : -1;
  const roll = random.below(20);
  if (roll < 7) return tidy(value + sign);
  if (roll < 14) return tidy(value + sign * 2 ** random.below(random.pick([4, 8, 20])));
  if (roll === 14) return 0 - value;
  if (roll === 15) return tidy(value * random.pick([2, 10, 1000]));
  if (roll === 16) return tidy(value / random.pick([2, 10, 1000]));
  if (roll === 17) return Math.round(value);
  return tidy(value + sign * random.pick([0.5, 0.25, 0.1, 0.01, 0.001]));
}

/** Without the noise of binary fractions: 0.3, not 0.30000000000000004. */
export function tidy(value: number): number {
  return Number.isInteger(value) || !Number.isFinite(value) ? value : Number(value.toPrecision(12));
}
