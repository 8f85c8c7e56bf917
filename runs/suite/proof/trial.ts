import { rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import pLimit from 'p-limit';
import { printCustomFile } from '../../../engine/print/file.js';
import { needsCompiler } from '../../project/entries/entry.js';
import type { Project } from '../../project/project.js';
import type { Container } from '../../runners/container.js';
import { complaintIn, type FileResult, WHOLE_FILE } from '../../runners/file-result.js';
import { runFiles } from '../../runners/run-file.js';
import { RUNNERS } from '../../runners/runners.js';
import { styleOf } from '../style.js';

/** Many times what the harness allows. A test that waits for a real timer should not cost the runner's own 5 s. */
const TEST_LIMIT_MS = 2500;
const UNREADABLE = /^SyntaxError|Unknown file extension|require\(\) of ES Module/;

export const subjectNeedsCompiler = ({ root, entries, tests }: Project): boolean =>
  !tests.specifiers && entries.some(({ module }) => needsCompiler(path.join(root, module)));

/** Why a file failed as a whole, if it did. */
export function breakageOf({ broken, tests, output, refused }: FileResult): string | undefined {
  const cause =
    broken ?? (tests.size === 0 ? 'it ran no test' : tests.get(WHOLE_FILE) === false ? complaintIn(output) : undefined);
  return cause && refused[0] && !cause.includes(refused[0].what)
    ? `${cause} (it was refused: ${refused[0].what})`
    : cause;
}

/** Runs files of the copy with the project's runner. Where they fail together as a whole, each is run alone. */
export async function runWritten(
  project: Project,
  container: Container,
  files: readonly string[],
  deadline: number,
): Promise<FileResult[]> {
  const { framework, home, configuration } = project.runner;
  const run = (some: readonly string[]) =>
    runFiles(
      container,
      some.map((file) => ({ path: file, runner: framework, home })),
      {
        limitMs: Math.max(1, deadline - performance.now()),
        testLimitMs: TEST_LIMIT_MS,
        needsCompiler: subjectNeedsCompiler(project),
        configuration: configuration.options && configuration,
      },
    );
  if (RUNNERS[framework].runsSeveral) {
    const results = await run(files);
    const isShared = results.every((one) => !one.timedOut && breakageOf(one) && one.output === results[0]!.output);
    if (files.length === 1 || !isShared) return results;
  }
  const limit = pLimit(availableParallelism());
  return (await Promise.all(files.map((file) => limit(() => run([file]))))).flat();
}

/** Why the runner cannot pass even a test that uses nothing of the project. Undefined if it can. */
export async function whyNotRunnable(project: Project, container: Container, deadline: number) {
  const file = path.join(project.tests.folder, `fossick-control${project.tests.suffix}`);
  const text = printCustomFile(
    {
      comments: [],
      group: 'the runner',
      title: 'runs',
      calls: { sequence: [] },
      check: ({ around }, dialect) => ({ lines: [dialect.same(around.scope, '1', '1')] }),
    },
    styleOf(project, []),
  );
  container.copy.write(file, RUNNERS[project.tests.framework].adapt?.(text, project.home) ?? text);
  const [result] = await runWritten(project, container, [file], deadline);
  rmSync(container.copy.of(file));
  const obstacle = breakageOf(result!) ?? result!.failures[0]?.message;
  // A runner that cannot read our kind of file works, and would fail on them in `npm test` too.
  return obstacle && UNREADABLE.test(obstacle) ? undefined : obstacle;
}
