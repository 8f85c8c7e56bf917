import type { Catalog } from '../catalog/catalog.js';
import type { Execution } from '../execute/execution.js';
import { LONG_ALLOWANCE, type SequenceRunner } from '../execute/sequence-runner.js';
import { verdictOf } from '../execute/verdict.js';
import { capturesOutput } from '../model/output.js';
import type { Sequence, Statement } from '../model/sequence.js';
import { type Assertion, isTooWeak, type Thrown } from '../model/test-case.js';
import { Effect, type Instance } from '../world.js';
import { holds } from './assertions.js';
import { Inspection } from './inspection.js';
import { Observers } from './observers.js';
import { staged, withOutput } from './stage.js';
import { describeThrown, matchesThrown } from './thrown.js';

/** What a test needs in order to be run and judged. */
export interface Claim {
  readonly sequence: Sequence;
  readonly throws?: Thrown | undefined;
  readonly assertions: readonly Assertion[];
}

/** A sequence with every assertion that a test of it could make. */
export interface ExaminedRun extends Claim {
  readonly execution: Execution;
  /** The assertions that come as a set, such as those on the fields of an error. */
  readonly essentials: ReadonlySet<Assertion>;
  /** The targets that its statements hit, and the mutants that they might tell from the original. */
  readonly covered: Uint32Array;
  readonly infected: Uint32Array;
  /** Steps that any honest run of it stays within. */
  readonly allowance: number;
}

/** A mutant that takes this much longer than the original did counts as endless. */
export function allowanceAfter(steps: number): number {
  return 4 * steps + 600;
}

/** Stands for a failure of the statements themselves, before any assertion. */
export const STATEMENTS = -1;

/** Finds out what can be asserted of a sequence, and whether those assertions hold in another run. */
export class Examiner {
  private readonly observers = new Observers();

  constructor(
    private readonly runner: SequenceRunner,
    private readonly catalog: Catalog,
  ) {}

  /** Undefined if the sequence cannot be a test. */
  examine(original: Sequence, isStaged = false): ExaminedRun | undefined {
    const { catalog, runner } = this;
    const { world } = runner;
    const { probes } = world;
    let sequence = isStaged ? original : staged(original);
    for (let tries = 0; tries < 12; tries++) {
      let found: Omit<ExaminedRun, 'allowance'> | undefined;
      let spoilt = false;
      const inspect = (execution: Execution) => {
        const { ended, at, error } = execution;
        if (at !== sequence.length - 1 || (ended !== 'returned' && ended !== 'threw')) return;
        const covered = probes.touched.slice(0, probes.touchedCount);
        const infected = probes.infected.slice(0, probes.infectedCount);
        const inspection = new Inspection(world, catalog, this.observers, execution);
        const throws =
          ended === 'threw'
            ? describeThrown(error, catalog.types, probes, (text) => !inspection.isUnstable(text))
            : undefined;
        found = {
          sequence,
          execution,
          covered,
          infected,
          throws,
          assertions: inspection.run().assertions,
          essentials: inspection.essentials,
        };
        spoilt = inspection.spoilt;
      };
      const execution = this.runner.run(sequence, LONG_ALLOWANCE, { inspect: guarded(inspect) });
      if (spoilt) continue;
      if (execution.effects & Effect.prints && !isStaged && !capturesOutput(sequence)) {
        sequence = withOutput(sequence);
        continue;
      }
      if (!found || probes.exhausted || verdictOf(execution, probes) !== 'sound') return undefined;
      // An iterator has done nothing until it is used.
      const isIdle =
        !found.throws && catalog.types.typeOf(execution.results.at(-1))?.form === 'iterator' && isUnseen(found);
      return isIdle || isTooWeak(found) ? undefined : { ...found, allowance: allowanceAfter(probes.steps) };
    }
    return undefined;
  }

  /** Whether the operation of `statement` is one that returns something, so that an undefined from it is an answer. */
  givesResults({ operation }: Statement): boolean {
    return this.catalog.pool.get(operation.id)?.gives ?? true;
  }

  changesReceiver({ operation, receiver }: Statement): boolean {
    return receiver !== undefined && this.catalog.pool.get(operation.id)?.pure === false;
  }

  /** The indexes of the assertions that fail in a new run, or `STATEMENTS` alone. Stops at the first unless `all`. */
  failures(claim: Claim, allowance: number, all: boolean, instance?: Instance, keepState = false): number[] {
    const { world } = this.runner;
    const { sequence, throws, assertions } = claim;
    const failed: number[] = [];
    const inspect = (execution: Execution) => {
      const endedAlike = execution.at === sequence.length - 1 && execution.ended === (throws ? 'threw' : 'returned');
      if (!endedAlike || (throws && !matchesThrown(execution, throws))) failed.push(STATEMENTS);
      else
        for (let i = 0; i < assertions.length && (all || failed.length === 0); i++)
          if (!holds(world, execution, assertions[i]!)) failed.push(i);
    };
    const execution = this.runner.run(
      sequence,
      allowance,
      { inspect: guarded(inspect, () => failed.push(STATEMENTS)), keepState },
      instance,
    );
    return execution.uncaught || execution.ended === 'exhausted' ? [STATEMENTS] : failed;
  }
}

/** Looking at an object can run the subject's getters and proxy traps, which may throw. */
function guarded(inspect: (execution: Execution) => void, onThrow?: () => void): (execution: Execution) => void {
  return (execution) => {
    try {
      inspect(execution);
    } catch {
      onThrow?.();
    }
  };
}

/** Whether nothing is known of the last result but its type. */
function isUnseen({ sequence, assertions }: Claim): boolean {
  return isTooWeak({ assertions: assertions.filter(({ observation }) => observation.root === sequence.length - 1) });
}
