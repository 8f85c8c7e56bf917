import { capturesOutput } from '../model/output.js';
import { Effect } from '../world.js';
import type { EffectModule } from './effect.js';

/** What these print is left to Node's own layout, and is not kept. */
const METHODS = [
  ...['clear', 'count', 'countReset', 'dir', 'dirxml', 'group', 'groupCollapsed', 'groupEnd'],
  ...['profile', 'profileEnd', 'table', 'time', 'timeEnd', 'timeLog', 'timeStamp', 'trace'],
];
const STREAMS = { log: 'stdout', info: 'stdout', debug: 'stdout', error: 'stderr', warn: 'stderr' } as const;

/** The console. A test observes it through an `output` statement, as it does the standard streams and the exit status. */
export const output: EffectModule = {
  bits: Effect.prints,
  capture(realm) {
    const mark = (): void => {
      realm.ledger.effects |= Effect.prints;
    };
    Object.assign(realm.console, Object.fromEntries(METHODS.map((name) => [name, () => mark()])), {
      assert: (holds: unknown) => (holds ? undefined : mark()),
    });
    for (const [name, stream] of Object.entries(STREAMS))
      Object.assign(realm.console, { [name]: (...args: unknown[]) => realm.print(stream, args) });
  },
  helpers: {
    captureConsole: (scope) => ({
      comment: 'Keeps what is printed to the console during the test.',
      body: [
        "const output = { stdout: '', stderr: '' };",
        `const keep = (stream«: keyof typeof output») => (...args«: unknown[]») => { output[stream] += \`\${${scope.imported('node:util', 'stripVTControlCharacters')}(${scope.imported('node:util', 'format')}(...args))}\\n\`; };`,
        `${scope.helper('silenceConsole')};`,
        "Object.assign(console, { log: keep('stdout'), info: keep('stdout'), debug: keep('stdout'), error: keep('stderr'), warn: keep('stderr') });",
        'return output;',
      ],
    }),
    silenceConsole: (scope, dialect) => ({
      comment: 'Keeps the console quiet during the test.',
      body: [
        'const before = { ...console };',
        "for (const method of ['debug', 'dir', 'error', 'info', 'log', 'table', 'trace', 'warn']« as const») { console[method] = () => {}; }",
        dialect.cleanUp(scope, '() => { Object.assign(console, before); }'),
      ],
    }),
  },
  pins: ({ sequence }, isUsed) => (isUsed && !capturesOutput(sequence) ? ['silenceConsole'] : []),
};
