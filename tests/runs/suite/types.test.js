import { readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import t from 'tap';
import { printFile } from '../../../engine/print/file.js';
import { checkerOf } from '../../../runs/suite/confirm/checker.js';
import { styleOf } from '../../../runs/suite/style.js';
import { array, callback, equals, kitTests, ref, statementsOn, testCase } from '../../support/test-cases.js';
import { confirm, MODULES, runNode, testProject, write } from '../../support/test-project.js';

const KIT_TYPES = `
  export declare class StackError extends Error {}
  export declare class Stack<T> {
    static limit: number;
    constructor(items: T[]);
    items: T[];
    size: number;
    push(item: unknown): this;
    pop(): T;
    each(visit: (item: T, index: number) => void): void;
    concat(other: Stack<T>): Stack<T>;
    toArray(): T[];
    [Symbol.iterator](): Iterator<T>;
  }
  export declare abstract class Shape { abstract area(): number; describe(): string; }
  export declare function echo<T extends (a: number, b: number) => unknown>(value: T): T;
  export declare function echo<T>(value: T): T;
  export declare function read(file: string, done: (error: Error | null, text: string) => void): void;
  export declare function later(callback: (sound: string) => void, ms: number): void;
  export declare function ticker(): import('node:events').EventEmitter;
  export declare function count(limit: number): AsyncGenerator<number>;
  type Sync = (...args: unknown[]) => unknown;
  type Async = (...args: unknown[]) => Promise<unknown>;
  export declare const sine: Sync, mode: Sync, now: Sync, roll: Sync, greet: Sync, raise: Sync, save: Sync;
  export declare const fail: Async, delay: Async, timeout: Async;`;

t.test('every helper and idiom passes a strict type check, without any or suppressions', async (t) => {
  const layout = { language: 'typescript', format: 'module', suffix: '.test.ts', importExtension: '' };
  const tsconfig = JSON.stringify({
    compilerOptions: {
      module: 'preserve',
      target: 'es2022',
      lib: ['es2022'],
      types: ['node'],
      noUncheckedIndexedAccess: true,
      noUnusedLocals: true,
      noUnusedParameters: true,
    },
  });
  const made = testProject(t, { 'kit.ts': KIT_TYPES.trim(), 'tsconfig.json': tsconfig }, layout);
  const project = { ...made, tsconfig: `${made.root}/tsconfig.json` };
  const tests = kitTests('kit.ts').filter(({ isolation }) => isolation !== 'fresh');
  // Mocha's types are a package of their own, and its dialect adds nothing to those of node and jest.
  for (const framework of ['node', 'tap', 'vitest', 'jest']) {
    const style = styleOf({ ...project, tests: { ...project.tests, framework } }, tests);
    const { text } = printFile(tests, style, '');
    t.strictSame(
      checkerOf(project)(text).map(({ offset, code }) => `${code} ${text.slice(offset, offset + 60)}`),
      [],
      framework,
    );
    t.notMatch(text, /\bany\b|@ts-/);
    writeFileSync(path.join(project.root, `${framework}.test.ts`), text);
  }
  const files = readdirSync(project.root).filter((name) => name.endsWith('.test.ts'));
  const lint = runNode(project, [
    path.join(MODULES, '@biomejs/biome/bin/biome'),
    'lint',
    '--error-on-warnings',
    ...files,
  ]);
  t.equal(lint.status, 0, lint.output);
});

t.test('TypeScript tests are kept as far as they pass the checker', async (t) => {
  const source = `export class Box {
      private secret = 1;
      static limit = 3;
      constructor(readonly items: number[]) {}
      rest(): Box | undefined { return this.items.length > 0 ? new Box(this.items.slice(1)) : undefined; }
      each(visit: (item: number) => unknown): void { this.items.forEach((item) => visit(item + this.secret)); }
    }
    let count = 0;
    export const next = (): number => ++count;`;
  const compilerOptions = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    module: 'preserve',
    target: 'es2022',
    lib: ['es2022'],
    types: ['node'],
  };
  const files = { 'box.ts': source, 'tsconfig.json': JSON.stringify({ compilerOptions }) };
  const layout = {
    framework: 'vitest',
    language: 'typescript',
    format: 'module',
    suffix: '.test.ts',
    importExtension: '',
  };
  const made = testProject(t, files, layout);
  const project = { ...made, tsconfig: path.join(made.root, 'tsconfig.json') };
  const { construct, method, value, call } = statementsOn('box.ts');
  const box = construct('Box', array(1, 2));
  const [hidden, junk, missing, ...others] = await confirm(project, [
    testCase([box], [equals(0, 1, 'secret'), equals(0, array(1, 2), 'items')]),
    testCase([construct('Box', 'junk')], [equals(0, 'junk', 'items')]),
    testCase([box, method(0, 'Box#rest')], [equals(1, array(2), 'items')]),
    testCase(
      [box, value(callback({ does: 'echo', position: 0 })), method(0, 'Box#each', ref(1))],
      [equals(1, array(array(2), array(3)), { kind: 'calls' })],
    ),
    testCase([call('next')], [equals(0, 1)], { isolation: 'fresh' }),
    testCase([call('next'), call('next')], [equals(1, 2)], { isolation: 'fresh' }),
  ]);
  t.strictSame(hidden.assertions, [equals(0, array(1, 2), 'items')]);
  t.equal(junk, undefined);
  const late = testCase([box, method(0, 'Box#rest')], [equals(1, array(2), 'items')]);
  t.ok((await confirm(project, [late], { fixUntil: 0 }))[0], 'the end of the budget does not cost every test');

  const { texts } = await write(project, [hidden, missing, ...others]);
  t.match(texts.join(''), 'new Box([1, 2]).rest()?.items');
  t.match(
    runNode(project, [path.join(MODULES, 'vitest/vitest.mjs'), 'run', '--no-cache', '--pool=threads']).output,
    /Tests +5 passed/,
  );
});

t.test('TypeScript tests for jest set the environment before they load the subject', async (t) => {
  const transformer = `exports.process = (code) => require('esbuild').transformSync(code, { loader: 'ts', format: 'cjs' });`;
  const source = 'const seen = process.env.MODE;\nexport const mode = () => seen;\nexport class Box { size = 1; }';
  const layout = { framework: 'jest', language: 'typescript', suffix: '.spec.ts', importExtension: '' };
  const project = testProject(t, { 'mode.ts': source, 'transform.js': transformer }, layout, { env: { MODE: 'on' } });
  const { call, construct } = statementsOn('mode.ts');
  await write(project, [testCase([construct('Box')], [equals(0, 1, 'size')])]);
  await write(project, [testCase([call('mode')], [equals(0, 'on')])]);
  const config = JSON.stringify({ transform: { '\\.ts$': './transform.js' } });
  const { output } = runNode(project, [
    path.join(MODULES, 'jest/bin/jest.js'),
    '-i',
    '--no-cache',
    `--config=${config}`,
  ]);
  t.match(output, '2 passed, 2 total');
});
