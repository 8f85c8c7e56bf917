import type { Execution } from '../execute/execution.js';
import type { SequenceRunner } from '../execute/sequence-runner.js';
import { hasTripped } from '../execute/verdict.js';
import { encode } from '../model/codec.js';
import { holdsDouble, usesDoubles } from '../model/double.js';
import type { Sequence } from '../model/sequence.js';
import type { Node } from '../model/value.js';
import type { Random } from '../random.js';
import { Effect } from '../world.js';
import { Boundaries, PATIENCE_MS } from './boundary.js';
import { grown } from './grow.js';

const MOST_ROUNDS = 6;
/** A repair is tried this often for an operation, and then ever more rarely unless it works. */
const SURE_TRIES = 6;

/** Gives a sequence the doubles that it needs. */
export class Doubles {
  private readonly boundaries: Boundaries;
  private readonly failures = new Map<string, number>();

  constructor(
    private readonly runner: SequenceRunner,
    private readonly random: Random,
    /** The globals that the subject's own code uses. */
    globals: readonly string[],
  ) {
    this.boundaries = new Boundaries(runner);
    if (globals.includes('fetch')) runner.world.outside.close({ in: 'global', key: 'fetch' }, globalThis);
  }

  /** `execution`, or if that lacked a double or an answer, a run of its sequence with them. `run` makes each new run. */
  completed(execution: Execution, run: (sequence: Sequence) => Execution): Execution {
    let current = execution;
    let need = this.needOf(current);
    if (!need) return current;
    const key = `${need} ${execution.sequence[execution.at]!.operation.id}`;
    const failures = this.failures.get(key) ?? 0;
    if (failures > SURE_TRIES && !this.random.chance(SURE_TRIES / failures)) return current;
    for (let round = 0; need && round < MOST_ROUNDS; round++) {
      const { sequence } = current;
      const isNew = need === 'boundary' && this.boundaries.find(sequence);
      let next = need !== 'boundary' || isNew ? this.grow(sequence) : sequence;
      // What is missing may lie in another argument, such as the request beside a response.
      if (need === 'members' && next === sequence) next = this.grow(sequence, () => true);
      // Even if nothing has changed, as the probes must hold the coverage of the run that is returned.
      current = run(next);
      need = this.needOf(current);
      if (next === sequence) break;
    }
    this.failures.set(key, need ? failures + 1 : Math.max(0, failures - SURE_TRIES));
    return current;
  }

  /** `sequence` with all that the code asks of its doubles; itself if it has that. `opens` picks the arguments that may gain members. */
  grow(sequence: Sequence, opens: (node: Node) => boolean = holdsDouble): Sequence {
    const next = grown(this.runner, sequence, opens);
    return encode(next) === encode(sequence) ? sequence : next;
  }

  private needOf(execution: Execution) {
    const { effects, ended, sequence, waits, uncaught } = execution;
    const { outside, probes } = this.runner.world;
    if (!outside.isOpen) return undefined;
    if (effects & Effect.unanswered) return 'answer';
    if (effects & Effect.connects) return 'boundary';
    const hasWaited = waits && [...waits.values()].some(({ ticks }) => ticks.some((delay) => delay >= PATIENCE_MS));
    if ((ended === 'unsettled' || hasWaited) && outside.mayConnect) return 'boundary';
    return (uncaught || hasTripped(execution, probes)) && usesDoubles(sequence) ? 'members' : undefined;
  }
}
