import type { Selection } from '../catalog/method-pool.js';
import type { Component } from '../model/components.js';
import type { Facts } from '../model/facts.js';
import type { Target } from '../model/layout.js';
import type { Value } from '../model/value.js';
import type { SlotContext } from '../slots/slot.js';

/** What a job needs to know before it can search. */
export interface Setup {
  readonly facts: Facts;
  readonly targets: readonly Target[];
  readonly seed: number;
  /** Tells this job's random numbers from the others'. */
  readonly stream: number;
  /** Whether time bounds the run, and not only counts. Its work may then depend on how long calls take. */
  readonly isTimed?: boolean;
  /** A key of `STRATEGY_FACTORIES`. */
  readonly strategy: string;
  readonly disable: readonly Component[];
  readonly selection: Selection;
  /** The user's values to try, by the name of a parameter or a field, or by the id of an operation. */
  readonly samples?: readonly (readonly [name: string, values: readonly Value[]])[];
}

/** GRT's ways of choosing what to run next. Its other components make inputs, which the other papers' methods get too. */
const GUIDANCE: readonly Component[] = ['orienteering', 'coverage-guidance'];

export function isOn({ strategy, disable }: Setup, component: Component): boolean {
  if (strategy === 'randoop' || disable.includes(component)) return false;
  return strategy === 'auto' || strategy === 'grt' || !GUIDANCE.includes(component);
}

export function slotContextOf(setup: Setup): SlotContext {
  const { facts, samples } = setup;
  const uses = (pattern: RegExp) => facts.platform.some((name) => pattern.test(name));
  const files = uses(/^node:fs|^dependency:.*\bfs\b/);
  const deferring =
    files || uses(/^(Promise|async|set(Timeout|Immediate|Interval)|queueMicrotask|process|node:(timers|stream))/);
  return { types: facts.types, mined: isOn(setup, 'constants'), files, deferring, samples: new Map(samples) };
}
