import { auto } from './auto.js';
import { feedbackDirected } from './feedback-directed.js';
import { JtExpert } from './jtexpert.js';
import { Mosa } from './mosa.js';
import type { StrategyFactory } from './strategy.js';
import { WholeSuite } from './whole-suite.js';

export type StrategyName = 'auto' | 'grt' | 'randoop' | 'mosa' | 'jtexpert' | 'whole-suite';

/** @internal */
export const STRATEGY_FACTORIES: Readonly<Record<StrategyName, StrategyFactory>> = {
  auto,
  grt: feedbackDirected,
  randoop: feedbackDirected,
  mosa: (search) => new Mosa(search),
  jtexpert: (search) => new JtExpert(search),
  'whole-suite': (search) => new WholeSuite(search, { crossover: true }),
};
export const STRATEGIES = Object.keys(STRATEGY_FACTORIES) as StrategyName[];
