import { auto } from './auto.js';
import { feedbackDirected } from './feedback-directed.js';
import { JtExpert } from './jtexpert.js';
import { Mosa } from './mosa.js';
import type { StrategyFactory } from './strategy.js';
import { WholeSuite } from './whole-suite.js';

export const STRATEGY_FACTORIES = {
  auto,
  grt: feedbackDirected,
  randoop: feedbackDirected,
  mosa: (search) => new Mosa(search),
  jtexpert: (search) => new JtExpert(search),
  'whole-suite': (search) => new WholeSuite(search, { crossover: true }),
} satisfies Record<string, StrategyFactory>;

export type StrategyName = keyof typeof STRATEGY_FACTORIES;
export const STRATEGIES = Object.keys(STRATEGY_FACTORIES) as StrategyName[];
