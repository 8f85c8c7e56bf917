import { EFFECT_NAMES, type EffectName, type EffectsUsed } from '../model/options.js';
import { chance } from './chance.js';
import { clock } from './clock.js';
import type { EffectModule } from './effect.js';
import { output } from './output.js';

/** A test pins them in this order. */
export const EFFECTS: Readonly<Record<EffectName, EffectModule>> = { clock, random: chance, prints: output };

/** The effects whose bits are among `bits`. */
export function effectsIn(bits: number): EffectsUsed {
  return Object.fromEntries(EFFECT_NAMES.filter((name) => bits & EFFECTS[name].bits).map((name) => [name, true]));
}
