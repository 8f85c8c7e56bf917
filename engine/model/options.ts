export const STRATEGIES = ['auto', 'grt', 'randoop', 'mosa', 'jtexpert', 'whole-suite'] as const;
export type StrategyName = (typeof STRATEGIES)[number];

/** GRT's six components. */
export const COMPONENTS = [
  'constants',
  'impurity',
  'exact-types',
  'detective',
  'orienteering',
  'coverage-guidance',
] as const;
export type Component = (typeof COMPONENTS)[number];

/** What a test can depend on and pin down. A stored test has a field for each that it uses. */
export const EFFECT_NAMES = ['clock', 'random', 'prints'] as const;
export type EffectName = (typeof EFFECT_NAMES)[number];
export type EffectsUsed = { readonly [Name in EffectName]?: true };

export const FRAMEWORKS = ['node', 'tap', 'vitest', 'jest', 'mocha', 'ava', 'tape'] as const;
export type Framework = (typeof FRAMEWORKS)[number];
