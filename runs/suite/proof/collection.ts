import path from 'node:path';
import { relativePath } from '../../../sandbox/paths.js';
import type { Project } from '../../project/project.js';
import type { Container } from '../../runners/container.js';
import { listTests } from '../../runners/list.js';
import { RUNNERS } from '../../runners/runners.js';
import { counted } from '../../words.js';

/**
 * Call it before our files are in the copy, and what it gives once they are. That says whether `npm test` misses
 * them, or has lost others through them.
 */
export async function watchCollection(project: Project, container: Container) {
  const { runner, root, tests } = project;
  const { start, framework, configuration } = runner;
  // Only a glob that the shell expands can match less because there is more.
  const ownFolder = path.basename(tests.folder) === 'generated' ? tests.folder : undefined;
  const before = start?.unquoted.length ? await listTests(container, runner, ownFolder).catch(() => []) : [];
  // A runner that can list files runs only those that its config collects, so running ours has shown that it does.
  const isShown = RUNNERS[framework].list && configuration.operands.length === 0;
  return async (ours: readonly string[]): Promise<string[]> => {
    const after = !start || isShown ? undefined : await listTests(container, runner).catch(() => undefined);
    const [missed, lost] = [ours, before].map((files) => (after ? files.filter((file) => !after.includes(file)) : []));
    const name = (file: string) => relativePath(root, file);
    return [
      ...missed!
        .slice(0, 1)
        .map((file) => `\`npm test\` does not collect ${name(file)}. Add \`${tests.command}\` to it.`),
      ...lost!
        .slice(0, 1)
        .map(
          (file) =>
            `\`npm test\` no longer runs ${counted(lost!.length, 'file')} of yours, such as ${name(file)}. Put ${start!.unquoted[0]} in quotes in that script.`,
        ),
    ];
  };
}
