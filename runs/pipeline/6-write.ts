import type { MinimisedTest } from '../../engine/minimise/test-builder.js';
import { encode } from '../../engine/model/codec.js';
import type { TestCase } from '../../engine/model/test-case.js';
import { commandOf } from '../suite/command.js';
import { Proof } from '../suite/proof/prove.js';
import { writeSuite } from '../suite/write.js';
import type { Built } from './4-build-tests.js';
import type { Confirmed } from './5-confirm.js';
import { reachOf } from './report/suite-reach.js';
import { statusOf } from './rerun/suite-status.js';
import type { Suite, SuiteInput } from './suite.js';

/** A budget that the user has not set gives way to the project's own tools, up to this. */
const LONGEST_PROOF_MS = 180_000;

/** Writes the confirmed tests, and measures the suite as it then is. */
export async function writeTests(
  input: SuiteInput,
  { minimised, fresh, killedBefore, gaps }: Built,
  { kept, causes, replace }: Confirmed,
): Promise<Suite> {
  const { prepared, workers, corpus, schedule, settings, stored } = input;
  const { project } = prepared;
  const proof = new Proof(project, settings.budget === undefined ? performance.now() + LONGEST_PROOF_MS : schedule.end);
  const plan = {
    add: kept.filter((test) => test !== undefined),
    replace,
    turns: schedule.isInterrupted ? [] : input.turnsOf?.(new Set(fresh.map(({ file }) => file))),
    command: commandOf(settings, project),
  };
  const precedent = input.precedents?.for(project, settings.budget);
  const written = await writeSuite(project, stored, plan, precedent ? undefined : proof.review);
  if (precedent && written.added > 0)
    proof.problems.push(
      `The project's own tools have not seen these tests, as the budget was short. They passed those of ${precedent}.`,
    );
  else if (written.added > 0 && proof.dropped.size === 0 && proof.confirmed !== false) input.precedents?.add(project);
  const confirmed = kept.map(proof.outcomeOf);
  const add = confirmed.filter((test) => test !== undefined);
  for (const { file, title } of written.unprotected)
    schedule.note(
      `"${title}" in ${file} runs with your real environment, as fossick cannot guard it. Declare it with the \`it\` of a file that fossick wrote.`,
    );

  const status = await statusOf(project, written.surveyed, input, settings);
  const reach = await reachOf(workers, status.running, corpus.coveredByLoading);
  // What the search knows of kills holds only if every test that it counted on is there, and passes.
  const isWhole =
    status.passing.length === written.files.flatMap(({ tests }) => tests).length && written.added === add.length;
  const loaded = new Set(reach.loaded.map((id) => prepared.subject.targets[id]!.file));
  const killedByLoading = [...corpus.kills.values()]
    .filter(({ sequence, mutant }) => sequence.length === 0 && loaded.has(prepared.subject.mutants()[mutant]!.file))
    .map(({ mutant }) => mutant);
  return {
    written,
    status,
    turns: plan.turns ?? [],
    gaps,
    ...reach,
    proof: { confirmed: proof.confirmed, problems: proof.problems },
    dropped: new Map(
      fresh.flatMap((test, at) => (confirmed[at] ? [] : [[test, proof.dropped.get(kept[at]!) ?? causes.get(test)!]])),
    ),
    killed: new Set(
      isWhole
        ? [...killedByLoading, ...killedBefore, ...minimised.flatMap((one, i) => killsLeft(one, confirmed[i]))]
        : [],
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
