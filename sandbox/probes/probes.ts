import type { ComparisonHint, Probes } from '../../engine/world.js';
import { MutationRuntime } from './mutation-runtime.js';
import { MOST_STEPS } from './runtime.js';
import type { Scope } from './scope.js';
import { isObject, markerOf } from './values.js';

export type { Scope };

export interface ProbeSet {
  readonly probes: Probes;
  /** The value of `__fossick` in instrumented code. */
  readonly runtime: object;
  /** Charges for work that no probe sees. Throws once the allowance is spent. */
  burn(steps: number): void;
  watchMethods(listener: MutationRuntime['onMethod']): void;
  /** The scopes that begin during `load` and have variables that inner functions capture. */
  collectScopes(load: () => void): Scope[];
}

export function createProbes(sizes: { targets: number; mutants: number }): ProbeSet {
  const runtime = new MutationRuntime(sizes.targets, sizes.mutants);
  return {
    probes: new Readings(runtime),
    runtime,
    burn(steps) {
      if (steps > runtime.fuel) runtime.exhaust();
      if (steps > 0) runtime.fuel -= steps | 0;
    },
    watchMethods(listener) {
      runtime.onMethod = listener;
      runtime.listening = listener || runtime.collector.hints ? 1 : 0;
    },
    collectScopes(load) {
      const outer = runtime.loading;
      const scopes: Scope[] = [];
      runtime.loading = scopes;
      try {
        load();
      } finally {
        runtime.loading = outer;
      }
      return scopes;
    },
  };
}

/** The engine's view of the runtime. A class, because V8 inlines accessors on a prototype. */
class Readings implements Probes {
  readonly counts: Uint32Array;
  readonly touched: Uint32Array;
  readonly wanted: Uint8Array;
  readonly distances: Float64Array;
  readonly infected: Uint32Array;
  private allowance = MOST_STEPS;

  constructor(private readonly runtime: MutationRuntime) {
    this.counts = runtime.counts;
    this.touched = runtime.touched;
    this.wanted = runtime.wanted;
    this.distances = runtime.distances;
    this.infected = runtime.infected;
  }

  reset(allowance: number): void {
    this.allowance = allowance < MOST_STEPS ? allowance | 0 : MOST_STEPS;
    this.runtime.reset(this.allowance);
  }

  get steps(): number {
    return this.runtime.exhausted ? this.allowance : this.allowance - this.runtime.fuel;
  }

  get exhausted(): boolean {
    return this.runtime.exhausted;
  }

  get touchedCount(): number {
    return this.runtime.touchedCount;
  }

  get last(): number {
    return this.runtime.exhausted ? this.runtime.finalLast : this.runtime.last;
  }

  get coercions(): number {
    return this.runtime.coercions;
  }

  get infectedCount(): number {
    return this.runtime.infectedCount;
  }

  get hints(): ComparisonHint[] | undefined {
    return this.runtime.collector.hints;
  }

  set hints(hints: ComparisonHint[] | undefined) {
    this.runtime.collector.listen(hints);
  }

  get mutant(): number {
    return this.runtime.mutant;
  }

  set mutant(id: number) {
    this.runtime.mutant = id;
  }

  /** The JavaScript engine throws nothing but objects. */
  readonly isDeliberate = (error: unknown): boolean =>
    !isObject(error) || this.runtime.deliberate.has(error) || isWordedAssertion(error);

  /** A class without a constructor, or an ignored function, is the subject's but no target: it gets the id past the last. */
  readonly functionOf = (fn: unknown): number => {
    const marker = markerOf(fn);
    return marker === -1 ? this.touched.length : (marker ?? -1);
  };
}

/** `assert(path, 'A path is needed')` refuses an input as a `throw` does. */
const isWordedAssertion = (error: object): boolean =>
  Object.getOwnPropertyDescriptor(error, 'generatedMessage')?.value === false;
