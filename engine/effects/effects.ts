import type { TestCase } from '../model/test-case.js';
import { chance } from './chance.js';
import { clock } from './clock.js';
import type { EffectModule } from './effect.js';
import { output } from './output.js';

/** Tests are stored with these names, and pin the effects in this order. */
export const EFFECTS: Readonly<Record<string, EffectModule>> = { clock, random: chance, prints: output };

/** The effects whose bits are among `bits`. */
export function effectsIn(bits: number): Pick<TestCase, 'effects'> {
  const effects = Object.keys(EFFECTS).filter((name) => bits & EFFECTS[name]!.bits);
  return effects.length > 0 ? { effects } : {};
}
