import path from 'node:path';
import { exportsUsed } from '../../../engine/code/exports.js';
import { encode } from '../../../engine/model/codec.js';
import type { TestCase } from '../../../engine/model/test-case.js';
import { printCheckingForm } from '../../../engine/print/checking.js';
import { isPrintable } from '../../../engine/print/suite/fresh.js';
import { inWrittenOrder } from '../../../engine/print/suite/grouping.js';
import type { Style } from '../../../engine/print/suite/style.js';
import { pageOf } from '../../../sandbox/modules/dom.js';
import type { Subject } from '../../../sandbox/subject.js';
import { printSupportFile } from '../../../sandbox/support-file.js';
import { type HarnessJob, runInHarness } from '../../harness/harness.js';
import type { Project } from '../../project/project.js';
import { RUNNERS } from '../../runners/runners.js';
import { styleOf, worldOf } from '../style.js';
import { causeOf, NOT_PORTABLE, NOT_PRINTABLE } from './causes.js';
import { confirmingRuns } from './circumstances.js';
import { canPinZone, zoneProofForms } from './time-zones.js';
import { keepWellTyped } from './type-check.js';
import { type HarnessResults, whatRepeats } from './what-repeats.js';
import { withoutAssertions } from './without-assertions.js';

export interface ConfirmOptions {
  /** Tests that have not had all their runs by then are dropped. */
  readonly limitMs: number;
  /** As `performance.now()` counts. After it, tests with a type error are dropped rather than fixed, if they are few. */
  readonly fixUntil?: number;
  /** Tests are run a second time only if that leaves time for one more such run before this. */
  readonly repeatUntil?: number;
  /** Hears why nothing is left of a test. The last cause that it hears of one is the one that counts. */
  onDropped?(test: TestCase, cause: string): void;
}

/** For each test, what is left of it that repeats on the untouched subject and can be written; else undefined. */
export async function confirmTests(
  project: Project,
  subject: Subject,
  tests: readonly TestCase[],
  { limitMs, fixUntil = Number.POSITIVE_INFINITY, repeatUntil = Number.POSITIVE_INFINITY, onDropped }: ConfirmOptions,
): Promise<(TestCase | undefined)[]> {
  const deadline = performance.now() + limitMs;
  const style = styleOf(project, tests);
  const portable = tests.map((test) => {
    const left = isPrintable(test, style) ? withoutLocalPaths(test, project.root) : undefined;
    if (!left) onDropped?.(test, isPrintable(test, style) ? NOT_PORTABLE : NOT_PRINTABLE);
    return left;
  });
  const circumstances = confirmingRuns(subject, tests);
  let roundMs = 0;
  const run = async (candidates: readonly TestCase[], isFirst: boolean): Promise<HarnessResults> => {
    const [start, end] = [performance.now(), isFirst ? deadline : Math.min(deadline, repeatUntil)];
    if (!isFirst && start + 2 * roundMs > end) return new Map(candidates.map((test) => [test, [undefined]]));
    const ordered = inWrittenOrder(candidates, project.name);
    const job = jobOf(project, subject, ordered, style, end);
    const runs = await Promise.all(circumstances.map((each) => runInHarness(subject, job, each)));
    roundMs = performance.now() - start;
    return new Map(ordered.map((test, index) => [test, runs.map((verdicts) => verdicts[index])]));
  };
  const canPin = canPinZone(project, subject);
  const repeated = await whatRepeats(
    portable,
    run,
    (test) => zoneProofForms(test, canPin),
    (index, verdicts) => onDropped?.(tests[index]!, causeOf(verdicts, circumstances)),
  );
  if (!style.typescript) return repeated;
  return keepWellTyped(project, repeated, style, fixUntil, (index, error) =>
    onDropped?.(tests[index]!, `TypeScript refuses it: ${error}`),
  );
}

function jobOf(
  project: Project,
  subject: Subject,
  candidates: readonly TestCase[],
  style: Style,
  deadline: number,
): HarnessJob {
  const used = new Set(candidates.flatMap(exportsUsed).map(({ of }) => of.module));
  // Node gives a copy of all that an ES module imports only through a hook, which needs a thread.
  const copiesImports = (test: TestCase) =>
    test.isolation === 'fresh' &&
    exportsUsed(test).some(
      ({ of }) => style.modules.get(of.module)!.format === 'module' && !style.modules.get(of.module)!.alone,
    );
  const linked = needsLinker(project, subject) || candidates.some(copiesImports);
  const modules = [...style.modules].map(
    ([module, entry]) => [module, { ...entry, specifier: path.resolve(project.root, module) }] as const,
  );
  return {
    ...printCheckingForm(
      candidates,
      { modules: new Map(modules), installed: style.installed, packages: style.packages },
      !linked,
    ),
    entries: project.entries.filter(({ module }) => used.has(module)),
    setup: project.setup,
    page: pageOf(project.dom, subject.files),
    support: printSupportFile(worldOf(project)),
    linked,
    strict: style.format === 'module',
    // A module can see who required it, and act on where that lies.
    file: path.join(project.tests.folder, 'confirming.js'),
    deadline,
  };
}

/** Whether the tests' runner compiles the subject, or resolves its imports, in a way that Node does not. */
export function needsLinker(
  { entries, setup, aliases, tests }: Project,
  { files, secrets, replacements }: Subject,
): boolean {
  const paths = [...entries.map(({ module }) => module), ...setup, ...files.map((file) => file.path)];
  // Node's hooks for ES modules need a thread, which the confirming process may not start.
  const importsStandIn = [...secrets.standIns().values()].some(({ specifiers }) => specifiers);
  const replacesPackage = [...replacements.values()].some(({ module }) => !module.startsWith('node:'));
  const { transforms = false } = RUNNERS[tests.framework];
  return (
    paths.some((file) => /\.([cm]?ts|[jt]sx)$/.test(file)) ||
    Object.keys(aliases).length > 0 ||
    entries.some(({ command, format }) => command && format === 'module') ||
    ((transforms || importsStandIn || replacesPackage) &&
      [...entries, ...files].some(({ format }) => format === 'module'))
  );
}

/** Where the package lies is the one thing that both runs share and another clone does not. */
function withoutLocalPaths(test: TestCase, root: string): TestCase | undefined {
  const place = JSON.stringify(root).slice(1, -1);
  const isLocal = (data: unknown): boolean => data !== undefined && encode(data).includes(place);
  if (root === path.dirname(root)) return withoutAssertions(test, []);
  if (isLocal(test.sequence) || isLocal(test.throws)) return undefined;
  return withoutAssertions(
    test,
    test.assertions.flatMap((assertion, index) => (isLocal(assertion) ? index : [])),
  );
}
