import type { Scope } from '../../../engine/catalog/method-pool.js';
import { groupBy } from '../../../engine/group-by.js';
import type { TestCase } from '../../../engine/model/test-case.js';
import type { Survey } from '../../../engine/worker/tasks.js';
import { fileFingerprints } from '../../changes/fingerprints.js';
import { LACKS_MODULE } from '../../changes/passing-faults.js';
import { changedScope } from '../../changes/since-ref.js';
import type { Corpus } from '../../search/corpus.js';
import { surveyOf } from '../../search/scope.js';
import type { Started } from '../../search/started.js';
import { canonical } from '../../stored/canonical.js';
import { hash } from '../../suite/source/syntax.js';
import type { TakenTurn } from '../../suite/write/plan.js';
import type { Review } from './review.js';
import { isEnough, type Request, turnOf } from './turns.js';

const SPARED = 'an earlier run left it without a test, and its code has not changed';

/** What is left for a run to do, after all that earlier ones did. */
export interface Agenda {
  /** What to search, unless it is everything. */
  readonly scope: Scope | undefined;
  /** There is nothing to search. */
  readonly isIdle: boolean;
  /** `--changed` has left no function under test. */
  readonly isEmpty: boolean;
  /** Whether a test is of something that is searched. */
  searches(test: TestCase): boolean;
  /** The survey of the search, with the operations that were spared it. */
  completed(survey: Survey | undefined): Survey;
  /** Whether a new test is of something that may get one. */
  wants(test: TestCase): boolean;
  /** The turns that the search has given, by what it says of its operations. */
  turnsOf(survey: Survey | undefined, corpus: Corpus, tested: ReadonlySet<string>): TakenTurn[];
  /** For the report, given those turns. */
  searchedAfter(taken: readonly TakenTurn[]): string[];
}

interface Wishes extends Pick<Request, 'settings' | 'own'> {
  /** As the last report has it. Any other module is searched for findings, even if it is to get no new tests. */
  readonly searched: readonly string[];
}

export async function agendaOf(started: Started, review: Review, { settings, own, searched }: Wishes): Promise<Agenda> {
  const { prepared } = started;
  const { subject } = prepared;
  const { files, turns } = review.stored;
  const operations = await surveyOf(started);
  const changed = settings.changed === undefined ? undefined : changedScope(started, settings.changed, operations);
  const request: Request = { subject, settings, own, operations, functions: changed?.functions };
  const tests = groupBy(
    files.flatMap(({ record }) => record.tests),
    ({ test }) => test.file,
  );
  const losing = new Set(
    [...review.outdated, ...review.revealing.flatMap(({ test, edited }) => (edited ? [] : test))].map(
      ({ file }) => file,
    ),
  );
  const enough = turns.filter(
    (turn) =>
      !losing.has(turn.module) && (tests.get(turn.module)?.length ?? 0) >= turn.tests && isEnough(turn, request),
  );
  const owners = new Set([
    ...operations.map(({ file }) => file),
    ...turns.map(({ module }) => module),
    ...tests.keys(),
  ]);
  const filesOf = (some: readonly TakenTurn[]): Set<string> => {
    const inner = new Set(some.flatMap(({ code }) => code.slice(1)));
    const helpers = [...fileFingerprints(subject)].filter(([file, code]) => inner.has(code) && !owners.has(file));
    return new Set([...some.map(({ module }) => module), ...helpers.map(([file]) => file)]);
  };
  const markOf = ({ code, part }: TakenTurn) => hash(canonical([code, part, Object.keys(settings.accept)]));
  const done = filesOf(enough);
  const passedOver = filesOf(enough.filter((turn) => searched.includes(markOf(turn))));

  const whole = changed ?? { files: subject.files.map(({ path }) => path), functions: [] };
  const scope = {
    files: whole.files.filter((file) => !passedOver.has(file)),
    functions: whole.functions.filter((id) => !passedOver.has(subject.targets[id]!.file)),
  };
  const inScope = new Set([...scope.files, ...scope.functions.map((id) => subject.targets[id]!.file)]);
  const isNarrow = changed !== undefined || passedOver.size > 0;
  const unloaded = new Set(started.opened.failures.flatMap(({ module, chain }) => [module, ...chain]));
  const isDue = (file: string) => inScope.has(file) && owners.has(file) && !unloaded.has(file);
  const searches = ({ file }: TestCase) => !isNarrow || inScope.has(file);
  return {
    scope: isNarrow ? scope : undefined,
    isIdle: isNarrow && !subject.files.some(({ path }) => isDue(path)),
    isEmpty: changed?.files.length === 0 && changed.functions.length === 0,
    searches,
    wants: (test) => searches(test) && !done.has(test.file),
    completed(survey) {
      const tried = survey?.operations.filter(({ file }) => !passedOver.has(file)) ?? [];
      const spared = operations.filter(({ file }) => passedOver.has(file)).map((one) => ({ ...one, obstacle: SPARED }));
      return { yields: {}, ...survey, operations: [...tried, ...spared] };
    },
    turnsOf(survey, corpus, tested) {
      if (!survey) return [];
      const byFile = groupBy(survey.operations, ({ file }) => file);
      const all = new Set([...owners, ...byFile.keys()]);
      const hasHadTurn = (file: string) => isServed(byFile.get(file) ?? [], corpus, tested.has(file), tests.has(file));
      return [...all]
        .filter((file) => inScope.has(file) && !done.has(file) && !unloaded.has(file) && hasHadTurn(file))
        .map((file) => turnOf(file, request, all));
    },
    searchedAfter(taken) {
      const isNarrowed = changed !== undefined || settings.only.length + settings.omit.length > 0;
      const known = enough.filter(
        (turn) => !unloaded.has(turn.module) && (!isNarrowed || searched.includes(markOf(turn))),
      );
      return [...new Set([...known, ...taken].map(markOf))].sort();
    },
  };
}

/** Whether a search did what it could for the operations of one module. */
function isServed(operations: Survey['operations'], corpus: Corpus, gotTests: boolean, hadTests: boolean): boolean {
  if (operations.some(({ obstacle = '' }) => LACKS_MODULE.test(obstacle))) return false;
  if (gotTests || operations.length === 0) return true;
  const wasTried = operations.some(({ id, calls, obstacle }) => calls > 0 || obstacle || corpus.uses.has(id));
  const wantsTest = operations.some(({ id, fn }) => corpus.uses.has(id) && !corpus.known.covered.has(fn));
  return wasTried && (hadTests || !wantsTest);
}
