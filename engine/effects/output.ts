import { Effect } from '../world.js';
import type { EffectModule } from './effect.js';

const METHODS = [
  ...['clear', 'count', 'countReset', 'debug', 'dir', 'dirxml', 'error', 'group', 'groupCollapsed', 'groupEnd'],
  ...['info', 'log', 'profile', 'profileEnd', 'table', 'time', 'timeEnd', 'timeLog', 'timeStamp', 'trace', 'warn'],
];

/** The console, which only notes that it was used. */
export const output: EffectModule = {
  bits: Effect.prints,
  capture(realm) {
    const mark = (): void => {
      realm.ledger.effects |= Effect.prints;
    };
    Object.assign(realm.console, Object.fromEntries(METHODS.map((name) => [name, () => mark()])), {
      assert: (holds: unknown) => (holds ? undefined : mark()),
    });
  },
  helpers: {
    silenceConsole: (scope, dialect) => ({
      comment: 'Keeps the console quiet during the test.',
      body: [
        'const before = { ...console };',
        "for (const method of ['debug', 'dir', 'error', 'info', 'log', 'table', 'trace', 'warn']« as const») { console[method] = () => {}; }",
        dialect.cleanUp(scope, '() => { Object.assign(console, before); }'),
      ],
    }),
  },
  pins: ({ prints }) => (prints ? ['silenceConsole'] : []),
};
