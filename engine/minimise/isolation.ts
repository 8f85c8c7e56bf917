import type { Execution } from '../execute/execution.js';
import { exportAt, type Holder } from '../execute/exports.js';
import { LONG_ALLOWANCE } from '../execute/sequence-runner.js';
import { propertyKey } from '../model/operation.js';
import type { TestCase } from '../model/test-case.js';
import type { Examiner } from '../observe/examiner.js';
import type { Search } from '../search/search.js';

const ORDERS = 4;
const MANY_TESTS = 300;
const MOST_VICTIMS = 6;
const GROUP = 8;
const OUTNUMBERED = 4;

/**
 * Says how each test must be kept from the others. Of those that change module state (`dirty`), one that does so
 * only in passing, as with a cache, needs nothing as long as no test can tell.
 */
export function isolationsOf(
  search: Search,
  examiner: Examiner,
  tests: readonly TestCase[],
  dirty: readonly number[],
): TestCase['isolation'][] {
  const { random, runner } = search;
  const { instance } = runner;
  const isolations = tests.map(({ isolation }) => isolation);
  const fails = (index: number) => examiner.failures(tests[index]!, LONG_ALLOWANCE, false, instance, true).length > 0;
  const isolate = (index: number) => {
    isolations[index] = isUndoneByAssigning(search, tests[index]!) ? 'restore' : 'fresh';
  };
  for (const index of dirty) if (isMeantToChangeState(search, tests[index]!)) isolate(index);

  const orders = tests.length > MANY_TESTS ? ORDERS / 2 : ORDERS;
  for (let order = 0, rounds = 0; order < orders; rounds++) {
    const suspects = dirty.filter((index) => !isolations[index]);
    if (suspects.length === 0) break;
    const shared = tests.flatMap((_, index) => (isolations[index] ? [] : [index]));
    instance.restore(true);
    const victims = [...new Set([...random.shuffled(suspects), ...random.shuffled(shared)].filter(fails))];
    if (victims.length === 0) {
      order++;
      continue;
    }
    // Victims that leave a trace could disturb one another, so they are watched one at a time.
    const clean = victims.filter((index) => !dirty.includes(index));
    const watched = clean.length > 0 ? clean.slice(0, MOST_VICTIMS) : victims.slice(0, 1);
    const disturb = (group: readonly number[]) => {
      instance.restore(false);
      for (const index of group) fails(index);
      return watched.some(fails);
    };
    instance.restore(true);
    const culprits = rounds < 2 * ORDERS ? culpritsAmong(suspects, disturb) : [];
    // Where many tests leave a trace that few can see, it is those few that get their own copy.
    if (culprits.length > OUTNUMBERED * victims.length) for (const index of victims) isolations[index] = 'fresh';
    else for (const index of culprits.length > 0 ? culprits : suspects) isolate(index);
  }
  instance.restore(true);
  return isolations;
}

/** Tries them in groups, as most are harmless; and one by one if that finds none, as one can undo what another did. */
function culpritsAmong(suspects: readonly number[], disturb: (group: readonly number[]) => boolean): number[] {
  const among = (group: readonly number[]) => group.filter((suspect) => disturb([suspect]));
  const groups = Array.from({ length: Math.ceil(suspects.length / GROUP) }, (_, i) =>
    suspects.slice(i * GROUP, (i + 1) * GROUP),
  );
  const culprits = groups.filter(disturb).flatMap(among);
  return culprits.length > 0 ? culprits : among(suspects);
}

/** Whether it sets something on an export, or changes state with a call that gives nothing else back. */
function isMeantToChangeState({ catalog }: Search, { sequence, steps }: TestCase): boolean {
  return sequence.some(({ operation, receiver }, index) => {
    if (operation.kind === 'assign') return true;
    // A framework notes each request in its own objects.
    if (operation.kind === 'route') return false;
    const method = catalog.pool.get(operation.id);
    if (receiver !== undefined) return sequence[receiver]!.operation.kind === 'read' && method?.pure === false;
    return method?.facts?.effects.writesModule === true && ['undefined', 'function'].includes(steps[index]!.type);
  });
}

function isUndoneByAssigning(search: Search, { sequence }: TestCase): boolean {
  if (!sequence.some(({ operation }) => operation.kind === 'assign')) return false;
  const { instance } = search.runner;
  instance.restore(true);
  const settings = sequence.flatMap(({ operation }) => {
    if (operation.kind !== 'assign') return [];
    const { of } = operation;
    return [
      {
        holder: exportAt(instance, of, of.path.length - 1) as Holder,
        key: propertyKey(of.path.at(-1)!),
        value: exportAt(instance, of),
      },
    ];
  });

  const putBack = (_: Execution) => {
    for (const { holder, key, value } of settings) Reflect.set(holder, key, value);
  };
  search.runner.run(sequence, LONG_ALLOWANCE, { inspect: putBack, keepState: true });
  return !instance.restore(true);
}
