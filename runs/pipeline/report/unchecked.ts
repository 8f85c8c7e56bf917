import { groupBy } from '../../../engine/group-by.js';
import type { Survey } from '../../../engine/worker/tasks.js';
import { staleBuildOf } from '../../changes/stale-build.js';
import type { Gate, Unchecked } from '../../report/report.js';
import type { Corpus } from '../../search/corpus.js';
import type { Started } from '../../search/started.js';
import type { Suite } from '../suite.js';

const ALL: readonly Gate[] = ['findings', 'changes', 'coverage'];

/** What the run could not look at, each with the gates that would pass for that reason alone. */
export function uncheckedOf(
  { prepared, opened }: Started,
  { status, gaps, written }: Suite,
  corpus: Corpus,
  survey: Survey | undefined,
  unmeasured: readonly string[],
): Unchecked[] {
  const stale = staleBuildOf(prepared);
  const unloaded = opened.failures.map(({ module, cause }): Unchecked => {
    const reason = `${module} does not load. Correct that, or leave it out with --omit.`;
    return { gates: cause === 'syntax' ? ALL : ['findings'], reason };
  });
  const unparsed = unmeasured.filter(
    (file) => !opened.failures.some(({ chain, module }) => [module, ...chain].includes(file)),
  );
  const operations = survey?.operations ?? [];
  // A survey that no search has been through says nothing of the workers elsewhere.
  const isTelling = corpus.counts.sequences === 0 || operations.some(({ calls }) => calls > 0);
  const unreached = [...groupBy(isTelling ? operations : [], ({ file }) => file)].filter(([, own]) =>
    own.every(({ id, calls, obstacle }) => calls === 0 && !obstacle && !corpus.uses.has(id)),
  );
  const because = (gates: readonly Gate[], reason: string): Unchecked => ({ gates, reason });
  return [
    ...(stale ? [because(ALL, stale)] : []),
    ...unloaded,
    ...unparsed.map((file) =>
      because(['coverage'], `${file} does not parse. Correct that, or leave it out with --omit.`),
    ),
    ...unreached.map(([file]) =>
      because(['findings'], `The budget ended before ${file} had a turn. Give a larger one.`),
    ),
    ...(status.running.length === 0 && (!gaps || written.files.length > 0)
      ? [because(['changes', 'coverage'], 'No test of the suite runs.')]
      : []),
  ];
}
