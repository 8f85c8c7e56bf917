import { isInside } from '../../sandbox/paths.js';
import { askingIn, type RunnerSetup } from './ask.js';
import { collector, expanded, scriptsIn } from './collects.js';
import type { Container } from './container.js';
import { RUNNERS } from './runners.js';

/**
 * The test files that `npm test` collects in the container's copy as it is now, by the user's absolute paths. A runner
 * that can list them does, and throws if it cannot be started. For the others, their configuration decides.
 * The shell expands globs as if the folder `without` were not there.
 */
export async function listTests(container: Container, setup: RunnerSetup, without?: string): Promise<string[]> {
  const { copy } = container;
  const { framework, home, start } = setup;
  const { list } = RUNNERS[framework];
  const all = list && !start?.unquoted.length ? [] : scriptsIn(copy.of(home)).map(copy.original);
  const files = all.filter((file) => !without || !isInside(without, file));
  if (!list) return files.filter(collector(setup, files));
  const listed = await list(askingIn(container, home, start && { ...start, args: expanded(setup, start.args, files) }));
  return [...new Set(listed)].filter((file) => isInside(home, file)).sort();
}
