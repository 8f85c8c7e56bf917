import { createRequire } from 'node:module';

// Importing it would fix the exports that ES modules see, before they are replaced.
const nodeTest: typeof import('node:test') = createRequire(import.meta.url)('node:test');

type Action = () => unknown;
type Body = (context: { readonly mock: typeof nodeTest.mock; after(action: Action): void }) => unknown;

/** One test, with its cleaning up. */
export type Collected = () => Promise<void>;

/**
 * Takes the place of the few parts of node:test that our own suites use, so that their tests can be run many times in
 * one process. Returns the list to which each `it` adds its test.
 */
export function collectTests(): Collected[] {
  const tests: Collected[] = [];
  const { mock } = nodeTest;
  const unsupported = () => {
    throw new Error('This file needs the real runner');
  };
  const it = (_title: string, body: Body) => {
    tests.push(async () => {
      const cleanUps: Action[] = [];
      try {
        await body({ mock, after: (action) => void cleanUps.push(action) });
      } finally {
        mock.reset();
        for (const cleanUp of cleanUps) await cleanUp();
      }
    });
  };
  const describe = (_title: string, body: Action) => void body();
  const hooks = ['before', 'after', 'beforeEach', 'afterEach'].map((name) => [name, unsupported]);
  Object.assign(nodeTest, { describe, it, test: it, ...Object.fromEntries(hooks) });
  return tests;
}
