import { Effect } from '../world.js';
import type { EffectModule } from './effect.js';

export const RANDOM_CYCLE: readonly number[] = [0.42, 0.87, 0.13, 0.65, 0.29, 0.98, 0.04];

/** `Math.random`, which goes round a fixed cycle. */
export const chance: EffectModule = {
  bits: Effect.random,
  capture({ ledger, standIn }) {
    standIn(Math, 'random', () => {
      ledger.effects |= Effect.random;
      return RANDOM_CYCLE[ledger.draws++ % RANDOM_CYCLE.length];
    });
  },
  helpers: {
    fixRandom: (scope, dialect) => ({
      comment: 'Makes Math.random repeat a fixed cycle during the test.',
      body: [
        `const cycle = [${RANDOM_CYCLE.join(', ')}];`,
        'const { random } = Math;',
        'let calls = 0;',
        'Math.random = () => cycle[calls++ % cycle.length]« as number»;',
        dialect.cleanUp(scope, '() => { Math.random = random; }'),
      ],
    }),
  },
  pins: (_, isUsed) => (isUsed ? ['fixRandom'] : []),
};
