import type { MinimisedTest } from '../../engine/minimise/test-builder.js';
import { encode } from '../../engine/model/codec.js';
import type { TestCase } from '../../engine/model/test-case.js';
import { commandOf } from '../suite/command.js';
import { writeSuite } from '../suite/write.js';
import type { Built } from './4-build-tests.js';
import type { Confirmed } from './5-confirm.js';
import { measure, type Suite, type SuiteInput } from './suite.js';

/** Writes the confirmed tests, and measures the suite as it then is. */
export async function writeTests(
  { prepared: { project }, workers, corpus, schedule, settings, stored }: SuiteInput,
  { minimised, fresh, killedBefore }: Built,
  { kept: confirmed, replace }: Confirmed,
): Promise<Suite> {
  const add = confirmed.filter((test) => test !== undefined);
  const written = await writeSuite(project, stored, {
    add,
    replace,
    command: commandOf(settings, project),
  });
  for (const { file, title } of written.unprotected)
    schedule.note(
      `"${title}" in ${file} runs with your real environment, as fossick cannot guard it. Declare it with the \`it\` of a file that fossick wrote.`,
    );

  const tests = written.files.flatMap((file) => file.tests.map(({ test }) => test));
  const covered = await measure(workers, tests);
  const killedByLoading = [...corpus.kills.values()]
    .filter(({ sequence }) => sequence.length === 0)
    .map(({ mutant }) => mutant);
  return {
    written,
    dropped: fresh.filter((_, index) => !confirmed[index]),
    covered: new Map(tests.map((test, i) => [test, covered[i] ?? []])),
    killed: new Set(
      tests.length === 0
        ? []
        : [...killedByLoading, ...killedBefore, ...minimised.flatMap((one, i) => killsLeft(one, confirmed[i]))],
    ),
  };
}

/** The mutants that a test still kills once its unstable assertions are gone. */
function killsLeft({ test, kills }: MinimisedTest, confirmed: TestCase | undefined): number[] {
  if (!confirmed) return [];
  const kept = new Set(confirmed.assertions.map(encode));
  return kills
    .filter(({ by }) => by.length === 0 || by.some((index) => kept.has(encode(test.assertions[index]))))
    .map(({ mutant }) => mutant);
}
