import { usesDoubles } from '../model/double.js';
import { traitsOf, VALUE } from '../model/operation.js';
import { focusOf } from '../model/reindex.js';
import { type Assertion, isTooWeak, type Observation } from '../model/test-case.js';
import { isNode } from '../model/value.js';
import { essentialsAmong } from '../observe/answers.js';
import { isDoubleAt } from '../observe/asked.js';
import { type ExaminedRun, type Examiner, STATEMENTS } from '../observe/examiner.js';

const MOST_ESSENTIALS = 6;

/**
 * The indexes of the assertions that a test keeps: the first on its result, the first on what the call changed, and a
 * greedy cover of the mutants. `exposures` holds, for each mutant, the assertions that fail under it.
 */
export function chooseAssertions(
  examiner: Examiner,
  examined: ExaminedRun,
  exposures: readonly (readonly number[])[],
): number[] {
  const { assertions, throws, sequence } = examined;
  const chosen = new Set<number>(essentialsAmong(sequence, assertions));
  const isAnswered = chosen.size > 0 && traitsOf(sequence[focusOf(sequence)]!.operation).does === 'drive';
  // What a test asks of the outside is its behaviour, whether or not a mutant shows that.
  for (const [index, { observation }] of assertions.entries())
    if (isDoubleAt(sequence, observation.root)) chosen.add(index);
  if (!throws && !isAnswered) {
    const focus = focusOf(sequence);
    const onResult = mostTelling(
      assertions,
      assertions.flatMap(({ observation }, index) => (observation.root >= focus ? index : [])),
    );
    const onState = assertions.findIndex(({ observation }) => observation.root < focus);
    const changed = mostTelling(assertions, changedByFocus(examiner, examined));
    const isVoid = onResult < 0 || (saysNothing(assertions[onResult]!) && !examiner.givesResults(sequence[focus]!));
    if (!isVoid) chosen.add(onResult);
    if (changed >= 0) chosen.add(changed);
    // A call that gives nothing and changes nothing is shown to change nothing.
    else if (isVoid && !usesDoubles(sequence)) chosen.add(onState < 0 ? onResult : onState);
    else if (assertions[onResult]?.expected.kind === 'same' && onState >= 0) chosen.add(onState);
  }

  // A size is kept apart from the contents that it counts, and can go wrong by itself.
  if (!throws && examiner.changesReceiver(sequence[focusOf(sequence)]!)) {
    const size = assertions.findIndex(({ observation }) =>
      isSizeOf(observation, sequence[focusOf(sequence)]!.receiver),
    );
    if (size >= 0) chosen.add(size);
  }

  const roots = new Set([...chosen].map((index) => assertions[index]?.observation.root));
  const essential = assertions.flatMap((one, index) =>
    examined.essentials.has(one) && roots.has(one.observation.root) ? index : [],
  );
  for (const index of essential.slice(0, MOST_ESSENTIALS)) chosen.add(index);

  let open = exposures.filter((failing) => failing[0] !== STATEMENTS && !failing.some((index) => chosen.has(index)));
  while (open.length > 0) {
    const counts = assertions.map((_, index) => open.filter((failing) => failing.includes(index)).length);
    const best = counts.indexOf(Math.max(...counts));
    chosen.add(best);
    open = open.filter((failing) => !failing.includes(best));
  }
  return [...chosen].sort((a, b) => a - b);
}

/** The first of `indexes`, unless that is a mere count or flag and a later one shows the contents. -1 of none. */
function mostTelling(assertions: readonly Assertion[], indexes: readonly number[]): number {
  const showsContents = (index: number) => {
    const { observation, expected } = assertions[index]!;
    if (observation.path.length === 0 || expected.kind !== 'equal')
      return observation.path.length === 0 && !/^(instance|distinct|typeof)$/.test(expected.kind);
    return observation.path.length === 1 && (typeof expected.value === 'string' || isNode(expected.value));
  };
  return (
    indexes.find(showsContents) ??
    indexes.find((index) => !isTooWeak({ assertions: [assertions[index]!] })) ??
    indexes[0] ??
    -1
  );
}

function isSizeOf({ root, path: [step, ...rest] }: Observation, holder: number | undefined): boolean {
  return (
    root === holder && rest.length === 0 && step?.kind === 'field' && (step.key === 'size' || step.key === 'length')
  );
}

function saysNothing({ observation, expected }: Assertion): boolean {
  return observation.path.length === 0 && expected.kind === 'equal' && expected.value === undefined;
}

/** The assertions on earlier objects that fail when the call under test is left out. */
function changedByFocus(examiner: Examiner, examined: ExaminedRun): number[] {
  const focus = focusOf(examined.sequence);
  const onEarlier = examined.assertions.flatMap(({ observation }, index) => (observation.root < focus ? [index] : []));
  if (onEarlier.length === 0) return [];
  const sequence = examined.sequence.map((statement, index) =>
    index < focus ? statement : { operation: VALUE, args: [undefined] },
  );
  const assertions = onEarlier.map((index) => examined.assertions[index]!);
  const failing = examiner.failures({ sequence, assertions }, examined.allowance, true);
  return failing[0] === STATEMENTS ? [] : failing.map((index) => onEarlier[index]!);
}
