import type { Execution } from '../execute/execution.js';
import type { SequenceRunner } from '../execute/sequence-runner.js';
import { hasTripped } from '../execute/verdict.js';
import { encode } from '../model/codec.js';
import { holdsDouble, usesDoubles } from '../model/double.js';
import type { Sequence } from '../model/sequence.js';
import type { Node, Value } from '../model/value.js';
import type { Random } from '../random.js';
import { OBJECT_ID } from '../slots/natural-values.js';
import { Effect } from '../world.js';
import { Boundaries, PATIENCE_MS } from './boundary.js';
import { grown } from './grow.js';

const MOST_ROUNDS = 6;
const MOST_REMEMBERED = 2000;
/** A repair is tried this often for an operation, and then ever more rarely unless it works. */
const SURE_TRIES = 6;

type Need = 'answer' | 'boundary' | 'client' | 'members';

/** Gives a sequence the doubles that it needs. */
export class Doubles {
  private readonly boundaries: Boundaries;
  /** What the id of a record is like. */
  private readonly id: Value;
  private readonly tried = new Set<string>();
  private readonly failures = new Map<string, number>();

  constructor(
    private readonly runner: SequenceRunner,
    private readonly random: Random,
    /** The globals and packages that the subject's own code uses. */
    globals: readonly string[],
  ) {
    this.boundaries = new Boundaries(runner);
    this.id = globals.some((name) => /^dependency:.*mongo/.test(name)) ? OBJECT_ID : 7;
    if (globals.includes('fetch')) runner.world.outside.close({ in: 'global', key: 'fetch' }, globalThis);
  }

  /**
   * `execution`, or if that lacked a double or an answer, a run of its sequence with them. `run` makes each new run.
   * One that `isNew` is also searched for clients that were never connected, whose errors the code may have caught.
   */
  completed(execution: Execution, isNew: boolean, run: (sequence: Sequence) => Execution): Execution {
    const { isOpen } = this.runner.world.outside;
    let current = execution;
    let need: Need | undefined = this.needOf(current) ?? (isNew && isOpen ? 'client' : undefined);
    if (!need) return current;
    const key = `${need} ${execution.sequence[execution.at]!.operation.id}`;
    const failures = this.failures.get(key) ?? 0;
    if (failures > SURE_TRIES && !this.random.chance(SURE_TRIES / failures)) return current;
    for (let round = 0; need && round < MOST_ROUNDS; round++) {
      const { sequence } = current;
      const seeks: boolean = need === 'boundary' || need === 'client';
      const isFound = seeks && this.boundaries.find(sequence, need === 'boundary');
      let next: Sequence = !seeks || isFound ? this.grow(sequence) : sequence;
      // What is missing may lie in another argument, such as the request beside a response.
      if (need === 'members' && next === sequence) next = this.grow(sequence, () => true);
      // Even if nothing has changed, as the probes must hold the coverage of the run that is returned.
      const isOver: boolean = next === sequence && (need !== 'members' || !isNew);
      current = run(next);
      need = next === sequence && !isOver ? 'client' : this.needOf(current);
      if (isOver) break;
    }
    const hasFailed = need !== undefined || current.sequence === execution.sequence;
    this.failures.set(key, hasFailed ? failures + 1 : Math.max(0, failures - SURE_TRIES));
    return current;
  }

  /** `sequence` with all that the code asks of its doubles; itself if it has that. `opens` picks the arguments that may gain members. */
  grow(sequence: Sequence, opens: (node: Node) => boolean = holdsDouble): Sequence {
    const next = grown(this.runner, sequence, opens, this.id);
    return encode(next) === encode(sequence) ? sequence : next;
  }

  /** Whether this is the first time that these answers are offered to this operation. */
  isUntried(sequence: Sequence): boolean {
    const doubles = sequence.flatMap(({ operation, args }) => [operation.id, ...args.filter(holdsDouble).map(encode)]);
    const key = doubles.join();
    if (this.tried.size >= MOST_REMEMBERED) this.tried.clear();
    return !this.tried.has(key) && this.tried.add(key).size > 0;
  }

  private needOf(execution: Execution): Need | undefined {
    const { effects, ended, sequence, waits, uncaught } = execution;
    const { outside, probes } = this.runner.world;
    if (!outside.isOpen) return undefined;
    if (effects & Effect.unanswered) return 'answer';
    if (effects & Effect.connects) return 'boundary';
    // An error that nothing catches leaves a request unanswered too.
    if (uncaught && usesDoubles(sequence)) return 'members';
    const hasWaited = waits && [...waits.values()].some(({ ticks }) => ticks.some((delay) => delay >= PATIENCE_MS));
    if ((ended === 'unsettled' || hasWaited) && outside.mayConnect) return 'boundary';
    return hasTripped(execution, probes) && usesDoubles(sequence) ? 'members' : undefined;
  }
}
