import { analyze } from '../../analyzers/analyze.js';
import { Session } from '../../engine/worker/session.js';
import { instrumented, sourceFile } from './instrumented.js';
import { statementsOn } from './test-cases.js';

export const on = statementsOn('subject.js');

/** The engine's session for synchronous, harmless CommonJS `code`, in this process and with no sandbox around it. */
export async function sessionOn(code, build = 'coverage') {
  const { probes, targets, mutants, load } = instrumented(code, build);
  const entries = [{ module: 'subject.js', format: 'commonjs', name: 'subject' }];
  const nothing = () => {};
  const world = {
    probes,
    outside: { isOpen: false, close: () => false },
    entries,
    effects: 0,
    uncaught: [],
    root: '/subject',
    evaluated: 0,
    variablesRead: new Set(),
    load: () => ({
      exports: new Map([['subject.js', load()]]),
      failures: [],
      servers: new Map(),
      size: 0,
      restore: () => false,
      patterns: () => [],
    }),
    web: { serviceOf: nothing, start: nothing },
    begin: nothing,
    end: () => 0,
    drain: nothing,
    nextTimer: () => -1,
    builtin: nothing,
    repair: () => [],
    isDamaged: () => false,
  };
  const facts = await analyze({ root: '.', files: [sourceFile(code)], entries, typings: {}, read: nothing });
  const selection = { only: [], omit: [] };
  const setup = { facts, targets, seed: 1, stream: 0, strategy: 'auto', disable: [], selection, samples: [] };
  return Object.assign(new Session(world, setup, undefined), { mutants, probes });
}
