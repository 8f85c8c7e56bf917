import path from 'node:path';
import t from 'tap';
import { analyze } from '../../analyzers/analyze.js';
import { describeType } from '../../analyzers/types/describe.js';
import { openSubject } from '../../sandbox/open-subject.js';
import { factsOf, functionNamed, typesOf } from './sources.js';

function typedFacts(t, typings) {
  const root = t.testdir({ 'index.d.ts': typings });
  const entries = [{ module: 'index.js', format: 'commonjs', name: 'lib' }];
  return factsOf('', { root, entries, typings: { 'index.js': path.join(root, 'index.d.ts') } });
}

const find = (facts, owner, name) => facts.declarations.find((item) => item.owner === owner && item.name === name);
const overloadsOf = (...where) =>
  find(...where).overloads.map((signature) => typesOf(signature, 'declared').join(', '));

t.test('a declaration file', async (t) => {
  const facts = await typedFacts(
    t,
    `/// <reference types="node" />
    import { Readable } from 'node:stream';
    import { Lost } from 'not-installed';
    export enum Colour { Red = 0, Green = 'green' }
    export interface Tree { value: number; children?: Tree[]; visit(depth: number): boolean }
    export function paint(colour: Colour, mode?: 'a' | 'b', ...points: [number, string][]): void;
    export function pick<T extends string, U>(key: T, value: U): T;
    export function pick(table: Record<string, boolean>): Tree;
    export function read(from: string | Buffer | Readable, or: number | Lost, by: Map<string, Date>): Promise<URL>;
    export abstract class Store<T> {
      protected constructor();
      abstract load(key: T): T;
      put(item: T): this;
      readonly size: number;
      private secret;
      /** @internal */
      reset(): void;
    }
    export class Numbers extends Store<number> { constructor(limit?: number); load(key: number): number; static of(): Numbers }
    export const tools: { trim(text: string): string };`,
  );
  t.strictSame(overloadsOf(facts, '', 'paint'), ['Colour.Red | Colour.Green, "a" | "b", [number, string]']);
  t.match(find(facts, '', 'paint').overloads[0].parameters, [{ optional: false }, { optional: true }, { rest: true }]);
  t.strictSame(overloadsOf(facts, '', 'pick'), ['string, unknown', '{ [key]: boolean }']);
  t.strictSame(overloadsOf(facts, '', 'read'), ['string | Buffer | Readable, number, Map<string, Date>']);
  t.equal(describeType(facts.types.Tree), '{ value: number, children?: Tree[], visit: (number) => boolean }');
  t.match(find(facts, 'Store', 'Store'), { kind: 'constructor', abstract: true, internal: true });
  t.match(find(facts, 'Store', 'load'), { kind: 'method', abstract: true });
  t.match(find(facts, 'Numbers', 'Numbers'), { abstract: false, internal: false });
  t.strictSame(overloadsOf(facts, 'Numbers', 'put'), ['number'], 'inherited, with the type argument filled in');
  t.strictSame(overloadsOf(facts, 'Numbers', 'size'), [''], 'read-only');
  t.match(
    [find(facts, 'Numbers', 'secret'), find(facts, 'Numbers', 'reset')],
    [{ internal: true }, { internal: true }],
  );
  t.match(find(facts, 'Numbers', 'of'), { kind: 'static', file: 'index.js' });
  t.strictSame(overloadsOf(facts, 'tools', 'trim'), ['string']);
});

t.test('`export =` with a namespace, and a constructor that is an interface', async (t) => {
  const facts = await typedFacts(
    t,
    `declare function lib(text: string, options?: lib.Options): lib.Sum;
    declare namespace lib {
      interface Options { strict?: boolean }
      interface Sum { plus(other: Sum | number): Sum }
      const Sum: { new (value: number): Sum };
      function format(sum: Sum): string;
    }
    export = lib;`,
  );
  t.strictSame(overloadsOf(facts, '', 'default'), ['string, Options']);
  t.match(find(facts, '', 'format').overloads[0].parameters[0].declared, { kind: 'instance', name: 'Sum' });
  t.strictSame(overloadsOf(facts, 'Sum', 'Sum'), ['number']);
  t.strictSame(overloadsOf(facts, 'Sum', 'plus'), ['number | Sum']);
});

t.test('a type that expands without end is cut off', async (t) => {
  const facts = await typedFacts(
    t,
    'interface Box<T> { inner: Box<T[]>; other: Box<[T]> } export function f(box: Box<1>): void;',
  );
  t.strictSame(overloadsOf(facts, '', 'f'), ['Box']);
  t.ok(Object.keys(facts.types).length <= 600);
});

t.test('TypeScript sources, through `paths`', async (t) => {
  const root = t.testdir({
    'package.json': '{}',
    'tsconfig.json': '\uFEFF{ /* aliases */ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
    src: {
      'index.ts': `import { Cursor, type Unit } from '@/cursor';
        export const open = (unit: Unit) => new Cursor(unit);`,
      'cursor.ts': `export type Unit = 'line' | 'word';
        export class Cursor {
          constructor(private unit: Unit) {}

          move(
            steps: number,
            wrap = false,
          ): void {}
        }`,
    },
  });
  const tsconfig = path.join(root, 'tsconfig.json');
  const entries = [{ module: 'src/index.ts', format: 'module', name: 'lib' }];
  const { files } = await openSubject({ root, entries, tsconfig, env: {}, setup: [], aliases: {} });
  const facts = await analyze({ root, files, entries, typings: {}, tsconfig });
  t.strictSame(overloadsOf(facts, '', 'open'), ['"line" | "word"']);
  t.equal(find(facts, '', 'open').file, 'src/index.ts');
  t.strictSame(typesOf(functionNamed(facts, 'move'), 'declared'), ['number', 'boolean']);
  t.strictSame(typesOf(functionNamed(facts, 'Cursor'), 'declared'), ['"line" | "word"']);
});

t.test('a type that is large when written out is cut short', async (t) => {
  const facts = await typedFacts(
    t,
    `type Key = ${[...'abcdefghijkl'].map((name) => `'${name}'`).join(' | ')};
    export interface Schema { root: Record<Key, Record<Key, Record<Key, Record<Key, string>>>> }
    export function check(schema: Schema): boolean;`,
  );
  t.strictSame(overloadsOf(facts, '', 'check'), ['Schema']);
  t.ok(JSON.stringify(facts.types).length < 500_000);
});
