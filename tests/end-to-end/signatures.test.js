import { readFileSync } from 'node:fs';
import path from 'node:path';
import t from 'tap';
import { generate } from '../../runs/index.js';
import { writeTree } from '../support/file-tree.js';

const FILES = {
  'package.json': '{"name":"subject","type":"module","main":"src/index.ts"}',
  'tsconfig.json': '{"compilerOptions":{"strict":true,"target":"es2022","module":"nodenext","skipLibCheck":true}}',
  'src/size.ts': "export enum Size { Small = 'small', Large = 'large' }",
  'src/metric.ts':
    'export class Unit { constructor(public metres: number) {} half(): number { return this.metres / 2; } }',
  'src/money.ts':
    'export class Unit { constructor(public cents: number) {} twice(): number { return this.cents * 2; } }',
  'src/index.ts': `
    import { Unit as Length } from './metric.js';
    import { Unit as Coin } from './money.js';
    import { Size } from './size.js';
    export * as metric from './metric.js';
    export * as money from './money.js';
    export enum Mode { A = 1, B = 2, C = 4 }
    type Metres = number & { readonly brand: 'Metres' };
    type Calls = { ping: [port: number]; greet: [name: string, title: string] };
    export const sizeOf = (grams: number): Size => (grams > 500 ? Size.Large : Size.Small);
    export const isBoth = (mode: Mode): boolean => (mode & 3) === 3;
    export const feet = (metres: Metres): number => metres * 3;
    export const serial = (code: \`SN-\${number}\`): number => Number(code.slice(3));
    export const first = (counts: BigInt64Array): string => String(counts[0] ?? 'none');
    export const keyOf = (headers: Headers): string => headers.get('x-api-key') ?? 'none';
    export const describeCall = <K extends keyof Calls>(kind: K, ...args: Calls[K]): string => (kind === 'ping' ? 'port ' + args[0] : args[1] + '!');
    export const priceOf = (length: Length, coin: Coin): number => (length.half() > 3 ? coin.twice() : 0);
    /** @deprecated */
    export const legacy = (n: number): number => n + 1;`,
};

t.test('ordinary TypeScript signatures get tests that pass the type check', async (t) => {
  const root = writeTree(t, FILES);
  const { packages } = await generate({
    cwd: root,
    jobs: 1,
    maxSequences: 2500,
    framework: 'vitest',
    out: 'generated',
  });
  const text = packages[0].report.suite.files
    .map((file) => readFileSync(path.join(root, file.path), 'utf8'))
    .join('\n');
  for (const expected of [
    'Size.Large',
    /Mode\.\w \| Mode\.\w/,
    /feet\(\w+ as never\)/,
    "'SN-42'",
    /new BigInt64Array\(\[\d+n/,
    "new Headers({ 'x-api-key'",
    /describeCall\('ping', \d+\)/,
    /describeCall\('greet', '.*', '.*'\)/,
    /priceOf\(/,
  ])
    t.match(text, expected);
  t.notMatch(text, 'legacy');
});
