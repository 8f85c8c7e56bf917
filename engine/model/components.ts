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
