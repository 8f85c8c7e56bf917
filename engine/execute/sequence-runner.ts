import type { Sequence } from '../model/sequence.js';
import { Effect, type Instance, type World } from '../world.js';
import type { Execution } from './execution.js';
import { execute, type RunOptions } from './executor.js';
import { Hazards } from './hazards.js';

export const LONG_ALLOWANCE = 300_000;
/** What making and judging a sequence costs, in steps. A step is a call or a turn of a loop in the subject. */
export const OVERHEAD = 40;
const CHARACTERS_PER_STEP = 25;
const LOAD_ALLOWANCE = 50_000_000;
/** No probe sees the work of a dependency, such as hashing a password. Uncounted, it would make a batch look like a hang. */
const SLOW = { ms: 8, stepsPerMs: 500 };
/** Full looks at module state may take this share of the effort, beyond a start in steps. */
const TIDYING = { share: 0.08, start: 300_000 };

/** Loads the subject, runs sequences on it and counts the work. It learns nothing from them. */
export class SequenceRunner {
  readonly instance: Instance;
  readonly hazards = new Hazards();
  /** What loading the subject covered, and the mutants that it reached. */
  readonly loading: { readonly covered: number[]; readonly infected: number[]; readonly steps: number };
  private tidying = 0;

  constructor(
    readonly world: World,
    private readonly counts: { calls: number; effort: number },
    private readonly isTimed = false,
  ) {
    const { probes } = world;
    probes.reset(LOAD_ALLOWANCE);
    this.instance = world.load();
    this.loading = {
      covered: [...probes.touched.subarray(0, probes.touchedCount)],
      infected: [...probes.infected.subarray(0, probes.infectedCount)],
      steps: probes.steps,
    };
  }

  run(sequence: Sequence, allowance: number, options?: RunOptions, instance = this.instance): Execution {
    const start = this.isTimed ? this.world.realTime() : 0;
    const execution = execute(this.world, instance, sequence, allowance, options);
    const ms = this.isTimed ? this.world.realTime() - start : 0;
    // Evaluating modules, restoring the built-ins and working the virtual disk take time that no probe counts.
    const loading = this.world.evaluated / CHARACTERS_PER_STEP;
    const unseen =
      loading +
      (execution.effects & Effect.pollutes ? 50 * OVERHEAD : 0) +
      (execution.effects & Effect.drives ? 30 * OVERHEAD : 0) +
      (execution.effects & Effect.files ? 20 * OVERHEAD : 0);
    execution.steps += Math.round(execution.effects & Effect.pollutes ? unseen : loading);
    const counted = OVERHEAD + 3 * execution.calls + Math.min(allowance, this.world.probes.steps) + unseen;
    this.counts.effort += ms < SLOW.ms ? counted : Math.max(counted, ms * SLOW.stepsPerMs);
    this.counts.calls += execution.calls;
    return execution;
  }

  /**
   * Puts back the module state that nothing was watching yet, and says whether there was any. In a large package one
   * look takes as long as a hundred sequences, so looks are rationed; the end of a batch always has one.
   */
  tidy(): boolean {
    if (this.tidying > TIDYING.start + TIDYING.share * this.counts.effort) return false;
    this.tidying += this.instance.size;
    return this.instance.restore(true);
  }
}
