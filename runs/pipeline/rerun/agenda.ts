import type { Scope } from '../../../engine/catalog/method-pool.js';
import { groupBy } from '../../../engine/group-by.js';
import type { TestCase } from '../../../engine/model/test-case.js';
import type { Survey } from '../../../engine/worker/tasks.js';
import { fileFingerprints } from '../../changes/fingerprints.js';
import { changedScope } from '../../changes/since-ref.js';
import type { Settings } from '../../config/settings.js';
import type { Corpus } from '../../search/corpus.js';
import { surveyOf } from '../../search/scope.js';
import type { Started } from '../../search/started.js';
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
  /** Whether a test is of something that is searched. */
  searches(test: TestCase): boolean;
  /** The survey of the search, with the operations that were spared it. */
  completed(survey: Survey | undefined): Survey;
  /** Whether a new test is of something that may get one. */
  wants(test: TestCase): boolean;
  /** The turns that the search has given, by what it says of its operations. */
  turnsOf(survey: Survey | undefined, corpus: Corpus, tested: ReadonlySet<string>): TakenTurn[];
}

/** With `seeksBugs`, the modules that have had their turn are searched again, though they get no new tests. */
export async function agendaOf(
  started: Started,
  review: Review,
  settings: Settings,
  seeksBugs: boolean,
): Promise<Agenda> {
  const { prepared } = started;
  const { subject } = prepared;
  const { files, turns } = review.stored;
  const operations = await surveyOf(started);
  const changed = settings.changed === undefined ? undefined : changedScope(prepared, settings.changed, operations);
  const request: Request = { subject, settings, operations, functions: changed?.functions };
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
  const inner = new Set(enough.flatMap(({ code }) => code.slice(1)));
  const helpers = [...fileFingerprints(subject)].flatMap(([file, code]) =>
    inner.has(code) && !owners.has(file) ? file : [],
  );
  const done = new Set([...enough.map(({ module }) => module), ...helpers]);

  const passedOver = seeksBugs ? new Set<string>() : done;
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
    searches,
    wants: (test) => searches(test) && !done.has(test.file),
    completed(survey) {
      const searched = survey?.operations.filter(({ file }) => !passedOver.has(file)) ?? [];
      const spared = operations.filter(({ file }) => passedOver.has(file)).map((one) => ({ ...one, obstacle: SPARED }));
      return { yields: {}, ...survey, operations: [...searched, ...spared] };
    },
    turnsOf(survey, corpus, tested) {
      if (!survey) return [];
      const byFile = groupBy(survey.operations, ({ file }) => file);
      const all = new Set([...owners, ...byFile.keys()]);
      // A module with no test has had its turn if it was called, and no call could have been one.
      const wasInVain = (file: string) =>
        byFile.get(file)?.some(({ calls, obstacle }) => calls > 0 || obstacle) !== false &&
        !byFile.get(file)?.some(({ id }) => corpus.uses.has(id));
      return [...all]
        .filter((file) => inScope.has(file) && !done.has(file) && !unloaded.has(file))
        .filter(
          (file) =>
            wasInVain(file) ||
            tested.has(file) ||
            (tests.has(file) && byFile.get(file)!.some(({ calls }) => calls > 0)),
        )
        .map((file) => turnOf(file, request, all));
    },
  };
}
