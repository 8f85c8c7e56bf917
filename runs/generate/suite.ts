import { Achieved } from '../../engine/minimise/achieved.js';
import type { Polished } from '../../engine/minimise/polisher.js';
import type { Difference } from '../../engine/minimise/recheck.js';
import { encode } from '../../engine/model/codec.js';
import type { TestCase } from '../../engine/model/test-case.js';
import type { Settings } from '../config/settings.js';
import type { Corpus } from '../pipeline/corpus.js';
import type { Crew } from '../pipeline/crew.js';
import { polishTests } from '../pipeline/polish-phase.js';
import type { Prepared } from '../pipeline/prepare.js';
import { gradeTests } from '../pipeline/recheck-phase.js';
import type { Schedule } from '../pipeline/schedule.js';
import { confirmTests } from '../suite/confirm/confirm.js';
import type { StoredSuite } from '../suite/read.js';
import { type WrittenSuite, writeSuite } from '../suite/write.js';
import { commandOf } from './command.js';

/** The share of the working time by which mending type errors may overrun. With large types, most tests need a cast. */
const MENDING_GRACE = 0.25;
const TASK_LIMIT_MS = 10_000;
/** Several times what it usually takes. The two runs go in opposite orders, so cutting them short would lose most tests. */
const CONFIRMING = { ms: 4000, msPerTest: 15 };

export interface SuiteInput {
  readonly prepared: Prepared;
  readonly crew: Crew;
  readonly corpus: Corpus;
  readonly schedule: Schedule;
  readonly settings: Settings;
  readonly stored: StoredSuite;
  /** The stored tests that no longer pass. */
  readonly differences: ReadonlyMap<TestCase, Difference>;
  /** The stored tests that hold a secret, and have to go. */
  readonly revealing?: StoredSuite['tests'];
}

export interface Suite {
  readonly written: WrittenSuite;
  /** The targets that each written test covers. */
  readonly covered: ReadonlyMap<TestCase, readonly number[]>;
  readonly killed: ReadonlySet<number>;
  /** The tests that were made, but not confirmed. */
  readonly dropped: readonly TestCase[];
}

/** Keeps the stored tests, adds what gains something beyond them, and writes what repeats. */
export async function buildSuite(input: SuiteInput): Promise<Suite> {
  const { prepared, crew, corpus, schedule, settings, stored, differences } = input;
  const { project, subject } = prepared;
  const measure = async (tests: readonly TestCase[]) =>
    (tests.length > 0 && (await crew.ask('measure', { tests }, TASK_LIMIT_MS))) || [];

  // A test that fails now still holds its place, so that the old and the new behaviour are not both written.
  const standing = stored.tests.flatMap(({ test }) =>
    differences.has(test) ? (differences.get(test)!.successor ?? []) : test,
  );
  const killedBefore = await gradeTests(crew, standing, [...corpus.kills.values()], schedule);
  const achieved = new Achieved();
  for (const mutant of killedBefore) achieved.mutants.add(mutant);
  const placeholders = [...standing, ...stored.deleted];
  for (const [i, covered] of (await measure(placeholders)).entries()) achieved.add(placeholders[i]!, covered, []);

  const polished = await polishTests(crew, corpus, schedule, achieved);
  const fresh = await isolated(crew, polished, standing);
  schedule.report('writing', corpus);
  const outdated = settings.update ? [...differences] : [];
  const successors = outdated.flatMap(([, { successor }]) => successor ?? []);
  const limitMs = CONFIRMING.ms + CONFIRMING.msPerTest * (fresh.length + successors.length);
  const confirmed = await confirmTests(project, subject, [...fresh, ...successors], {
    limitMs,
    mendUntil: schedule.end + MENDING_GRACE * schedule.workMs,
  });
  const replace = new Map(
    outdated.map(([test, { successor }]) => [
      test,
      successor && confirmed[fresh.length + successors.indexOf(successor)],
    ]),
  );
  for (const { test } of input.revealing ?? []) replace.set(test, undefined);
  const add = confirmed.slice(0, fresh.length).filter((test) => test !== undefined);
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
  const covered = await measure(tests);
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
        : [...killedByLoading, ...killedBefore, ...polished.flatMap((one, i) => killsLeft(one, confirmed[i]))],
    ),
  };
}

/** The new tests, each marked with what keeps it from disturbing the others. One that cannot be judged is kept apart. */
async function isolated(crew: Crew, polished: readonly Polished[], standing: readonly TestCase[]): Promise<TestCase[]> {
  const tests = polished.map(({ test }) => test);
  const dirty = polished.flatMap(({ dirties }, index) => (dirties ? [index] : []));
  if (dirty.length === 0) return tests;
  const isolations = await crew.ask('isolate', { tests: [...tests, ...standing], dirty }, TASK_LIMIT_MS);
  return tests.map((test, index) => {
    const isolation = isolations ? isolations[index] : dirty.includes(index) ? 'fresh' : undefined;
    return isolation ? { ...test, isolation } : test;
  });
}

/** The mutants that a test still kills once its unstable assertions are gone. */
function killsLeft({ test, kills }: Polished, confirmed: TestCase | undefined): number[] {
  if (!confirmed) return [];
  const kept = new Set(confirmed.assertions.map(encode));
  return kills
    .filter(({ by }) => by.length === 0 || by.some((index) => kept.has(encode(test.assertions[index]))))
    .map(({ mutant }) => mutant);
}
