import type { Probes } from '../../../engine/world.js';
import { MOST_STEPS } from '../../../sandbox/probes/runtime.js';
import type { Observer, Test } from './declarations.js';
import type { Sighting, Trials } from './protocol.js';
import { callbackOf, drive, repeat, type Work } from './repeat.js';

/** A test may take this many times its even share of the time that is left. */
const LATITUDE = 3;
const { now } = Date;

/**
 * Before each test runs, repeats it with its hooks for each mutant that it reaches. A kill counts only if the test
 * passes with no mutant on both before and after.
 */
export function tryMutants(job: Trials, probes: Probes, runtime: object, log: (sighting: Sighting) => void): Observer {
  const { sample, deadline = Number.POSITIVE_INFINITY } = job;
  const mostTries = sample?.mostTries ?? Number.POSITIVE_INFINITY;
  const settled = new Set(job.spared);
  const tries = new Map<number, number>();
  const patterns = watchPatterns(runtime);
  /** By the test that ran last. */
  let survived = new Set<number>();
  let testsLeft = job.tests;
  let isPreparing = false;
  let isRepeating = false;

  const takeReached = () => {
    const reached = [...probes.infected.subarray(0, probes.infectedCount)];
    probes.reset(MOST_STEPS);
    return reached;
  };
  const logUntried = (reached: readonly number[]) => {
    const untried = reached.filter((mutant) => !survived.has(mutant));
    if (untried.length > 0) log({ untried });
  };
  const save = () => void (isRepeating || logUntried(takeReached()));
  const prepare = () => {
    if (!isPreparing) save();
    isPreparing = true;
  };

  function* passes(steps: Test['before'], mutant = -1, allowance = MOST_STEPS): Work<boolean> {
    probes.reset(allowance);
    probes.mutant = mutant;
    let passed = true;
    for (const step of steps) passed = (yield* repeat(step)) && passed;
    probes.mutant = -1;
    return passed && !probes.exhausted;
  }

  /** The runner has run the hooks that come before, and must find things as they left them. */
  function* trial(test: Test, until: number): Work<void> {
    const reached = takeReached();
    const round = [...test.before, test, ...test.after];
    const killed: number[] = [];
    let isSound = yield* passes([test, ...test.after]);
    const atFirst = takeReached();
    reached.push(...atFirst);
    patterns.compiled.clear();
    isSound &&= yield* passes(round);
    const allowance = 100_000 + 20 * probes.steps;
    const again = new Set(takeReached());
    // What the first run has cached can hide a mutant. A sample may err that way; a score may not.
    const mayHide = !sample && atFirst.some((mutant) => !again.has(mutant));
    const queue = [...again].filter((mutant) => patterns.canSwitch(mutant) && (tries.get(mutant) ?? 0) < mostTries);
    for (const mutant of queue.sort((a, b) => (tries.get(a) ?? 0) - (tries.get(b) ?? 0))) {
      if (!isSound || now() > until) break;
      if (settled.has(mutant)) continue;
      tries.set(mutant, (tries.get(mutant) ?? 0) + 1);
      if (yield* passes(round, mutant, allowance)) survived.add(mutant);
      else if (yield* passes(round)) killed.push(mutant);
      else isSound = false;
    }
    if (mayHide) survived.clear();
    yield* passes(test.before);
    probes.reset(MOST_STEPS);
    for (const mutant of killed) settled.add(mutant);
    log({ killed, survived: [...survived] });
    logUntried(reached);
  }

  function* run(test: Test): Work<unknown> {
    prepare();
    [isPreparing, survived] = [false, new Set()];
    const left = deadline - now();
    const share = Math.min(1, LATITUDE / Math.max(1, testsLeft--));
    // A snapshot is taken anew at each repetition.
    if (left > 0 && !/snapshot/i.test(String(test.body))) {
      isRepeating = true;
      yield* trial(test, now() + share * left);
      isRepeating = false;
    }
    log({ title: test.title });
    const result = test.body.apply(test.self, [...test.args]);
    if (test.body.length === 0 && result === undefined) {
      save();
      survived = new Set();
    }
    return result;
  }

  return {
    save,
    prepare,
    run(test) {
      const result = drive(run(test));
      const callback = test.args[callbackOf(test)] as ((error: unknown) => void) | undefined;
      // A runner takes a callback or a promise, not both.
      return callback && result instanceof Promise ? void result.catch(callback) : result;
    },
    get isRepeating() {
      return isRepeating;
    },
  };
}

/** The mutants of a regular expression can be switched on only where it is compiled again. */
function watchPatterns(runtime: object) {
  const firsts = new Map<number, number>();
  const compiled = new Set<number>();
  const pattern = Reflect.get(runtime, 'pattern');
  Reflect.set(runtime, 'pattern', (first: number, original: unknown, edits: string, escapes: boolean) => {
    if (!firsts.has(first)) for (const index of JSON.parse(edits).keys()) firsts.set(first + index, first);
    compiled.add(first);
    return pattern.call(runtime, first, original, edits, escapes);
  });
  return { compiled, canSwitch: (mutant: number) => !firsts.has(mutant) || compiled.has(firsts.get(mutant)!) };
}
