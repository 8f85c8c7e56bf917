import t from 'tap';
import { survivorsOf } from '../../../runs/report/survivors.js';
import { openSubject } from '../../../sandbox/open-subject.js';
import { writeTree } from '../../support/file-tree.js';

const SOURCE = `export enum Colour { Red = 'red', Green = 'green' }
enum Size { Small, Large = 4 }
export namespace Shapes {
  export const sides = (n: number): number => n + 1;
}
export class Box {
  constructor(private readonly width: number) {}
  fits(size?: Size): boolean {
    return size === undefined || (this.width as number) > size;
  }
}
`;

t.test('a mutant changes what the user wrote, never what a compiler made of it', async (t) => {
  const root = writeTree(t, { 'package.json': {}, 'index.ts': SOURCE });
  const entries = [{ module: 'index.ts', format: 'module', name: 'index' }];
  const subject = await openSubject({ root, entries, env: {}, setup: [], aliases: {} });
  const mutants = survivorsOf(subject.mutants(), subject.files);
  t.strictSame([...new Set(mutants.map(({ start }) => start.line))].sort(), [4, 8, 9]);
  const originals = mutants.map(({ original }) => original);
  for (const code of ['n + 1', 'size === undefined']) t.ok(originals.includes(code), code);
  t.ok(mutants.some(({ replacement }) => replacement.includes('>=')));
  t.notMatch(originals.join('\n'), /^(export const )?sides$/m);
});
