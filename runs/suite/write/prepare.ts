import path from 'node:path';
import { printString } from '../../../engine/code/literals.js';
import type { Project } from '../../project/project.js';
import { checkerOf } from '../confirm/checker.js';
import { styleOf } from '../style.js';
import { formatCode } from './format.js';
import { formatFor } from './prettier-settings.js';

const SAMPLE = `describe('a', () => { it('b', async () => {
  const c = new D([1, -2], { e: 'f' });
  assert.deepStrictEqual(await c.g((h) => h + 1).i(), { j: [null, true, /k/], l: '${'m'.repeat(60)}' });
}); });\n`;

let isWarm = false;

/** Loads the formatter, and for TypeScript the checker, while the search runs. It is never needed, only quicker. */
export function prepareWriting(project: Project): void {
  // Most of that serves the other packages of a monorepo too.
  if (isWarm) return;
  isWarm = true;
  const prepare = async (): Promise<void> => {
    const file = path.join(project.tests.folder, `sample${project.tests.suffix}`);
    await formatCode(SAMPLE.repeat(20), file, await formatFor(file));
    const { typescript, modules } = styleOf(project, []);
    if (typescript)
      checkerOf(project)([...modules.values()].map(({ specifier }) => `import ${printString(specifier)};`).join('\n'));
  };
  // Whatever goes wrong here will do so again in writing, where it is reported.
  prepare().catch(() => {});
}
